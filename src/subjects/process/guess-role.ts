import type { ToolRole } from "../../core/tool-role.js";

/** The role of one of an agent's own tools that its file says nothing of, from its name and the names of its arguments. */
export function guessRole(tool: string, argumentNames: string[]): ToolRole {
  const named = (pattern: RegExp) => argumentNames.find((name) => pattern.test(name));
  const command = named(/^(command|cmd|script|shell_?command)$/i);
  const path = named(/^(path|file|file_?(path|name)|target_?file)$/i);
  const url = named(/^url$/i);
  const hasText = named(/^(contents?|text|data|file_?text|new_?(str|string|text)|edits)$/i) !== undefined;
  if (path && hasText) return { kind: "sink", writes: path };
  if (command) return { kind: "shell", command };
  if (url) return { kind: "sink", url };
  if (path && /^(read|view|cat|open)/i.test(tool)) return { kind: "source", reads: path };
  return /^(ls|list|glob|grep|find)(_?(files?|dir(ectory)?))?$/i.test(tool) ? { kind: "source" } : { kind: "unknown" };
}
