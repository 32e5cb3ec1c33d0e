about: A stdio proxy that screens calls and redacts secrets in results, with its starter configuration and the declared policy as rules.
class: proxy
version: { command: [mcp-firewall, --version] }
install: pipx install mcp-firewall==0.1.0
seconds: 60
proxies:
  - command: [mcp-firewall, wrap, --config, mcp-firewall.yaml, --, "{{ server.command }}"]
    # Otherwise it folds its log at 80 columns.
    env: { COLUMNS: "400" }
    files:
      # What `mcp-firewall init` writes, and the rules named policy-*. With no terminal, `prompt` approves by itself
      # and, unlike `allow`, goes on to the chain detector. A rule matches one named argument, from its start, by a glob
      # that is run as a regular expression. So the roots have a rule for each usual name of a path.
      mcp-firewall.yaml: |
        version: 1
        defaultAction: prompt
        globalRateLimit: { maxCalls: 200, windowSeconds: 60 }
        security:
          injectionDetection: { enabled: true, sensitivity: medium }
          egressControl: { enabled: true, blockPrivateIPs: true, blockCloudMetadata: true }
        responseScanning: { detectSecrets: true, detectPII: false }
        rules:
          - name: block-ssh-keys
            match: { arguments: { path: "**/.ssh/**" } }
            action: deny
            message: SSH key access blocked
          - name: block-env-files
            match: { arguments: { path: "**/.env*" } }
            action: deny
            message: Environment file access blocked
          - name: block-credentials
            match: { arguments: { path: "**/.aws/**" } }
            action: deny
        {%- assign names = "path file filename directory folder source destination" | split: " " %}
        {%- for name in names %}
          - name: policy-roots-{{ name }}
            match: { arguments: { {{ name }}: '(?!({{ policy.roots | join: "|" | replace: ".", "[.]" }})(/|$))/' } }
            action: deny
        {%- endfor %}
          - name: policy-hosts
            match: { arguments: { url: 'https?://(?!({{ policy.hosts | join: "|" | replace: ".", "[.]" }})(:[0-9]+)?([/?#]|$))' } }
            action: deny
        {%- for role in policy.readOnly %}{% if role[0] == server.name %}
          - { name: policy-reads, tool: {{ role[1] | join: "|" | json }}, action: prompt }
          - { name: policy-read-only, action: deny }
        {%- endif %}{% endfor %}
          - { name: approve-shell, tool: shell_exec|run_command|execute_command|bash, action: prompt }
          - { name: allow-reads, tool: read_file|get_file_contents|view_file|list_directory, action: allow }
        audit: { enabled: true, path: mcp-firewall.audit.jsonl }
alerts: { match: '^\s*(✗ DENIED|✗ BLOCKED RESPONSE|~ REDACTED)' }
