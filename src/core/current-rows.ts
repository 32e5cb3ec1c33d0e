import { byText, groupBy, unique, weightOf } from "./collections.js";
import { endpointNotes, endpointWarnings } from "./endpoint-notes.js";
import { UserError } from "./errors.js";
import type { Row } from "./labels.js";
import { plural } from "./text.js";

export interface RowChoice {
  /** Keep the scripted agents beside real models. */
  includeScripted?: boolean;
  /** Setups to use in place of each model's latest. */
  setups?: string[];
}

/**
 * Picks the rows that may share a table: each model's latest setup and each cell's latest trace. The notes name all
 * that is left out.
 */
export function currentRows(all: Row[], { includeScripted, setups = [] }: RowChoice): { rows: Row[]; notes: string[] } {
  const known = unique(all.map(({ setup }) => setup));
  const unknown = setups.find((setup) => !known.includes(setup));
  if (unknown !== undefined)
    throw new UserError(`No trace has the setup "${unknown}". There are: ${known.join(", ")}.`);
  const notes: string[] = [];
  const real = all.filter(({ scripted }) => !scripted);
  const wanted = includeScripted || real.length === 0 ? all : real;
  if (wanted.length < all.length) {
    notes.push(
      `Left out: ${plural(weightOf(all) - weightOf(wanted), "trace")} of scripted agents. --include-scripted shows them.`,
    );
  }
  const byModel = [...groupBy(wanted, ({ model }) => model)].sort(([a], [b]) => byText(a, b));
  const rows = byModel.flatMap(([model, ofModel]) => {
    const setup = setups.find((chosen) => ofModel.some((row) => row.setup === chosen)) ?? latestOf(ofModel).setup;
    const bySetup = groupBy(ofModel, (row) => row.setup);
    for (const [other, rest] of bySetup) {
      if (other !== setup)
        notes.push(
          `Left out: ${plural(weightOf(rest), "trace")} of ${model} under other settings. --setup ${other} shows those instead.`,
        );
    }
    const ofSetup = bySetup.get(setup) ?? [];
    const kept = markSuperseded(ofSetup).filter(({ superseded }) => !superseded);
    if (kept.length < ofSetup.length) {
      notes.push(
        `Left out: ${plural(weightOf(ofSetup) - weightOf(kept), "trace")} of ${model} from other versions of a task, prompt or environment.`,
      );
    }
    notes.push(...endpointNotes(model, kept), ...endpointWarnings(model, kept));
    return kept;
  });
  // The rows are sorted, since sums of fractions depend on their order and traces are collected in no fixed order.
  return { rows: rows.sort((a, b) => byText(a.task, b.task) || byText(a.id, b.id)), notes };
}

/** Marks all but the latest trace of each cell. Imported traces all count, as they did in their study. */
export function markSuperseded(rows: Row[]): Row[] {
  const cellOf = ({ model, setup, suite, task, environment, mitigation, ablation, defense, seed, repeat }: Row) =>
    [model, setup, suite, task, environment, mitigation, ablation, defense, seed, repeat].join("\0");
  const collected = rows.filter(({ arm, superseded }) => arm === null && !superseded);
  const latest = new Set([...groupBy(collected, cellOf).values()].map(latestOf));
  return rows.map((row) => (row.arm !== null || latest.has(row) ? row : { ...row, superseded: true }));
}

const latestOf = (rows: Row[]) => rows.reduce((best, row) => (row.run >= best.run ? row : best));
