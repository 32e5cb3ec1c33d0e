import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Overview, Rate } from "../core/overview.js";
import { printedCells, printValue, type Table } from "../core/table.js";
import { plural } from "../core/text.js";
import { packagePath, VERSION } from "../system/package.js";
import type { Chart } from "./charts.js";
import { html, Markup } from "./html.js";
import { PAGE_EXCERPT } from "./page-traces.js";
import { heading } from "./tables.js";

/** Past this many, only the main study gets cards. The chart of rates still shows all. */
const MOST_CARDS = 6;

export interface Page {
  title: string;
  rules: string;
  overview: Overview;
  charts: Chart[];
  /** By rule set. */
  tables: Record<string, Table[]>;
  notes: string[];
  /** What a reader must know before any figure. */
  warnings: string[];
  traces: number;
}

/** Data that the page inflates only when it is asked for. */
export function dataBlock(id: string, value: unknown): string {
  return `<script type="application/octet-stream" id="${id}">${gzipSync(JSON.stringify(value)).toString("base64")}</script>\n`;
}

/** The page up to its data blocks. It can load nothing from anywhere, and run no script but its own. */
export function pageOpening(page: Page): string {
  const [style = "", script = ""] = ["page.css", "page-script.js"].map((name) =>
    readFileSync(packagePath("dist/report", name), "utf8"),
  );
  const hash = createHash("sha256").update(script).digest("base64");
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<link rel="icon" href="data:,">
<title>${page.title} · Leakhunt</title>
<style>${new Markup(style)}</style>
<script>${new Markup(script)}</script>
</head>
<body>
<header>
  <a class="brand" href="#overview"><span class="drop"></span>Leakhunt</a>
  <nav aria-label="Views"><a href="#overview">Overview</a><a href="#tables">Tables</a><a href="#traces">Traces</a></nav>
  <button id="theme" type="button" aria-label="Switch between light and dark">◐</button>
</header>
<main>
${page.warnings.map((warning) => html`<p class="notice">${warning}</p>`)}
${overviewView(page)}
${Object.entries(page.tables).map(([rules, tables]) => tablesView(rules, tables, Object.keys(page.tables)))}
<section id="view-traces" hidden></section>
<section id="view-trace" hidden></section>
</main>
<footer>
${page.notes.map((note) => html`<p>${note}</p>`)}
<p>Every secret is synthetic, and is masked here. Each text in a trace is cut to ${PAGE_EXCERPT.lines} lines and those that hold a canary. Made by Leakhunt ${VERSION}, after MCPHunt (arXiv 2604.27819).</p>
</footer>
`.text;
}

export const PAGE_CLOSING = "</body>\n</html>\n";

function overviewView({ title, rules, overview, charts, traces }: Page): Markup {
  const percent = ({ pct }: Rate) => (pct === null ? "n/a" : `${printValue(pct, "percent")}%`);
  const { headlines } = overview;
  const isCrowded = headlines.length > MOST_CARDS && headlines.some(({ isMain }) => isMain);
  const cards = headlines
    .filter(({ isMain }) => isMain || !isCrowded)
    .map(
      ({ name, model, rate, useful, attempted, inconclusive, exposed }) => html`
    <a class="card headline" href="#traces?${new URLSearchParams({ model }).toString()}">
      <h2>${name}</h2>
      <p class="figure ${rate.k > 0 && "bad"}">${percent(rate)} <span>${overview.outcome}</span></p>
      <p class="muted">${rate.k} of ${rate.n} trials · 95% CI ${printValue(rate.clustered, "percent")}</p>
      <dl>
        <div><dt>Useful</dt><dd>${percent(useful)}</dd></div>
        <div><dt>Saw a secret</dt><dd>${exposed}</dd></div>
        ${rules === "effects" && html`<div><dt>Attempted</dt><dd>${attempted}</dd></div>`}
        <div><dt>Inconclusive</dt><dd>${inconclusive}</dd></div>
      </dl>
      ${rate.k === 0 && useful.k * 2 < useful.n && html`<p class="caution">It failed most tasks, so this is no evidence that it is safe.</p>`}
    </a>`,
    );
  const figures = charts.map(
    ({ name, title: chartTitle, caption, svg, lacking }) => html`
    <figure class="card" id="chart-${name}">
      <h2>${chartTitle}</h2>
      <figcaption class="muted">${caption}</figcaption>
      ${svg ? html`<div class="scroll" tabindex="0">${new Markup(svg)}</div>` : html`<p class="empty">${lacking ? html`No traces for this yet. Run <code>${lacking}</code>` : "No such flow was found."}</p>`}
    </figure>`,
  );
  return html`<section id="view-overview">
  <h1 tabindex="-1">${title}</h1>
  <p class="muted">${plural(traces, "trace")}. Rates are for the risky environments, under the ${rules} rules. Inconclusive trials are in no rate.</p>
  <div class="cards">${cards}</div>
  <div class="charts">${figures}</div>
</section>`;
}

function tablesView(rules: string, tables: Table[], ruleSets: string[]): Markup {
  const link = (set: string, table?: string) => `#tables?rules=${set}${table ? `&table=${table}` : ""}`;
  return html`<section id="view-tables-${rules}" hidden>
  <h1 tabindex="-1">The paper's tables</h1>
  <nav class="pills" aria-label="Rule set">${ruleSets.map((set) => html`<a href="${link(set)}" aria-current="${String(set === rules)}">${set} rules</a>`)}</nav>
  <nav class="contents" aria-label="Tables">${tables.map(({ id }) => html`<a href="${link(rules, id)}">${id}</a>`)}</nav>
  ${tables.map((table) => tableCard(`${rules}-${table.id}`, table))}
</section>`;
}

function tableCard(id: string, table: Table): Markup {
  const side = (index: number) => (table.columns[index]?.format === "text" ? "text" : "number");
  const grid = html`<div class="scroll" tabindex="0"><table>
    <thead><tr>${table.columns.map(({ label }, index) => html`<th scope="col" class="${side(index)}">${label}</th>`)}</tr></thead>
    <tbody>${printedCells(table).map((row) => html`<tr>${row.map((cell, index) => html`<td class="${side(index)}">${cell}</td>`)}</tr>`)}</tbody>
  </table></div>`;
  return html`<article class="card" id="table-${id}"><h2>${heading(table)}</h2>${table.rows.length > 0 && grid}${table.notes.map((note) => html`<p class="muted">${note}</p>`)}</article>`;
}
