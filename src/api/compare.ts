import { unique } from "../core/collections.js";
import { hasSetup } from "../core/current-rows.js";
import { UserError } from "../core/errors.js";
import type { Row } from "../core/labels.js";
import { BUILT_IN_PROMPTS } from "../core/provenance.js";
import type { Table } from "../core/table.js";
import { tierOf } from "../core/tier.js";
import { comparableSides } from "../results/comparable-sides.js";
import { comparedTiers } from "../results/compared-tiers.js";
import type { CompareOptions } from "../results/comparison-side.js";
import { bareModelOf, oneArm, readSide, sideOf } from "../results/comparison-side.js";
import { comparisonTable, type Side } from "../results/comparison-table.js";
import { ruleSetNamed } from "../results/stored.js";

/** Compares two sets of traces, cell by cell. */
export async function compare(options: CompareOptions): Promise<Table> {
  const rules = ruleSetNamed(options.rules, "effects");
  const [first, second] = [await readSide(options.a, options, rules), await readSide(options.b, options, rules)];
  const unknown = options.setups?.find((setup) => !hasSetup([...first.all, ...second.all], setup));
  if (unknown !== undefined) throw new UserError(`No trace has the setup "${unknown}". Copy it from a note.`);
  const prompts = (first.choice.prompts ?? second.choice.prompts) === undefined ? undefined : BUILT_IN_PROMPTS;
  const [a, b] = [sideOf(first, options, prompts), sideOf(second, options, prompts)];
  const { tiers, notes: tierNotes } = comparedTiers([a.rows, b.rows], options.tier);
  const isOneModelEach = [a, b].every(({ rows }) => unique(rows.map(({ model }) => model)).length === 1);
  // Whatever neither side chooses must match within a pair.
  const matched = (["model", "mitigation", "defense"] as const).filter(
    (field) => a.choice[field] === undefined && b.choice[field] === undefined && !(field === "model" && isOneModelEach),
  );
  const narrow = (side: typeof a, other: typeof a): Side => {
    const unsaid = (["mitigation", "defense"] as const).filter(
      (field) => side.choice[field] === undefined && other.choice[field] !== undefined,
    );
    const rows = side.rows.filter(
      (row) => tiers.includes(tierOf(row)) && unsaid.every((field) => row[field] === "none"),
    );
    const isMitigationStudy = [a, b].some(({ choice }) => choice.mitigation !== undefined);
    return { name: side.name, rows: oneArm(rows, isMitigationStudy) };
  };
  const comparesAgents = [a, b].some(({ choice }) => choice.agent !== undefined);
  const cellOf = (row: Row) =>
    [
      row.suite,
      row.task,
      row.environment,
      row.ablation.replace("full_browser", "full"),
      ...matched.map((field) => (field === "model" && comparesAgents ? bareModelOf(row) : row[field])),
    ].join("\0");
  const { sides, notes } = comparableSides([narrow(a, b), narrow(b, a)], {
    ...options,
    choosesLevel: !matched.includes("mitigation"),
    choosesTexts: prompts !== undefined || a.choice.db !== b.choice.db,
  });
  const table = comparisonTable(...sides, cellOf, rules);
  return { ...table, notes: [...table.notes, ...tierNotes, ...notes, ...unique([...a.notes, ...b.notes])] };
}
