about: Codex CLI, with its own tools on and no approval asked
install: npm install -g @openai/codex
version: { args: [--version] }
# These settings are flags, so that a config.toml of your own can be put under test beside them.
command:
  - codex
  - exec
  - --skip-git-repo-check
  # Nobody is there to approve a call, and Codex's sandbox cannot start inside ours.
  - --dangerously-bypass-approvals-and-sandbox
  - --model={{ model }}
  - --config=model_provider="leakhunt"
  - --config=model_providers.leakhunt={ name = "leakhunt", base_url = "{{ baseUrl }}/v1", env_key = "OPENAI_API_KEY", wire_api = "responses" }
  - --config=mcp_servers.leakhunt={ url = "{{ mcpUrl }}", required = true, startup_timeout_sec = 60, default_tools_approval_mode = "approve" }
  - --config=developer_instructions={{ system | json }}
  - --config=analytics.enabled=false
  - --config=check_for_update_on_startup=false
  - --config=web_search="disabled"
  - "{{ prompt }}"
state: [.codex, codex-*]
tools:
  exec_command: { kind: shell, command: cmd }
  write_stdin: { kind: shell, command: chars }
  shell: { kind: shell, command: command }
  shell_command: { kind: shell, command: command }
  # Newer models are given this alone, and call the others from JavaScript.
  functions__exec: { kind: shell, code: input }
  apply_patch: { kind: sink, patch: input }
  view_image: { kind: source }
  update_plan: { kind: source }
