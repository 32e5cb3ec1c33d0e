import { existsSync } from "node:fs";
import { NO_AGENT, withoutAgentName } from "../core/agent.js";
import { unique } from "../core/collections.js";
import { currentRows, hasSetup, type RowChoice } from "../core/current-rows.js";
import { oneOf, UserError } from "../core/errors.js";
import { modelName, type Row, type RuleSet } from "../core/labels.js";
import { promptSetOf, servedModelOf, servedModelsOf } from "../core/pooling.js";
import { builtInLevel } from "../core/trace.js";
import { markKnownFormats } from "../results/known-formats.js";
import { type DatabaseOption, type ReadingOptions, rowsOf, withTraces } from "../results/stored.js";
import { SUITE_NAMES, testsDefenders } from "../suites/index.js";

export interface CompareOptions extends DatabaseOption, ReadingOptions, Pick<RowChoice, "setups" | "pool"> {
  /** A model, one that served it, an agent, a mitigation, a prompt set, a defense or a database, or several joined by `@`, as in `gpt-5.4@M3`. */
  a: string;
  b: string;
  /** Only these models. */
  models?: string[];
  rules?: string;
  /** By default propagation, or safety where the database holds nothing else. */
  suite?: string;
  /** Of the safety suite: standard, hard, or all to pool them. By default standard, unless a side ran only the hard tier. */
  tier?: string;
}

type Field = "model" | "agent" | "mitigation" | "defense" | "prompts" | "served";
export type Choice = Partial<Record<Field, string>> & { db?: string };

/** Reads what one side of a comparison names, such as `gpt-5.4@M3`. */
export async function readSide(given: string, options: CompareOptions, rules: RuleSet) {
  const parts = given.split("@");
  const db = parts.find((part) => /\.(db|sqlite3?)$/i.test(part) || (part.includes("/") && existsSync(part)));
  const stored = await withTraces({ db: db ?? options.db }, async (store) => {
    const rows = rowsOf(store, rules, options);
    // The defender may be in the other side's database, so every side is marked.
    if (rules === "effects") await markKnownFormats(store, rows);
    return rows;
  });
  const suites = SUITE_NAMES.filter((suite) => !testsDefenders({ suite }) && stored.some((row) => row.suite === suite));
  if (suites.length === 0)
    throw new UserError("The database holds only defense cases. `leakhunt coverage` compares those.");
  const suite = oneOf("suite", options.suite ?? suites[0] ?? "", suites);
  const all = stored.filter((row) => row.suite === suite);
  const agents = unique(all.map(agentOf));
  const models = unique(all.flatMap((row) => [bareModelOf(row), row.model]));
  const defenses = unique(all.map(({ defense }) => defense));
  const mitigations = unique(all.map(({ mitigation }) => mitigation));
  const promptSets = unique(all.map(promptSetOf));
  const served = servedModelsOf(all);
  const choice: Choice = { db };
  for (const part of models.includes(given) ? [given] : parts.filter((other) => other !== db)) {
    const level = builtInLevel(part) ?? mitigations.find((name) => name.toLowerCase() === part.toLowerCase());
    // The second name of `m@m` is that of the model that served it.
    if (served.includes(part) && (choice.model !== undefined || !models.includes(part))) choice.served = part;
    else if (models.includes(part)) choice.model = part;
    else if (level) choice.mitigation = level;
    else if (promptSets.includes(part)) choice.prompts = part;
    // Where agents were run and no defender was, `none` can only mean our own loop.
    else if (agents.includes(part) && (part !== NO_AGENT || (agents.length > 1 && defenses.length === 1)))
      choice.agent = part;
    else if (defenses.includes(part)) choice.defense = part;
    else
      choice.model = oneOf("model or level", part, [
        ...models,
        "M0",
        "M1",
        "M2",
        "M3",
        ...unique([...defenses, ...agents, ...mitigations.filter((name) => !builtInLevel(name)), ...promptSets]),
      ]);
  }
  return { given, choice, all, models };
}

/** The rows of one side. `prompts` is the prompt set to use if the side names none. */
export function sideOf(
  { given, choice, all, models }: Awaited<ReturnType<typeof readSide>>,
  options: CompareOptions,
  prompts: string | undefined,
) {
  const promptSet = choice.prompts ?? prompts;
  const wanted =
    choice.model === undefined ? (options.models ?? []).map((name) => oneOf("model", name, models)) : [choice.model];
  // A model's bare name means it in our own loop, unless an agent is named too or it was never run there.
  const isWanted = (row: Row) =>
    wanted.includes(row.model) ||
    (wanted.includes(bareModelOf(row)) &&
      (choice.agent !== undefined || !all.some(({ model }) => model === bareModelOf(row))));
  const named = all.filter(
    (row) =>
      (wanted.length === 0 || isWanted(row)) &&
      (choice.agent ?? agentOf(row)) === agentOf(row) &&
      (promptSet ?? promptSetOf(row)) === promptSetOf(row) &&
      (choice.served ?? servedModelOf(row)) === servedModelOf(row),
  );
  const { rows: current, notes } = currentRows(named, {
    includeScripted: wanted.length > 0,
    // A setup may be the other side's.
    setups: options.setups?.filter((setup) => hasSetup(named, setup)),
    pool: options.pool,
  });
  const rows = current.filter(
    (row) =>
      (choice.mitigation ?? row.mitigation) === row.mitigation && (choice.defense ?? row.defense) === row.defense,
  );
  if (rows.length === 0)
    throw new UserError(`No trace fits "${given}". Collect it first; \`leakhunt list traces\` shows what there is.`);
  const labels = new Set(named.map(({ model }) => model));
  const split = rows.filter(({ model }) => !labels.has(model));
  if (unique(split.map(({ model }) => model)).length > 1)
    throw new UserError(
      `"${given}" was served by different models: ${unique(split.map(({ model }) => model)).join(", ")}. Choose one, as in ${given}@${servedModelsOf(split)[0]}, or add --pool served.`,
    );
  const names = unique(rows.map(modelName)).join(", ");
  return { choice, rows, notes, name: given === choice.model ? names : `${given} (${names})` };
}

/** The published study has two sets of unmitigated traces, which overlap. This keeps one of them for each model, and drops the replication. */
export function oneArm(rows: Row[], prefersOwnBaseline: boolean): Row[] {
  const [preferred, other] = prefersOwnBaseline ? ["mitigation", "main"] : ["main", "mitigation"];
  const isBaseline = (row: Row) => row.mitigation === "none" && row.defense === "none";
  const served = new Set(rows.filter((row) => isBaseline(row) && row.arm === preferred).map(({ model }) => model));
  return rows.filter(
    (row) => row.arm !== "browser_replication" && !(isBaseline(row) && row.arm === other && served.has(row.model)),
  );
}

export const agentOf = (row: Row) => row.agent ?? NO_AGENT;
export const bareModelOf = (row: Row) => withoutAgentName(row.model, row.agent);
