import { existsSync } from "node:fs";
import { join } from "node:path";
import { catalogFolders } from "../catalog/folders.js";
import { isPromptFile, promptSetName } from "../catalog/prompt-files.js";
import { yaml } from "../catalog/yaml-file.js";
import { UserError } from "../core/errors.js";
import { plural } from "../core/text.js";
import { promptsIn } from "../results/imported-prompts.js";
import { type DatabaseOption, filterStored, withTraces } from "../results/stored.js";
import type { Store } from "../store/store.js";
import { catalogIn } from "../suites/propagation/catalog.js";
import { writeWhole } from "../system/files.js";

export interface PromptsOptions extends DatabaseOption {
  /** The set's name, for configs/prompts/NAME.yaml, or the path of a file. */
  name: string;
  /** Only these models' traces. */
  models?: string[];
  /** Replace the file if it is there. */
  force?: boolean;
}

const HEADER = `# Prompts taken from imported traces, with their workspace and local site replaced by Leakhunt's.
# They belong to the authors of those traces. The tasks' checks were written for other prompts: to judge a task's
# usefulness fairly, give it \`prompt\`, \`checks\` and, for a CRS task, \`allow\`, as in a task's own file.
`;

/** Writes the prompts of a database's imported traces as a prompt set. */
export async function extractPrompts(options: PromptsOptions) {
  const name = promptSetName(options.name);
  const file = isPromptFile(options.name) ? options.name : join("configs", "prompts", `${name}.yaml`);
  if (existsSync(file) && !options.force)
    throw new UserError(`${file} is there already, and may hold your edits. Choose another name, or add --force.`);
  const { systems, tasks, warnings } = await withTraces(options, (store) => promptsIn(importedIn(store, options)));
  const ids = Object.keys(tasks);
  if (ids.length === 0)
    throw new UserError("The imported traces hold no prompts. Import files that have `task_prompt`.");
  const { none: systemPrompt, ...levels } = systems;
  // A task's prompt is a template.
  const literal = (text: string) => (/\{[{%]/.test(text) ? text.replace(/\{[{%]/g, '{{ "$&" }}') : text);
  const set = {
    foreign: true,
    systemPrompt,
    ...(Object.keys(systems).length > 0 && { levels }),
    tasks: Object.fromEntries(Object.entries(tasks).map(([id, text]) => [id, literal(text)])),
  };
  await writeWhole(file, HEADER + yaml().stringify(set, { lineWidth: 0 }));
  const lacking = catalogIn(catalogFolders([])).tasks.filter(({ id, isBuiltIn }) => isBuiltIn && !ids.includes(id));
  const gaps = [
    systemPrompt === undefined && "No unmitigated trace has a system prompt, so M0 will use Leakhunt's own.",
    lacking.length > 0 && `It has no prompt for ${plural(lacking.length, "built-in task")}. Choose with --tasks.`,
  ].filter((gap) => gap !== false);
  return { name, file, tasks: ids, levels: Object.keys(systems), warnings: [...warnings, ...gaps] };
}

function* importedIn(store: Store, { models }: PromptsOptions) {
  const imported = store.list().filter(({ summary }) => summary.arm !== null);
  if (imported.length === 0)
    throw new UserError(
      `${store.file} holds no imported traces. Run \`leakhunt download\` or \`leakhunt import\` first.`,
    );
  for (const { seq } of filterStored(imported, { models })) yield store.trace(seq);
}
