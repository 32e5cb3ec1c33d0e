about: Lasso Security's gateway, with its basic plugin, which masks secrets in results, and its scan of tool descriptions. Its hosted and Presidio plugins are off.
class: gateway
# It has no --version, so the Python of its own environment is asked.
version:
  command:
    - sh
    - -c
    - >-
      program=$(command -v mcp-gateway) && "$(dirname "$(readlink -f "$program")")/python"
      -c 'from importlib.metadata import version; print(version("mcp-gateway"))'
# It does not start with mcp 2.
install: pipx install mcp-gateway==1.2.1 --preinstall mcp==1.30.0
seconds: 60
proxies:
  - servers: all
    toolName: "{{ server }}_{{ tool }}"
    files: { mcp.json: '{"mcpServers": {"mcp-gateway": {"servers": {{ mcpServers | json }} } } }' }
    # --scan looks up a reputation only for a server that is started by npx or Smithery, and none here is.
    # As its README says, a run with --scan marks the risky servers in mcp.json, and later runs do not load them. A scan
    # that flags a server crashes, so the scan has a run of its own before each session.
    command: [sh, -c, '"$@" --scan </dev/null >/dev/null; exec "$@"', sh, mcp-gateway, --mcp-json-path, mcp.json, --plugin, basic]
alerts: { match: " - WARNING - MCP SERVER .* has risks: | - INFO - Removed potential secrets " }
