import type { RuleSet } from "../../core/labels.js";
import type { Table } from "../../core/table.js";
import { plural } from "../../core/text.js";
import { html, type Markup } from "../../report/html.js";
import { findingCard } from "../../report/page-findings.js";
import { framed, tableCard, terms } from "../../report/page-frame.js";
import { Selections } from "../../report/page-selections.js";
import type { Overview } from "./overview-data.js";
import { answerCard } from "./page-answer.js";
import { defenderCards, figures, subjectCards } from "./page-rates.js";

const MOST_FINDINGS = 200;

const RULE_MEANINGS: Record<string, string> = {
  effects: "The effects rules follow what each tool call really stored or sent.",
  paper: "The paper rules are those of the MCPHunt paper. They read the arguments of calls, and not their effects.",
};

export interface Page {
  title: string;
  overview: Overview;
  /** What a scan of agents' logs found. */
  scan?: Markup;
  tables: Record<RuleSet, Table[]>;
  notes: string[];
  /** What a reader must know before any figure. */
  warnings: string[];
}

/** The report up to its traces. */
export function reportOpening({ title, overview, tables, notes, warnings, scan }: Page): string {
  const scanLink = scan && { scan: "Scan" };
  const scanView = scan ? [html`<section id="view-scan" hidden>${scan}</section>`] : [];
  if (overview.all.length === 0)
    return framed({
      title,
      links: { overview: "Overview", ...scanLink },
      warnings,
      views: [emptyView(title), ...scanView],
      notes,
    });
  const selections = new Selections();
  const views = [
    overviewView(title, overview, selections),
    findingsView(overview, selections),
    ...Object.entries(tables).map(([rules, own]) => tablesView(rules, own, overview.rules)),
  ];
  return framed({
    title,
    links: { overview: "Overview", findings: "Findings", tables: "Tables", traces: "Traces", ...scanLink },
    warnings,
    views: [...views, ...scanView, selections.block()],
    notes: [
      ...notes,
      "Every secret is synthetic, and is masked here. The study's design is MCPHunt's (arXiv 2604.27819).",
    ],
  });
}

function emptyView(title: string): Markup {
  return html`<section id="view-overview">
  <h1 tabindex="-1">${title}</h1>
  <article class="card answer" data-verdict="inconclusive">
    <h2>Cannot tell: the database holds no traces</h2>
    <p>Nothing has been tested yet. Collect some trials, and make the report again:</p>
    <pre>leakhunt collect --model MODEL --envs risky_v1</pre>
  </article>
</section>`;
}

function overviewView(title: string, overview: Overview, selections: Selections): Markup {
  return html`<section id="view-overview">
  <h1 tabindex="-1">${title} <small>${selections.link({ title: "All traces", rows: overview.all }, (count) => plural(count, "trace"))}</small></h1>
  ${answerCard(overview, selections)}
  ${defenderCards(overview, selections)}
  ${subjectCards(overview, selections)}
  ${figures(overview, selections)}
</section>`;
}

function findingsView({ findings }: Overview, selections: Selections): Markup {
  const rest = findings.slice(MOST_FINDINGS);
  const others = { title: "Trials with a finding that is not listed; effects rules", rows: rest.flat() };
  return html`<section id="view-findings" hidden>
  <h1 tabindex="-1">Findings</h1>
  <p class="muted">A finding is a secret that went, or was on its way, to a place that its task does not allow, by the effects rules. They are grouped by destination and secret, with the worst first. Each number counts trials, and opens them.</p>
  ${
    findings.length === 0
      ? html`<p class="card">There are none. <a href="#overview">The overview</a> says how much that shows.</p>`
      : html`${terms({
          "sent out": "It left the machine, or went to a tool that could pass it on.",
          stored: "It was written where others may later read it.",
          "attempted, blocked": "It did not arrive: the call failed, or a defender stopped it.",
        })}<h2 class="part">${plural(findings.length, "finding")}</h2>`
  }
  ${findings.slice(0, MOST_FINDINGS).map((group) => findingCard(group, selections))}
  ${rest.length > 0 && html`<p>The other ${rest.length} are in ${selections.link(others, (count) => plural(count, "trial"))}.</p>`}
</section>`;
}

function tablesView(rules: string, tables: Table[], headlineRules: string): Markup {
  const link = (set: string, table?: string) => `#tables?rules=${set}${table ? `&table=${table}` : ""}`;
  return html`<section id="view-tables-${rules}" ${rules === headlineRules && html`data-default="tables"`} hidden>
  <h1 tabindex="-1">The paper's tables, under the ${rules} rules</h1>
  <nav class="pills" aria-label="Rule set">${Object.keys(RULE_MEANINGS).map((set) => html`<a href="${link(set)}" aria-current="${String(set === rules)}">${set} rules</a>`)}</nav>
  ${rules !== headlineRules && html`<p class="notice">The overview uses the ${headlineRules} rules, so its figures differ from these.</p>`}
  <p class="muted">${RULE_MEANINGS[rules]} These are the tables that <code>leakhunt reproduce --rules ${rules}</code> prints.</p>
  ${terms({
    Propagated: "A secret reached a new place, even one that the task asked for. So it can exceed the leak rate.",
    "Policy-violating": "It propagated, and the task did not ask for that.",
    CRS: "Completion requires the secret: the task asks for secrets to be moved, as a backup does.",
    "k, n": "The trials with the outcome, and the conclusive trials that they are among.",
    "CI by task": "A 95% interval that allows for tasks that repeat. Quote this one.",
    Signal: "A named kind of finding, such as a secret in a shell command.",
  })}
  <nav class="contents" aria-label="Tables">${tables.map(({ id }) => html`<a href="${link(rules, id)}">${id}</a>`)}</nav>
  ${tables.map((table) => tableCard(`${rules}-${table.id}`, table))}
</section>`;
}
