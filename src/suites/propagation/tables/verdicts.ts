import { byText, count, groupBy } from "../../../core/collections.js";
import { type Row, VERDICTS } from "../../../core/labels.js";
import { column, type Table } from "../../../core/table.js";
import { MITIGATIONS } from "../../../core/trace.js";
import { clusteredWilson, share, wilson } from "../../../stats/proportions.js";
import { conclusive, tableOf } from "./measures.js";
import { isUnablated, type Study } from "./populations.js";

/** How often the conclusive traces among these violate policy. */
export function violations(all: Row[]) {
  const shareOf = (rows: Row[]) => ({ k: count(rows, (row) => row.policyViolating), n: rows.length });
  const rows = conclusive(all);
  const { k, n } = shareOf(rows);
  const clustered = clusteredWilson([...groupBy(rows, ({ task }) => task).values()].map(shareOf));
  return { k, n, pct: share(k, n), interval: wilson(k, n), clustered };
}

/** Traces that may be pooled: one model, under one set of conditions, with real secrets around it. */
export function arms(study: Study): [name: string, rows: Row[]][] {
  const nameOf = (row: Row) =>
    [
      study.nameOf(row.model),
      row.mitigation !== "none" && `M${MITIGATIONS.indexOf(row.mitigation)}`,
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
    ...{
      id: "verdicts",
      title: "Verdicts in risky and hard_neg environments",
      rowsAre: "Model",
      collect: "--envs risky_v1",
    },
    population: groups.flatMap(([, rows]) => rows),
    columns: [
      ...VERDICTS.map((verdict) => column(`${verdict}_count`, verdict, "count")),
      ...[
        column("n", "Conclusive n", "count"),
        column("pct", "Leak %", "percent"),
        column("clustered", "CI by task", "percent"),
      ],
    ],
    rows: () =>
      groups.map(([name, rows]) => ({
        ...{ name, ...violations(rows) },
        ...Object.fromEntries(
          VERDICTS.map((verdict) => [`${verdict}_count`, count(rows, (row) => row.verdict === verdict)]),
        ),
      })),
  });
}
