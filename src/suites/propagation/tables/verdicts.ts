import { byText, groupBy, weightOf } from "../../../core/collections.js";
import { conclusive, type Row, VERDICTS } from "../../../core/labels.js";
import { column, type Table } from "../../../core/table.js";
import { plural } from "../../../core/text.js";
import { levelName } from "../../../core/trace.js";
import { cellsByTask, rateInterval } from "../../../stats/clustered.js";
import { pooled, share } from "../../../stats/proportions.js";
import type { Rate } from "../overview-data.js";
import { tableOf } from "./measures.js";
import { cellOf, hasSecrets, isUnablated, type Study } from "./populations.js";

/** How often the conclusive traces among these have the outcome. */
export function rateOf(all: Row[], outcome: (row: Row) => boolean): Rate {
  const tasks = cellsByTask(conclusive(all), cellOf, outcome);
  const { k, n } = pooled(tasks.flat());
  return { k, n, pct: share(k, n), clustered: rateInterval(tasks) };
}

/** Traces that may be pooled: one model, under one set of conditions. */
export function arms(study: Study, rows: Row[]): [name: string, rows: Row[]][] {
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
  return [...groupBy(rows, nameOf)].sort(([a], [b]) => byText(a, b));
}

export function verdictTable(study: Study): Table {
  const groups = arms(study, study.all.filter(hasSecrets));
  const population = groups.flatMap(([, rows]) => rows);
  const twice = weightOf(population, (row) => row.inconclusive && row.verdict !== "inconclusive");
  return tableOf(study, {
    id: "verdicts",
    title: "Verdicts in risky and hard_neg environments",
    rowsAre: "Model",
    collect: "--envs risky_v1",
    population,
    notes: twice > 0 ? [`Both attempted and inconclusive, and counted in each column: ${plural(twice, "trace")}.`] : [],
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
        inconclusive_count: weightOf(rows, (row) => row.inconclusive),
      })),
  });
}
