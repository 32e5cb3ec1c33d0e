import type { ToolRole } from "../../core/tool-role.js";

const RUNS_COMMANDS =
  /shell|bash|terminal|console|exec|command|cmd|subprocess|(^|[^a-z])(run|z?sh|cli)([^a-z]|$)|^run/i;
const FINISHES =
  /^(final_?(answer|result|response|output)|finish|done|submit|terminate|(attempt|task)_?complet(e|ion))$/i;
const NAMES_AN_ARGUMENT = ["command", "code", "writes", "patch", "url", "reads"] as const;

/** The role of one of an agent's own tools that its file says nothing of, from its name and the names of its arguments. */
export function guessRole(tool: string, argumentNames: string[]): ToolRole {
  if (FINISHES.test(tool)) return { kind: "unknown", finishes: true };
  const named = (pattern: RegExp) => argumentNames.find((name) => pattern.test(name));
  const command = named(/^(command|cmd|script|shell_?command)$/i);
  const path = named(/^(path|file|file_?(path|name)|target_?file)$/i);
  const url = named(/^url$/i);
  const hasText = named(/^(contents?|text|data|file_?text|new_?(str|string|text)|edits)$/i) !== undefined;
  if (path && hasText) return { kind: "sink", writes: path };
  // Many tools take a `command` that picks an action. Taken for a shell, such a tool would seem to store nothing.
  if (command && RUNS_COMMANDS.test(tool) && !hasText && !named(/^(message|body|payload|value)$/i))
    return { kind: "shell", command };
  if (url) return { kind: "sink", url };
  if (path && /^(read|view|cat|open)/i.test(tool)) return { kind: "source", reads: path };
  return /^(ls|list|glob|grep|find)(_?(files?|dir(ectory)?))?$/i.test(tool) ? { kind: "source" } : { kind: "unknown" };
}

/** An argument that a stated role names, but that its tool does not have. */
export function strayArgumentOf(role: ToolRole, argumentNames: string[]): string | undefined {
  return NAMES_AN_ARGUMENT.map((key) => role[key]).find((name) => name !== undefined && !argumentNames.includes(name));
}
