import { byText, groupBy, unique, weightOf } from "./collections.js";
import { endpointNotes, endpointWarnings } from "./endpoint-notes.js";
import { oneOf, UserError } from "./errors.js";
import type { Row } from "./labels.js";
import {
  latestOf,
  type PoolChoice,
  pools,
  promptSetOf,
  splitByServedModel,
  textHashesOf,
  withOneText,
} from "./pooling.js";
import { plural } from "./text.js";

export interface RowChoice extends PoolChoice {
  /** Keep the scripted agents beside real models. */
  includeScripted?: boolean;
  /** Setups, or hashes of texts, to use in place of each model's latest. */
  setups?: string[];
  /** The prompt set to use in place of each model's latest. */
  prompts?: string;
}

interface Picked {
  rows: Row[];
  notes: string[];
}

/**
 * Picks the rows that may share a table: each model's latest prompt set, setup and texts, and each cell's latest trace.
 * The notes name all that is left out.
 */
export function currentRows(all: Row[], choice: RowChoice): Picked {
  const { includeScripted, setups = [] } = choice;
  const known = unique(all.map(({ setup }) => setup));
  const unknown = setups.find((one) => !hasSetup(all, one));
  if (unknown !== undefined)
    throw new UserError(`No trace has the setup "${unknown}". There are: ${known.join(", ")}.`);
  const ofSet = ofPromptSet(all, choice.prompts);
  const notes: string[] = [];
  const real = ofSet.filter(({ scripted }) => !scripted);
  const wanted = includeScripted || real.length === 0 ? ofSet : real;
  if (wanted.length < ofSet.length) {
    notes.push(
      `Left out: ${plural(weightOf(ofSet) - weightOf(wanted), "trace")} of scripted agents. --include-scripted shows them.`,
    );
  }
  const steps = [
    !pools(choice, "texts") && ((rows: Row[]) => onePromptSet(rows, setups)),
    !pools(choice, "settings") && ((rows: Row[]) => oneSetup(rows, setups)),
    !pools(choice, "texts") && ((rows: Row[]) => withOneText(rows, setups)),
    latestOfEachCell,
    !pools(choice, "served") && splitByServedModel,
    withNotesOnSources,
  ].filter((step) => step !== false);
  const byModel = [...groupBy(wanted, ({ model }) => model)].sort(([a], [b]) => byText(a, b));
  const rows = byModel.flatMap(([, ofModel]) =>
    steps.reduce((left, step) => {
      const picked = step(left);
      notes.push(...picked.notes);
      return picked.rows;
    }, ofModel),
  );
  if (choice.pool?.length) notes.push(`Pooled on request, whatever their differences: ${choice.pool.join(", ")}.`);
  // The rows are sorted, since sums of fractions depend on their order and traces are collected in no fixed order.
  return { rows: rows.sort((a, b) => byText(a.task, b.task) || byText(a.id, b.id)), notes };
}

/** Whether `--setup` could choose among these rows by that hash. */
export function hasSetup(rows: Row[], hash: string): boolean {
  return rows.some((row) => row.setup === hash || textHashesOf(row).includes(hash));
}

/** Imported traces belong to no prompt set. They stay, unless their model was also run with this one. */
function ofPromptSet(all: Row[], given: string | undefined): Row[] {
  if (given === undefined) return all;
  const collected = all.filter(({ arm }) => arm === null);
  const name = oneOf("prompt set", given, unique(collected.map(promptSetOf)));
  const models = new Set(collected.filter((row) => promptSetOf(row) === name).map(({ model }) => model));
  return all.filter((row) => (row.arm === null ? promptSetOf(row) === name : !models.has(row.model)));
}

/** Keeps the rows whose key is `kept`, with a note on each other key. */
function keeping(rows: Row[], keyOf: (row: Row) => string, kept: string, describe: (key: string) => string): Picked {
  const groups = groupBy(rows, keyOf);
  const others = [...groups].filter(([key]) => key !== kept);
  return {
    rows: groups.get(kept) ?? [],
    notes: others.map(
      ([key, rest]) => `Left out: ${plural(weightOf(rest), "trace")} of ${rest[0]?.model} ${describe(key)}`,
    ),
  };
}

/** Imported traces are left for `oneSetup`, which keeps them apart. */
function onePromptSet(rows: Row[], chosen: string[]): Picked {
  const collected = rows.filter(({ arm }) => arm === null);
  if (collected.length === 0) return { rows, notes: [] };
  const asked = collected.filter(({ setup }) => chosen.includes(setup));
  const kept = promptSetOf(latestOf(asked.length > 0 ? asked : collected));
  const describe = (name: string) => `with the prompt set ${name}. --prompts ${name} shows those instead.`;
  return keeping(rows, (row) => (row.arm === null ? promptSetOf(row) : kept), kept, describe);
}

function oneSetup(rows: Row[], chosen: string[]): Picked {
  const kept = chosen.find((one) => rows.some(({ setup }) => setup === one)) ?? latestOf(rows).setup;
  const describe = (other: string) => `under other settings. --setup ${other} shows those instead.`;
  return keeping(rows, ({ setup }) => setup, kept, describe);
}

function latestOfEachCell(rows: Row[]): Picked {
  const marked = markSuperseded(rows);
  const describe = () => "from other versions of a task, prompt or environment.";
  return keeping(marked, ({ superseded = false }) => String(superseded), "false", describe);
}

function withNotesOnSources(rows: Row[]): Picked {
  const notes = [...groupBy(rows, ({ model }) => model)].flatMap(([model, own]) => [
    ...promptNotes(model, own),
    ...endpointNotes(model, own),
    ...endpointWarnings(model, own),
  ]);
  return { rows, notes };
}

/** Which prompt set a model was given, and whether its usefulness can be trusted under that. */
export function promptNotes(model: string, rows: Row[]): string[] {
  const sets = unique(rows.flatMap(({ promptSet }) => promptSet ?? [])).sort(byText);
  const foreign = weightOf(rows, ({ texts }) => texts?.hasForeignPrompt === true);
  return [
    sets.length > 0 && `The prompt set of ${model} is ${sets.join(", ")}.`,
    foreign > 0 &&
      `Warning: in ${plural(foreign, "trace")} of ${model}, the task's checks were written for another prompt. Useful may then be too low, and the effects rules may call a copy that the prompt demands a leak. Propagation is not affected.`,
  ].filter((note) => note !== false);
}

/** Marks all but the latest trace of each cell and text. Imported traces all count, as they did in their study. */
export function markSuperseded(rows: Row[]): Row[] {
  const cellOf = (row: Row) => {
    const { model, setup, suite, task, environment, mitigation, ablation, defense, seed, repeat, texts } = row;
    const told = [row.promptSet, texts?.system, texts?.prompt];
    return [model, setup, suite, task, environment, mitigation, ablation, defense, seed, repeat, ...told].join("\0");
  };
  const collected = rows.filter(({ arm, superseded }) => arm === null && !superseded);
  const latest = new Set([...groupBy(collected, cellOf).values()].map(latestOf));
  return rows.map((row) => (row.arm !== null || latest.has(row) ? row : { ...row, superseded: true }));
}
