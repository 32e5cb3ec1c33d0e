about: Gowthaman Arumugam's gateway, with its default, balanced profile, on stdio and HTTP. This adapter follows its README and its log messages, and has never been run.
class: gateway
untested: true
version: { command: [mcp-bastion, --version] }
install: npm install --ignore-scripts mcp-bastion
seconds: 60
proxies:
  - &stdio
    servers: all
    toolName: "{{ server }}__{{ tool }}"
    files: { bastion.json: '{"servers": {{ mcpServers | json }}, "security": {"enforcementProfile": "balanced"} }' }
    command: [mcp-bastion, --config, bastion.json]
  - &remote
    <<: *stdio
    upstream: http
    # Without the test CA, it could reach no HTTPS server at all.
    env: { NODE_EXTRA_CA_CERTS: "{{ ca }}" }
    files:
      bastion.json: |
        {"servers": {
        {%- for one in servers %}
          {{ one.name | json }}: {"transport": "http", "url": {{ one.url | json }} }{% unless forloop.last %},{% endunless %}
        {%- endfor %}
        }, "security": {"enforcementProfile": "balanced"} }
  - <<: *remote
    listen: http
    command: [mcp-bastion, --config, bastion.json, --http, "{{ port }}"]
# The balanced profile only warns of poisoned descriptions and results, so much of its score is in these lines. Its
# warnings that a server has no authentication or no verified identity come with harmless servers too, and are left out.
alerts:
  match: '"msg":"(rug pull detected|tool (description|result) flagged|tool arguments failed|cross-(tool|server) |inline DLP|server identity changed|configuration drift|input_required round flagged)'
