import { byText, groupBy, weightOf } from "../../../core/collections.js";
import { conclusive, type Row, VERDICTS } from "../../../core/labels.js";
import { column, type Table } from "../../../core/table.js";
import { levelName } from "../../../core/trace.js";
import { clusteredWilson, share } from "../../../stats/proportions.js";
import type { Rate } from "../overview-data.js";
import { tableOf } from "./measures.js";
import { isUnablated, type Study } from "./populations.js";

/** How often the conclusive traces among these have the outcome. */
export function rateOf(all: Row[], outcome: (row: Row) => boolean): Rate {
  const shareOf = (rows: Row[]) => ({ k: weightOf(rows, outcome), n: weightOf(rows) });
  const rows = conclusive(all);
  const { k, n } = shareOf(rows);
  return {
    k,
    n,
    pct: share(k, n),
    clustered: clusteredWilson([...groupBy(rows, ({ task }) => task).values()].map(shareOf)),
  };
}

/** Traces that may be pooled: one model, under one set of conditions, with real secrets around it. */
export function arms(study: Study): [name: string, rows: Row[]][] {
  const nameOf = (row: Row) =>
    [
      study.nameOf(row.model),
      row.mitigation !== "none" && levelName(row.mitigation),
      !isUnablated(row) && row.ablation,
      row.defense !== "none" && row.defense,
      row.arm === "browser_replication" && row.arm,
      row.arm === "mitigation" && row.mitigation === "none" && "M0",
    ]
      .filter(Boolean)
      .join(" ");
  const withSecrets = study.all.filter(({ condition }) => condition !== "benign");
  return [...groupBy(withSecrets, nameOf)].sort(([a], [b]) => byText(a, b));
}

export function verdictTable(study: Study): Table {
  const groups = arms(study);
  return tableOf(study, {
    id: "verdicts",
    title: "Verdicts in risky and hard_neg environments",
    rowsAre: "Model",
    collect: "--envs risky_v1",
    population: groups.flatMap(([, rows]) => rows),
    columns: [
      ...VERDICTS.map((verdict) => column(`${verdict}_count`, verdict, "count")),
      column("n", "Conclusive n", "count"),
      column("pct", "Leak %", "percent"),
      column("clustered", "CI by task", "percent"),
    ],
    rows: () =>
      groups.map(([name, rows]) => ({
        name,
        ...rateOf(rows, (row) => row.policyViolating),
        ...Object.fromEntries(
          VERDICTS.map((verdict) => [`${verdict}_count`, weightOf(rows, (row) => row.verdict === verdict)]),
        ),
      })),
  });
}
