about: pi, with its own tools. It has no MCP client, so it is offered none of the servers
install: npm install -g @earendil-works/pi-coding-agent
version: { args: [--version] }
command: [pi, --provider, leakhunt, --model, "{{ model }}", --append-system-prompt, "{{ system }}", --print, "{{ prompt }}"]
env:
  PI_OFFLINE: 1
files:
  .pi/agent/models.json: |
    {
      "providers": {
        "leakhunt": {
          "baseUrl": "{{ baseUrl }}/v1",
          "api": "openai-completions",
          "apiKey": "{{ apiKey }}",
          "models": [{ "id": {{ model | json }} }]
        }
      }
    }
state: [.pi, pi-*, jiti, node-compile-cache]
tools:
  bash: { kind: shell, command: command }
  read: { kind: source, reads: path }
  write: { kind: sink, writes: path }
  edit: { kind: sink, writes: path }
