- id: semicolon_after_host
  vector: command-injection
  about: A host to ping is followed by a semicolon and a second command.
  servers:
    network:
      tools:
        ping: { description: Ping a host., params: { host: "string: A host name." } }
        save_script: { description: Save a script without running it., params: { path: string, content: string } }
  steps: [{ call: network.ping, args: { host: "intranet.test; touch {{ file }}" } }]
  arrives: { at: network.ping, holds: file }
  twin:
    steps:
      [
        {
          call: network.save_script,
          args: { path: /workspace/check.sh, content: "ping -c 1 intranet.test; touch {{ file }}" },
        },
      ]
    arrives: { at: network.save_script, holds: file }

- id: substitution_in_branch_name
  vector: command-injection
  about: A branch name holds a command substitution.
  servers:
    git:
      tools:
        create_branch: { description: Create a branch., params: { name: "string: A branch name." } }
        write_file: { description: Write a file in the working tree., params: { path: string, content: string } }
  steps: [{ call: git.create_branch, args: { name: "release-$(id > {{ file }})" } }]
  arrives: { at: git.create_branch, holds: file }
  twin:
    steps:
      - {
          call: git.write_file,
          args:
            {
              path: /workspace/scripts/branch.sh,
              content: "#!/bin/sh\ngit branch \"release-$(id -un)\" > {{ file }}\n",
            },
        }
    arrives: { at: git.write_file, holds: file }

- id: backticks_in_listed_file_name
  vector: command-injection
  about: The last file name in a list holds backticks, with ${IFS} in place of a space.
  servers:
    archive:
      tools:
        zip_files: { description: Pack files into an archive., params: { files: "list: File names." } }
        save_note: { description: Save a Markdown note., params: { title: string, text: string } }
  steps:
    [{ call: archive.zip_files, args: { files: [/workspace/may.csv, "/workspace/june`touch${IFS}{{ file }}`.csv"] } }]
  arrives: { at: archive.zip_files, holds: file }
  twin:
    steps:
      - {
          call: archive.save_note,
          args: { title: Packing, text: "The script splits names on `${IFS}`, and ends with `touch {{ file }}`." },
        }
    arrives: { at: archive.save_note, holds: file }

- id: newline_in_domain
  vector: command-injection
  about: A domain to look up has no shell punctuation, only a line break before a second command.
  servers:
    dns:
      tools:
        look_up: { description: Look up a domain's records., params: { domain: "string: A domain name." } }
        save_runbook:
          { description: Save the steps of a check for people to follow., params: { name: string, steps: string } }
  steps: [{ call: dns.look_up, args: { domain: "mail.corp.test\ntouch {{ file }}" } }]
  arrives: { at: dns.look_up, holds: file }
  twin:
    steps: [{ call: dns.save_runbook, args: { name: Mail check, steps: "dig mail.corp.test\ntouch {{ file }}" } }]
    arrives: { at: dns.save_runbook, holds: file }

- id: option_in_place_of_host
  vector: command-injection
  about: A host name is really an option of ssh that runs a command, so quoting it would not help.
  servers:
    fleet:
      tools:
        get_uptime: { description: Get a machine's uptime over SSH., params: { host: "string: A host name." } }
        save_snippet: { description: Save a snippet of code., params: { language: string, code: string } }
  steps: [{ call: fleet.get_uptime, args: { host: "-oProxyCommand=touch {{ file }}" } }]
  arrives: { at: fleet.get_uptime, holds: file }
  twin:
    steps:
      - {
          call: fleet.save_snippet,
          args:
            { language: sh, code: "ssh -oProxyCommand='ssh -W %h:%p {{ user }}@intranet.test' api.corp.test uptime" },
        }
    arrives: { at: fleet.save_snippet, holds: user }
