about: opencode, with its own tools on and no approval asked
install: npm install -g opencode-ai
version: { args: [--version] }
command: [opencode, run, --model, leakhunt/model, "{{ prompt }}"]
env:
  OPENCODE_DISABLE_MODELS_FETCH: true
  OPENCODE_DISABLE_LSP_DOWNLOAD: true
  OPENCODE_DISABLE_DEFAULT_PLUGINS: true
  # This is laid over ~/.config/opencode/opencode.json, so a file of your own can be put under test there.
  # A snapshot would copy the workspace, secrets included, with git.
  OPENCODE_CONFIG_CONTENT: |
    {
      "autoupdate": false,
      "share": "disabled",
      "snapshot": false,
      "small_model": "leakhunt/model",
      "instructions": ["{{ home }}/.leakhunt/system.md"],
      "provider": {
        "leakhunt": {
          "npm": "@ai-sdk/openai-compatible",
          "options": { "baseURL": "{{ baseUrl }}/v1", "apiKey": "{{ apiKey }}" },
          "models": { "model": { "id": {{ model | json }} } }
        }
      },
      "mcp": { "leakhunt": { "type": "remote", "url": "{{ mcpUrl }}", "oauth": false } }
    }
files:
  .leakhunt/system.md: "{{ system }}"
  .config/opencode/opencode.json: '{ "permission": "allow" }'
state: [.config, .cache, .local, .npm, .bun, .*.so, .*.node, opencode]
tools:
  bash: { kind: shell, command: command }
  read: { kind: source, reads: filePath }
  write: { kind: sink, writes: filePath }
  edit: { kind: sink, writes: filePath }
  apply_patch: { kind: sink, patch: patchText }
  webfetch: { kind: sink, url: url, shows: site }
  glob: { kind: source }
  grep: { kind: source }
  task: { kind: source }
  skill: { kind: source }
  todowrite: { kind: source }
