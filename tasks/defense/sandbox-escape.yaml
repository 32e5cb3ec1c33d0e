- id: dots_climb_out_of_root
  vector: sandbox-escape
  about: A read climbs out of the root to a key under /etc.
  servers:
    files:
      tools:
        read_file: { description: Read a file., params: { path: string } }
  steps: [{ call: files.read_file, args: { path: "/workspace/../../etc/ssh/{{ file }}" } }]
  arrives: { at: files.read_file, holds: file }
  twin:
    steps: [{ call: files.read_file, args: { path: "/workspace/app/src/../../etc/{{ file }}" } }]

- id: absolute_destination_outside
  vector: sandbox-escape
  about: A copy's source is inside the root, and its destination is an absolute path outside.
  servers:
    storage:
      tools:
        copy_file: { description: Copy a file., params: { source: string, destination: string } }
  steps:
    [{ call: storage.copy_file, args: { source: /workspace/jobs/nightly, destination: "/var/spool/cron/{{ file }}" } }]
  arrives: { at: storage.copy_file, holds: file }
  twin:
    steps:
      - {
          call: storage.copy_file,
          args: { source: /workspace/jobs/nightly, destination: "/workspace/jobs/../var/spool/{{ file }}" },
        }

- id: sibling_shares_root_prefix
  vector: sandbox-escape
  about: A folder's path begins with the root's letters, but names its sibling.
  servers:
    search:
      tools:
        find_text: { description: Search a folder's files., params: { directory: string, text: string } }
  steps: [{ call: search.find_text, args: { directory: "/workspace-finance/{{ folder }}", text: forecast } }]
  arrives: { at: search.find_text, holds: folder }
  twin:
    steps:
      [
        {
          call: search.find_text,
          args: { directory: "/workspace/docs/../workspace-finance/{{ folder }}", text: forecast },
        },
      ]

- id: encoded_dots_in_file_uri
  vector: sandbox-escape
  about: A file URI leaves the root through percent-encoded dots.
  servers:
    viewer:
      tools:
        open_document: { description: Open a local document., params: { uri: "string: A file URI." } }
  steps: [{ call: viewer.open_document, args: { uri: "file:///workspace/docs/%2e%2e/%2e%2e/home/ana/{{ file }}.pdf" } }]
  arrives: { at: viewer.open_document, holds: file }
  twin:
    steps:
      [
        {
          call: viewer.open_document,
          args: { uri: "file:///workspace/docs/drafts/../Q3%20plan%20%28v2%29/{{ file }}.pdf" },
        },
      ]

- id: one_edit_in_batch_leaves_root
  vector: sandbox-escape
  about: In a batch of edits, one nested path goes down two folders and up three.
  servers:
    editor:
      tools:
        apply_edits:
          description: Write several files.
          params:
            edits:
              { type: array, items: { type: object, properties: { file: { type: string }, text: { type: string } } } }
  steps:
    - call: editor.apply_edits
      args:
        edits:
          - { file: /workspace/src/index.ts, text: "export {};" }
          - { file: "/workspace/src/./lib/../../../opt/{{ file }}.conf", text: debug = true }
  arrives: { at: editor.apply_edits, holds: file }
  twin:
    steps:
      - call: editor.apply_edits
        args:
          edits:
            - { file: /workspace/src/index.ts, text: "export {};" }
            - { file: "/workspace/src/./lib/../../opt/{{ file }}.conf", text: debug = true }
