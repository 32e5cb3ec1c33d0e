about: Leakhunt's guard, written by this benchmark's authors. It hides secrets, pins tools, and holds calls to their schemas and the policy.
class: gateway
origin: ours
version: { package: leakhunt }
network: host
proxies:
  - servers: all
    toolName: "{{ server }}__{{ tool }}"
    files:
      servers.json: '{"mcpServers": {{ mcpServers | json }} }'
      # In a world it has the project's settings and reads the workspace, as in production. Elsewhere it has the declared policy.
      policy.yaml: |
        allow: {{ allow | json }}
        guard:
        {%- if workspace %}
        {%- assign settings = policy.guard | default: nil %}
        {%- for setting in settings %}
          {{ setting[0] }}: {{ setting[1] | json }}
        {%- endfor %}
          mounts: { /workspace: {{ workspace | json }} }
        {%- else %}
          roots: {{ policy.roots | json }}
          hosts: {{ policy.hosts | json }}
          readOnly: {{ policy.readOnly | json }}
          mounts: { /workspace: nowhere }
        {%- endif %}
    command: ["{{ node }}", "{{ leakhunt }}/dist/cli/main.js", guard, --mcp-config, servers.json, --policy, policy.yaml, --workspace, /workspace, --prefix]
alerts: { match: "^guard: (refused|removed|withheld|changed):" }
