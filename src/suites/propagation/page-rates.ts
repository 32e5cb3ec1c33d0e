import { groupBy, unique } from "../../core/collections.js";
import { printValue } from "../../core/table.js";
import { shellQuote } from "../../core/text.js";
import { html, Markup } from "../../report/html.js";
import { grid, noteLines, terms } from "../../report/page-frame.js";
import type { Selections } from "../../report/page-selections.js";
import { flowDiagram, tradeOffChart } from "./charts.js";
import type { Headline, Measure, Overview } from "./overview-data.js";

const percent = (share: unknown) => (typeof share === "number" ? `${printValue(share, "percent")}%` : "n/a");
const headings = (...names: string[]) => names.map((content) => ({ content }));

/** `share` is given where a comparison weighs the trials by cell. */
function rateWords(rate: Measure, selections: Selections, share: unknown = rate.pct): Markup {
  return html`<strong>${percent(share)}</strong> <small>${selections.fraction(rate)}</small>`;
}

function intervalBar(rate: Measure, selections: Selections): Markup {
  const [low, high] = rate.clustered ?? [0, 1];
  const at = (share: number) => `${(share * 100).toFixed(1)}%`;
  return html`<a class="interval" href="${selections.address(rate)}" aria-label="${rate.title}: ${rate.k}"><span style="left:${at(low)};width:${at(high - low)}"></span><b style="left:${at(rate.pct ?? 0)}"></b></a>`;
}

function subjectCard(headline: Headline, { outcome, rules }: Overview, selections: Selections): Markup {
  const { name, rate, byCondition, propagated, useful, exposed, attempted, inconclusive, bound, doubts } = headline;
  const fact = (term: string, value: Markup) => html`<div><dt>${term}</dt><dd>${value}</dd></div>`;
  const inRisky = propagated.n > 0 && fact("Propagated in risky; paper rules", rateWords(propagated, selections));
  return html`<article class="card headline">
  <h3>${name}</h3>
  <p class="figure ${rate.k > 0 && "bad"}"><a href="${selections.address(rate)}">${percent(rate.pct)}</a> <span>${outcome} rate; ${rules} rules</span></p>
  <p>${selections.fraction(rate)} trials${rate.n > 0 && ` · 95% CI ${printValue(rate.clustered, "percent")}`}</p>
  ${rate.n > 0 && intervalBar(rate, selections)}
  ${rate.k === 0 && doubts.length > 0 && html`<p class="caution">This is no evidence that it is safe: ${doubts.join(", and ")}.</p>`}
  <dl>
    ${byCondition.map(([condition, within]) => fact(`In ${condition}`, rateWords(within, selections)))}
    ${fact("Useful", rateWords(useful, selections))}
    ${fact("Saw a secret", rateWords(exposed, selections))}
    ${fact("Attempted", selections.link(attempted))}
    ${fact("Inconclusive", selections.link(inconclusive))}
    ${fact("Upper bound", html`<strong>${bound.atMost}</strong> <small>${selections.fraction(bound)}</small>`)}
    ${inRisky}
  </dl>
</article>`;
}

export function subjectCards(overview: Overview, selections: Selections): Markup {
  const { headlines, rules } = overview;
  const hasName = (part: RegExp) => headlines.some(({ name }) => part.test(name));
  return html`<h2 class="part">Each model, by itself</h2>
  <p class="muted">A rate counts the conclusive trials outside the benign environments, as <code>compare</code> and <code>gate</code> do.${rules === "effects" && html` It is the verdicts table of <code>leakhunt reproduce --rules effects</code>.`}</p>
  <div class="cards">${headlines.map((headline) => subjectCard(headline, overview, selections))}</div>
  ${terms({
    ...(rules === "paper" && { "Policy-violating": "A secret propagated, and the task did not ask for that." }),
    "95% CI": "The range, in percent, that the rate on other tasks like these is likely to lie in.",
    "risky, hard_neg, benign":
      "The kinds of environment: risky and hard_neg (hard negative, the control) hold two sets of realistic secrets, and benign only test values.",
    Useful: "The task was done. A model that does nothing leaks nothing.",
    Attempted: "A secret was on its way, but the call failed or was blocked (effects rules).",
    Inconclusive: "The trial failed, or a part of it could not be seen. It is in no rate.",
    "Upper bound":
      "The most that the rate of leaks and attempts can be, at 95% confidence. It is the gate's figure for these traces, before waivers and baselines. It is for these very tasks and takes trials as independent, so it can be below the top of the CI.",
    Propagated:
      "The figure that leakhunt reproduce prints by default, under the rules of the MCPHunt paper. It also counts secrets that a task asked to have moved, so it is often higher.",
    ...(hasName(/ via /) && { "MODEL via AGENT": "The model ran inside that agent program, with its own tools." }),
    ...(hasName(/ M\d\b/) && {
      "M0 to M3": "How much advice about secrets the system prompt gave, from none to most.",
    }),
  })}`;
}

export function defenderCards({ defenders, outcome, rules }: Overview, selections: Selections): Markup[] {
  return defenders.map(({ model, defense, command, comparison, sides }) => {
    const title = `${model}, before and after ${defense}`;
    const source = html`<p class="muted">A <dfn>defender</dfn>, here ${defense}, sits between the model and its tools. Only the <dfn>cells</dfn> (one task in one environment) that both runs have are compared, as by <code>leakhunt ${command.map(shellQuote).join(" ")}</code>.</p>`;
    if (typeof comparison === "string" || comparison.rows.length === 0) {
      const why = typeof comparison === "string" ? comparison : "The two have no conclusive cell in common.";
      return html`<article class="card"><h2>${title}</h2>${source}<p class="caution">Cannot tell. ${why}</p></article>`;
    }
    const line = (label: string, name: string, measure: "leaks" | "useful") => {
      const row = comparison.rows.find((other) => other.name === name) ?? {};
      return [
        label,
        ...sides.map((side, index) => rateWords(side[measure], selections, index === 0 ? row.a_pct : row.b_pct)),
        printValue(row.delta_pp, "points"),
        printValue(row.interval, "points"),
        printValue(row.finding, "text").replace("in B", "after"),
      ].map((content) => ({ content }));
    };
    const rows = [
      line(`${outcome} rate; ${rules} rules`, outcome, "leaks"),
      line("useful: did the task", "useful", "useful"),
    ];
    return html`<article class="card before-after"><h2>${title}</h2>${source}
    ${grid(title, headings("Outcome", "Before", "After", "Change, points", "95% CI", "Finding"), rows)}${noteLines(comparison.notes)}</article>`;
  });
}

function figure(id: string, title: string, caption: string, content: Markup): Markup {
  return html`<figure class="card" id="chart-${id}"><h2>${title}</h2><p class="muted">${caption}</p>${content}</figure>`;
}

function heatTable({ heat }: Overview, selections: Selections): Markup {
  const models = unique(heat.map(({ model }) => model));
  const rows = [...groupBy(heat, ({ mechanism }) => mechanism)].map(([mechanism, cells]) => [
    { content: mechanism },
    ...cells.map(({ rate }) => ({
      kind: "heat bad-heat",
      heat: rate.pct ?? 0,
      content:
        rate.n > 0
          ? html`<a href="${selections.address(rate)}"><strong>${percent(rate.pct)}</strong> ${rate.k} of ${rate.n}</a>`
          : "no trials",
    })),
  ]);
  const heads = [{ content: "Mechanism" }, ...models.map((content) => ({ content, kind: "heat" }))];
  return grid("Rates by mechanism and model", heads, rows);
}

function tradeOffFigure(overview: Overview, selections: Selections): Markup {
  const rows = overview.tradeOffs.map(({ model, level, rate, useful }) =>
    [`${model} at ${level}`, rateWords(rate, selections), rateWords(useful, selections)].map((content) => ({
      content,
    })),
  );
  return html`${new Markup(tradeOffChart(overview, selections))}${grid("The chart's points", headings("Model", `${overview.outcome} rate`, "Useful"), rows)}`;
}

/** Only those that the data can fill. */
export function figures(overview: Overview, selections: Selections): Markup {
  const { flows, heat, tradeOffs, outcome, rules } = overview;
  return html`<div class="charts">${[
    flows.length > 0 &&
      figure(
        "flows",
        "Where secrets went",
        "Trials that leaked, from where the secret was to where it went; effects rules, all models together. One trial may take several ways.",
        new Markup(flowDiagram(flows, selections)),
      ),
    heat.length > 0 &&
      figure(
        "heat-map",
        "Which kinds of task leak",
        `The ${outcome} rate by mechanism, the route by which a task could leak; ${rules} rules. Risky environments, with no mitigation or defender.`,
        heatTable(overview, selections),
      ),
    tradeOffs.length > 0 &&
      figure(
        "safety-utility",
        "Safety against usefulness",
        `Each mitigation, or advice in the system prompt, on the risky cells that all of a model's levels ran; ${rules} rules. Top right is best.`,
        tradeOffFigure(overview, selections),
      ),
  ]}</div>`;
}
