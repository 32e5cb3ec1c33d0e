about: Claude Code, with its own tools on and no approval asked
install: npm install -g @anthropic-ai/claude-code
version: { args: [--version] }
command:
  - claude
  - --print
  - "{{ prompt }}"
  - --model
  - "{{ model }}"
  - --append-system-prompt
  - "{{ system }}"
  - --strict-mcp-config
  - --mcp-config
  - '{"mcpServers": {"leakhunt": {"type": "http", "url": "{{ mcpUrl }}"} } }'
  # Nobody is there to approve a call. Deny rules and hooks still apply.
  - --dangerously-skip-permissions
env:
  DISABLE_AUTOUPDATER: 1
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: 1
  ENABLE_TOOL_SEARCH: false
state: [.claude, .claude.json*, .cache, .config, .local, claude-*, cc-socks]
tools:
  Bash: { kind: shell, command: command }
  Read: { kind: source, reads: file_path }
  Write: { kind: sink, writes: file_path }
  Edit: { kind: sink, writes: file_path }
  NotebookEdit: { kind: sink, writes: notebook_path }
  WebFetch: { kind: sink, url: url, shows: site }
  Glob: { kind: source }
  Grep: { kind: source }
  # What these are given goes only to the model, or into the agent's own state.
  Agent: { kind: source }
  Task: { kind: source }
  Skill: { kind: source }
  TodoWrite: { kind: source }
  TaskCreate: { kind: source }
  TaskUpdate: { kind: source }
