import { unique } from "../core/collections.js";
import type { Row } from "../core/labels.js";
import type { Table } from "../core/table.js";
import { tierOf } from "../core/tier.js";
import { comparedTiers } from "../results/compared-tiers.js";
import type { CompareOptions } from "../results/comparison-side.js";
import { bareModelOf, oneArm, sideOf } from "../results/comparison-side.js";
import { comparisonTable, type Side } from "../results/comparison-table.js";
import { ruleSetNamed } from "../results/stored.js";

/** Compares two sets of traces, cell by cell. */
export async function compare(options: CompareOptions): Promise<Table> {
  const rules = ruleSetNamed(options.rules, "effects");
  const [a, b] = [await sideOf(options.a, options, rules), await sideOf(options.b, options, rules)];
  const { tiers, notes } = comparedTiers([a.rows, b.rows], options.tier);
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
  const table = comparisonTable(narrow(a, b), narrow(b, a), cellOf, rules);
  return { ...table, notes: [...table.notes, ...notes, ...unique([...a.notes, ...b.notes])] };
}
