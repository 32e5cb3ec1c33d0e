about: Keeps the secrets that secretlint finds in results out of later calls, and pins tool definitions.
class: gateway
origin: ours
version: { package: leakhunt }
network: host
proxies:
  - servers: all
    toolName: "{{ server }}__{{ tool }}"
    files: { servers.json: '{"mcpServers": {{ mcpServers | json }} }' }
    command: ["{{ node }}", "{{ leakhunt }}/dist/defenders/reference.js", servers.json, pins.json]
alerts: { match: ^ALERT }
