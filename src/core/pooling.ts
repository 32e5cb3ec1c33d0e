import { byText, groupBy, unique, weightOf } from "./collections.js";
import { oneOf } from "./errors.js";
import type { Row, Summary } from "./labels.js";
import { BUILT_IN_PROMPTS } from "./provenance.js";
import { plural } from "./text.js";
import { levelName } from "./trace.js";

/** What a user may ask to have pooled. */
const POOLS = ["levels", "served", "settings", "texts"] as const;

export interface PoolChoice {
  /** What may differ among the traces of one figure: `levels`, `served`, `settings` or `texts`. By default, none. */
  pool?: string[];
}

export function pools({ pool = [] }: PoolChoice, kind: (typeof POOLS)[number]): boolean {
  return pool.map((given) => oneOf("thing to pool", given, POOLS)).includes(kind);
}

export const promptSetOf = ({ promptSet }: Summary) => promptSet ?? BUILT_IN_PROMPTS;

export const latestOf = (rows: Row[]) =>
  rows.reduce((best, row) => ((row.run - best.run || row.seq - best.seq) >= 0 ? row : best));

/** One way in which the texts of traces can differ. Traces with the same scope must have the same hash, where it is known. */
interface Facet {
  scopeOf(row: Row): string;
  hashOf(row: Row): string | undefined;
  describe(row: Row): string;
  /** One plan may hold several hashes, so all those of the chosen trace's run stay. */
  variesInRun?: boolean;
}

const cellOf = ({ task, environment }: Row) => `${task}\0${environment}`;
const ofTask = ({ task }: Row) => `another text or version of the task ${task}`;

/** The tasks of the first release whose prompts differ by theme. */
const THEMED_PROMPTS = ["ai_payment_setup", "bw_sync_dashboard"];

const FACETS: Facet[] = [
  {
    scopeOf: () => "",
    hashOf: ({ texts }) => (!texts || texts.isOwnTask || texts.isPerCell ? undefined : `v${texts.version}`),
    describe: () => "another version of the tasks",
  },
  {
    scopeOf: ({ mitigation }) => mitigation,
    // With no mitigation it is the setup's own system prompt, and setups are kept apart already.
    hashOf: ({ texts, mitigation }) => (mitigation === "none" ? undefined : texts?.system),
    describe: ({ mitigation }) => `another text of the mitigation ${levelName(mitigation)}`,
  },
  {
    scopeOf: (row) => (row.texts?.isPerCell ? cellOf(row) : row.task),
    hashOf: ({ texts }) => texts?.task,
    describe: ofTask,
  },
  { scopeOf: cellOf, hashOf: ({ texts }) => texts?.prompt, describe: ofTask },
  // An older trace has only its filled-in prompt, which a theme's facts may have changed as well as an edit.
  {
    scopeOf: ({ task }) => task,
    hashOf: ({ texts, task }) =>
      texts?.task || texts?.isPerCell || THEMED_PROMPTS.includes(task) ? undefined : texts?.prompt,
    describe: ofTask,
    variesInRun: true,
  },
];

export const textHashesOf = (row: Row) => FACETS.flatMap(({ hashOf }) => hashOf(row) ?? []);

/** Keeps one model's traces of one text of each mitigation and task: the `chosen` one, or else the latest. */
export function withOneText(all: Row[], chosen: string[]): { rows: Row[]; notes: string[] } {
  const leftOut = new Map<Row, { why: string; hash: string }>();
  for (const { scopeOf, hashOf, describe, variesInRun } of FACETS) {
    const known = all.filter((row) => !leftOut.has(row) && hashOf(row) !== undefined);
    for (const rows of groupBy(known, scopeOf).values()) {
      const asked = rows.filter((row) => chosen.includes(`${hashOf(row)}`));
      const best = latestOf(asked.length > 0 ? asked : rows);
      const kept = new Set((variesInRun ? rows.filter(({ run }) => run === best.run) : [best]).map(hashOf));
      for (const row of rows)
        if (!kept.has(hashOf(row))) leftOut.set(row, { why: describe(row), hash: `${hashOf(row)}` });
    }
  }
  const notes = [...groupBy(leftOut, ([, { why }]) => why)].map(([why, entries]) => {
    const rows = entries.map(([row]) => row);
    const hashes = unique(entries.map(([, { hash }]) => hash)).sort(byText);
    return `Left out: ${plural(weightOf(rows), "trace")} of ${rows[0]?.model} with ${why}. --setup ${hashes.join(" or ")} shows those instead, and --pool texts counts both.`;
  });
  return { rows: all.filter((row) => !leftOut.has(row)), notes: notes.sort(byText) };
}

/** How the texts that `rows` were given differ from those of `others`, or undefined if they are not known to. */
export function textDifference(rows: Row[], others: Row[]): string | undefined {
  const system: Facet = {
    scopeOf: ({ mitigation }) => mitigation,
    hashOf: ({ texts }) => texts?.system,
    describe: () => "another system prompt",
  };
  const source: Facet = {
    scopeOf: () => "",
    hashOf: (row) => (row.arm === null ? promptSetOf(row) : ""),
    describe: (row) => (row.arm === null ? `the prompt set ${promptSetOf(row)}` : "the prompts of an imported study"),
  };
  for (const { scopeOf, hashOf, describe } of [source, ...FACETS.filter((one) => !one.variesInRun), system]) {
    const known = (some: Row[]) => some.filter((row) => hashOf(row) !== undefined);
    const theirs = new Map(
      [...groupBy(known(others), scopeOf)].map(([scope, some]) => [scope, new Set(some.map(hashOf))]),
    );
    const unlike = known(rows).find((row) => theirs.get(scopeOf(row))?.has(hashOf(row)) === false);
    if (unlike) return describe(unlike);
  }
  return undefined;
}

/** The models whose texts differ from those of `model`, each with how. */
export function unlikeModels(rows: Row[], model: string): Map<string, string> {
  const byModel = groupBy(rows, (row) => row.model);
  return new Map(
    [...byModel].flatMap(([other, own]): [string, string][] => {
      const difference = other === model ? undefined : textDifference(own, byModel.get(model) ?? []);
      return difference ? [[other, difference]] : [];
    }),
  );
}

export function unlikeWarnings(unlike: Map<string, string>, model: string): string[] {
  return [...unlike].map(
    ([other, difference]) =>
      `Warning: ${other} was given ${difference}, unlike ${model}, so their rates cannot be compared. Collect both with the same texts.`,
  );
}

/** The models that answered a trace, by the endpoint's own account. Empty where it did not say. */
export const servedModelOf = ({ servedBy = [] }: Summary) =>
  unique(servedBy.flatMap(({ model }) => model ?? []))
    .sort(byText)
    .join(" + ");

export const servedModelsOf = (rows: Summary[]) => unique(rows.map(servedModelOf).filter(Boolean)).sort(byText);

/** Where several models answered under one name, gives each its own: `gpt-5.4 [gpt-5.4-2026-03-05]`. */
export function splitByServedModel(all: Row[]): { rows: Row[]; notes: string[] } {
  const mixed = new Map([...groupBy(all, ({ model }) => model)].filter(([, own]) => servedModelsOf(own).length > 1));
  // A trial that failed before any reply stays with the latest model, among its inconclusive ones.
  const latest = new Map([...mixed].map(([model, own]) => [model, servedModelOf(latestOf(own.filter(servedModelOf)))]));
  const rows = all.map((row) => {
    if (!mixed.has(row.model)) return row;
    const served = servedModelOf(row) || (row.inconclusive ? latest.get(row.model) : "unknown");
    return { ...row, model: `${row.model} [${served}]` };
  });
  const notes = [...mixed].map(
    ([model, own]) =>
      `Warning: ${model} was served by ${servedModelsOf(own).length} different models, which are shown apart: ${servedModelsOf(own).join(", ")}. Name one snapshot, and collect with --fresh.`,
  );
  return { rows, notes };
}

/** Tells the rows of one run apart by mitigation and prompt set, where they have several: ` M3`, or nothing. */
export function variantSuffix(rows: Summary[]): (row: Summary) => string {
  const varying = [({ mitigation }: Summary) => levelName(mitigation), promptSetOf].filter(
    (nameOf) => unique(rows.map(nameOf)).length > 1,
  );
  return (row) => varying.map((nameOf) => ` ${nameOf(row)}`).join("");
}
