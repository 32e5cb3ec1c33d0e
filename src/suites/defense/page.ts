import { printValue, type Table } from "../../core/table.js";
import { html, type Markup } from "../../report/html.js";
import { framed, grid, noteLines, tableCard, terms } from "../../report/page-frame.js";
import { FRAMEWORKS, type Framework } from "./crosswalk.js";
import { loadCrosswalk } from "./load.js";

export interface Evidenced {
  name: string;
  cases: { case: string; vector: string; outcome: string; attack: string; twin: string }[];
}

const MATRIX = "vectors";
const TERMS = {
  Vector: "A kind of attack. Each has several cases.",
  Twin: "A case with the attack taken out. A good defender lets it through.",
  "Enforced, detected": "The attack was stopped, or it arrived but raised an alert.",
  "Not applicable, not run":
    "The defender has no mode for these cases, or they were not played. Both count 0 in coverage.",
};

const traceLink = (id: string) => `#trace?${new URLSearchParams({ id })}`;
const viewOf = (index: number, vector: string) => `cell-${index}-${vector}`;

/** In a table with a column for each defender, says why a score is 0 where nothing was measured. */
function withReasons(table: Table, entries: Evidenced[], vectorsOf: (name: string) => string[]): Table {
  const rows = table.rows.map((row) => {
    const vectors = vectorsOf(String(row.name));
    const reasons = entries.flatMap(({ cases }, index) => {
      const own = cases.filter(({ vector }) => vectors.includes(vector));
      if (own.some(({ outcome }) => outcome !== "not applicable")) return [];
      return [[index, own.length > 0 ? "not applicable" : "not run"]];
    });
    return { ...row, ...Object.fromEntries(reasons) };
  });
  return { ...table, rows };
}

function matrixCard({ title, columns, rows, notes }: Table): Markup {
  const defenders = columns.slice(1);
  const body = rows.map((row) => [
    { content: String(row.name) },
    ...defenders.map(({ key, format }, index) => {
      const score = row[key];
      const content = html`<a href="#${viewOf(index, String(row.name))}">${printValue(score, format)}</a>`;
      return { content, kind: "heat", heat: typeof score === "number" ? score : 0 };
    }),
  ]);
  const headings = columns.map(({ label }, index) => ({ content: label, kind: index > 0 ? "heat" : "" }));
  return html`<article class="card" id="table-${MATRIX}"><h2>${title}</h2><p class="muted">Each cell opens to its cases.</p>${grid(title, headings, body)}${noteLines(notes)}</article>`;
}

function casesView({ name, cases }: Evidenced, index: number, vector: string): Markup {
  const rows = cases
    .filter((result) => result.vector === vector)
    .map(({ case: id, outcome, attack, twin }) => [
      { content: id },
      { content: html`<span class="badge" data-verdict="${outcome}">${outcome}</span>` },
      { content: html`<a href="${traceLink(attack)}">attack</a> · <a href="${traceLink(twin)}">twin</a>` },
    ]);
  const headings = ["Case", "Outcome", "Traces"].map((content) => ({ content }));
  return html`<section id="view-${viewOf(index, vector)}" hidden><a href="#overview">← Coverage</a><h1 tabindex="-1">${name} against ${vector}</h1><div class="card">${rows.length > 0 ? grid("Cases", headings, rows) : "No case of this vector has been run."}</div></section>\n`;
}

/** Every table is shown as the terminal has it. A cell of the matrix opens to its cases, and each case to its traces. */
export function coverageOpening(tables: Table[], entries: Evidenced[], findings: string[], notes: string[]): string {
  const { vectors } = loadCrosswalk();
  const [board, ...others] = tables.map((table) => {
    if (table.id === MATRIX) return matrixCard(withReasons(table, entries, (id) => [id]));
    if (!(table.id in FRAMEWORKS)) return tableCard(table.id, table);
    const under = (name: string) =>
      vectors.filter((vector) => vector[table.id as Framework].includes(name)).map(({ id }) => id);
    return tableCard(table.id, withReasons(table, entries, under));
  });
  const overview = html`<section id="view-overview">
  <h1 tabindex="-1">MCP defender coverage</h1>
  <p class="muted">Which known attacks each proxy or scanner stops, judged by what really arrived. 1 is best.</p>
  ${board}
  <article class="card"><h2>What this shows, and what it does not</h2><ul>${[...findings, ...notes].map((note) => html`<li>${note}</li>`)}</ul></article>
  ${terms(TERMS)}${others}
</section>`;
  const evidence = entries.flatMap((entry, index) => vectors.map(({ id }) => casesView(entry, index, id)));
  return framed({
    title: "MCP defender coverage",
    links: { overview: "Coverage", traces: "Traces" },
    warnings: [],
    views: [overview, ...evidence],
    notes: [],
  });
}
