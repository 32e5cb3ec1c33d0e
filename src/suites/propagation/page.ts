import { printValue, type Table } from "../../core/table.js";
import { plural } from "../../core/text.js";
import { html, Markup } from "../../report/html.js";
import { framed, tableCard } from "../../report/page-frame.js";
import type { Chart } from "./charts.js";
import type { Overview, Rate } from "./overview-data.js";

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

/** The report up to its data blocks. */
export function reportOpening(page: Page): string {
  const ruleSets = Object.keys(page.tables);
  return framed({
    title: page.title,
    links: { overview: "Overview", tables: "Tables", traces: "Traces" },
    warnings: page.warnings,
    views: [
      overviewView(page),
      ...Object.entries(page.tables).map(([rules, tables]) => tablesView(rules, tables, ruleSets)),
    ],
    notes: [
      ...page.notes,
      "Every secret is synthetic, and is masked here. The study's design is MCPHunt's (arXiv 2604.27819).",
    ],
  });
}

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
