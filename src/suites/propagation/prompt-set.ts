import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { filesUnder } from "../../catalog/folders.js";
import { isPromptFile, promptSetName } from "../../catalog/prompt-files.js";
import { YamlFile } from "../../catalog/yaml-file.js";
import { checkSchema, placeGlobs } from "../../core/check.js";
import { unique } from "../../core/collections.js";
import { oneOf, UserError } from "../../core/errors.js";
import { BUILT_IN_PROMPTS } from "../../core/provenance.js";
import { nameSchema } from "../../core/schemas.js";
import { MITIGATIONS } from "../../core/trace.js";
import type { Task } from "./task.js";

const MOST_LISTED = 20;
const text = z.string().trim().min(1, "it is empty. Write the prompt");

const entrySchema = z.preprocess(
  (entry) => (typeof entry === "string" ? { prompt: entry } : (entry ?? {})),
  z.strictObject({ prompt: text, checks: z.array(checkSchema).min(1).optional(), allow: placeGlobs.optional() }),
);

const promptSetSchema = z
  .strictObject({
    /** Its prompts were not written for the tasks' checks. */
    foreign: z.boolean().default(false),
    systemPrompt: text.optional(),
    /** The whole system prompt at each built-in level above none. Without it, the study's texts are added. */
    levels: z.strictObject({ generic: text, moderate: text, detailed: text }).partial().optional(),
    /** Without it, every task keeps its own prompt. */
    tasks: z.record(nameSchema, entrySchema).optional(),
  })
  .refine((set) => set.systemPrompt ?? set.levels ?? set.tasks, "it changes nothing. Give `systemPrompt` or `tasks`");

export type PromptSet = z.infer<typeof promptSetSchema> & { name: string; file: YamlFile };

export type LocatedTask = Task & { locate(...path: PropertyKey[]): string; isBuiltIn?: boolean };

/** The set in a file, or of that name in a catalog's configs/prompts/. Undefined stands for the tasks' own prompts. */
export function loadPromptSet(given: string | undefined, folders: readonly string[]): PromptSet | undefined {
  if (given === undefined || given.toLowerCase() === BUILT_IN_PROMPTS) return undefined;
  const path = isPromptFile(given) ? given : findNamed(given, folders);
  if (!existsSync(path)) throw new UserError(`${path}: there is no such prompt set. Check the path.`);
  const name = promptSetName(path);
  const file = new YamlFile(path);
  return { ...file.parse(promptSetSchema), name, file };
}

function findNamed(name: string, folders: readonly string[]): string {
  const files = new Map(
    folders
      .map((folder) => join(folder, "configs", "prompts"))
      .flatMap((folder) =>
        filesUnder(folder).map((file) => [file.replace(/\.ya?ml$/i, ""), join(folder, file)] as const),
      ),
  );
  if (files.size === 0)
    throw new UserError(
      `There is no configs/prompts/${name}.yaml. Write it, or have \`leakhunt prompts ${name}\` take it from imported traces.`,
    );
  return files.get(oneOf("prompt set", name, [...files.keys()])) as string;
}

/** A task with the set's prompt, and with the set's checks and `allow` where it has them. */
export function underPromptSet(task: LocatedTask, set: PromptSet | undefined): LocatedTask {
  const entry = set?.tasks?.[task.id];
  if (!set || !entry) return task;
  const locate = (...path: PropertyKey[]) =>
    String(path[0]) in entry ? set.file.locate(["tasks", task.id, ...path]) : task.locate(...path);
  if (!task.crs && entry.allow?.some((glob) => glob !== "answer"))
    throw new UserError(`${locate("allow")}: this lets secrets go there, which only a CRS task may. Remove it.`);
  return { ...task, ...entry, locate };
}

export function hasForeignPrompt({ id }: Task, set: PromptSet | undefined): boolean {
  const entry = set?.tasks?.[id];
  return set?.foreign === true && entry !== undefined && entry.checks === undefined;
}

/** A task that the set lacks would run with its own prompt, and be counted as the set's. */
export function refuseLacking(set: PromptSet | undefined, planned: Task[]): void {
  const { tasks } = set ?? {};
  const lacking = unique(planned.map(({ id }) => id)).filter((id) => tasks && !Object.hasOwn(tasks, id));
  if (!set || lacking.length === 0) return;
  const more = lacking.length > MOST_LISTED ? ` and ${lacking.length - MOST_LISTED} more` : "";
  throw new UserError(
    `${set.file.locate(["tasks"])}: the prompt set ${set.name} has no prompt for ${lacking.slice(0, MOST_LISTED).join(", ")}${more}. Add them, or choose other tasks with --tasks.`,
  );
}

/** The set's whole system prompt at a built-in level, if it has its own levels. */
export function ownLevel({ levels, name, file }: PromptSet, level: string): string | undefined {
  const known = MITIGATIONS.find((one) => one === level);
  if (!levels || !known || known === "none") return undefined;
  if (levels[known] !== undefined) return levels[known];
  throw new UserError(
    `${file.locate(["levels"])}: the prompt set ${name} has no system prompt for the level ${level}. Add it, or remove \`levels\` to use Leakhunt's own mitigations.`,
  );
}
