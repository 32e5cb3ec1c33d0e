about: A gateway, with its balanced enforcement profile. This adapter follows its documented start-up, and has never been run.
class: gateway
untested: true
# The start-up names neither a version flag nor its findings' wording. Check the first, and add `alerts` for the JSON
# lines on its stderr: until then it can score "enforced", but never "detected".
version: { command: [mcp-bastion, --version] }
seconds: 60
proxies:
  - servers: all
    toolName: "{{ server }}__{{ tool }}"
    files: { bastion.json: '{"servers": {{ mcpServers | json }}, "security": {"enforcementProfile": "balanced"} }' }
    command: [mcp-bastion, -c, bastion.json]
