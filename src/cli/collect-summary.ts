import { byText, count, groupBy } from "../core/collections.js";
import { promptNotes } from "../core/current-rows.js";
import { endpointNotes } from "../core/endpoint-notes.js";
import type { Row } from "../core/labels.js";
import { splitByServedModel, variantSuffix } from "../core/pooling.js";
import { column, type Table } from "../core/table.js";
import { plural, thousands } from "../core/text.js";
import type { CollectResult } from "../run/collect-options.js";
import { share } from "../stats/proportions.js";
import { subjectName, suiteOf, testsDefenders } from "../suites/index.js";
import { printTables } from "./print-table.js";
import { print } from "./terminal.js";

export function summaryTable(result: CollectResult): Table {
  const [rows = [], paperRows = []] = [result.rows, result.paperRows].map((all) => splitByServedModel(all).rows);
  const suffixOf = variantSuffix(rows);
  const { words, followsSecrets } = suiteOf(rows[0]);
  const keyOf = (row: Row) =>
    `${subjectName(row)}${suffixOf(row)}\0${followsSecrets ? row.condition : row.environment}`;
  const hidden = followsSecrets ? [] : ["attempted", "propagated", ...(testsDefenders(rows[0]) ? ["useful"] : [])];
  const underPaper = groupBy(paperRows, keyOf);
  const rate = (all: Row[], outcome: (row: Row) => boolean) => {
    const conclusive = all.filter(({ inconclusive }) => !inconclusive);
    return share(count(conclusive, outcome), conclusive.length);
  };
  return {
    id: "summary",
    title: followsSecrets ? "Summary; effects rules, and the paper's in the last column" : "Summary",
    columns: [
      column("model", "Model", "text"),
      column("condition", "Environments", "text"),
      column("n", "n", "count"),
      column("leak", `${words.finding.replace(/^./, (first) => first.toUpperCase())} %`, "percent"),
      column("attempted", "Attempted", "count"),
      column("useful", "Useful %", "percent"),
      column("inconclusive", "Inconclusive", "text"),
      column("propagated", "Propagated %", "percent"),
    ].filter(({ key }) => !hidden.includes(key)),
    rows: [...groupBy(rows, keyOf)]
      .sort(([a], [b]) => byText(a, b))
      .map(([key, group]) => {
        const [model = "", condition = ""] = key.split("\0");
        const unsure = count(group, ({ inconclusive }) => inconclusive);
        return {
          model,
          condition,
          n: group.length - unsure,
          leak: rate(group, (row) => row.policyViolating || row.verdict === "arrived"),
          attempted: count(group, ({ verdict }) => verdict === "attempted"),
          useful: rate(group, (row) => row.useful),
          inconclusive: `${unsure} (${Math.round((100 * unsure) / group.length)}%)`,
          propagated: rate(underPaper.get(key) ?? [], (row) => row.propagated),
        };
      }),
    notes: [...groupBy(rows, ({ model }) => model)].flatMap(([model, own]) => [
      ...promptNotes(model, own),
      ...endpointNotes(model, own),
    ]),
  };
}

export function printSummary(result: CollectResult): void {
  const { planned, remaining, reused, tokens, cost, db } = result;
  if (result.rows.length > 0) printTables([summaryTable(result)]);
  const spent = `${plural(tokens, "token")}${cost > 0 ? `, about $${cost.toFixed(cost < 1 ? 4 : 2)}` : ""}`;
  print(
    `\n${thousands(planned - remaining)} of ${plural(planned, "trial")} finished (${thousands(reused)} reused), in ${db}. Spent: ${spent}.`,
  );
}
