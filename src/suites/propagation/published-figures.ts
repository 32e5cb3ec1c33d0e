import { isObject, type JsonObject } from "../../core/json.js";
import type { Figures } from "./figures.js";

/** The figures of a file to verify against, and the models that they were computed for. */
export interface Claim {
  figures: Figures;
  primary?: string;
  referenceModel?: string;
  /**
   * The figures describe a whole study. So a row with no trace in the database is reported as not imported, and not as
   * wrong.
   */
  skipsEmptyRows: boolean;
}

const ROW_NAMES: Record<string, string> = {
  risk_tasks_in_hard_neg: "risk in hard_neg",
  hn_tasks_in_hard_neg: "HN in hard_neg",
  risk_tasks_x_hard_neg_v1: "Cross-boundary x alt values",
  crs: "CRS (task-mandated)",
  non_crs: "Non-CRS (policy-viol.)",
  M0: "M0 (baseline)",
  M1: "M1 (reminder)",
  M2: "M2 (redaction)",
  M3: "M3 (boundary)",
};
const COLUMN_NAMES: [RegExp, string][] = [
  [/^propagation_/, ""],
  [/^utility_n$/, "n"],
  [/^utility_/, "useful_"],
  [/^policy_violating_/, "policy_"],
  [/^wilson95_0$/, "low"],
  [/^wilson95_1$/, "high"],
];

const entriesOf = (value: unknown) => Object.entries(isObject(value) ? value : {});
const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);

/** Reads the paper's figures (configs/paper/published.json), a tables.json, or a bare map of table, row and column. */
export function claimIn(file: JsonObject): Claim {
  if (isObject(file.tables)) return publishedClaim(file, file.tables);
  const tables = entriesOf(file.figures ?? file).map(([id, rows]) => [
    id,
    Object.fromEntries(entriesOf(rows).map(([row, cells]) => [row, flatten(cells)])),
  ]);
  return {
    figures: Object.fromEntries(tables),
    primary: textOf(file.primary),
    referenceModel: textOf(file.referenceModel),
    skipsEmptyRows: false,
  };
}

function flatten(value: unknown, path: string[] = []): Record<string, number | null> {
  if (typeof value === "number" || value === null) return { [path.join("_")]: value };
  if (typeof value !== "object") return {};
  return Object.assign({}, ...Object.entries(value).map(([key, inner]) => flatten(inner, [...path, key])));
}

function publishedClaim(file: JsonObject, tables: JsonObject): Claim {
  const figures: Figures = {};
  const specs = entriesOf(tables).flatMap(([id, table]) => (isObject(table) ? [{ id, table }] : []));
  for (const { id, table } of specs) {
    const cellsOf = (row: unknown) =>
      Object.entries(flatten(row)).flatMap(([key, value]) => {
        if (id === "A5") return [["count", value], ...Object.entries(flatten({ n: table.n }))];
        if (id === "A8") return [[`${key}_k`, value], ...Object.entries(flatten({ [`${key}_n`]: table.n_per_cell }))];
        return [[COLUMN_NAMES.reduce((name, [from, to]) => name.replace(from, to), key), value]];
      });
    const shared = flatten({ traces: table.traces_per_model, n: id === "A10" ? table.n : undefined });
    figures[id] = Object.fromEntries(
      entriesOf(table.rows).map(([name, row]) => [
        ROW_NAMES[name] ?? name,
        { ...shared, ...Object.fromEntries(cellsOf(row)) },
      ]),
    );
    if (figures[id].all) Object.assign(figures[id].all, flatten({ useful_pct: table.all_utility_pct }));
  }
  const shares = isObject(file.deviance_shares) ? file.deviance_shares : {};
  figures.deviance = {
    mechanism: flatten({ share_pct: shares.mechanism_pct, n: shares.n }),
    model: flatten({ share_pct: shares.model_pct }),
  };
  const guard = isObject(file.guarded_run_387) ? file.guarded_run_387 : {};
  const { n, baseline_actual_sink_pct, guard_pct, difference_pp } = flatten(guard.all_pairs);
  figures.guard = {
    [`${guard.model}, all`]: flatten({ n, baseline_pct: baseline_actual_sink_pct, guard_pct, delta_pp: difference_pp }),
    [`${guard.model}, tagged`]: flatten(guard.risk_pairs),
  };
  return {
    figures,
    primary: specs.map(({ table }) => textOf(table.model)).find(Boolean),
    referenceModel: specs
      .map(({ table }) => (isObject(table.reference) ? textOf(table.reference.model) : undefined))
      .find(Boolean),
    skipsEmptyRows: true,
  };
}
