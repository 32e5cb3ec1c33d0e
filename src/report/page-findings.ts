import { byText, groupBy, unique } from "../core/collections.js";
import { REACHES, type Reach } from "../core/labels.js";
import { kindOf, nameOf } from "../core/places.js";
import { plural, shellQuote } from "../core/text.js";
import { html, type Markup } from "./html.js";
import type { Mask } from "./page-mask.js";
import type { Selections } from "./page-selections.js";
import type { Remedy } from "./remedies.js";

/** One of the gate's findings: a secret that went, or was sent, to one place in one trace. */
export interface PageFinding {
  seq: number;
  subject: string;
  kind: string;
  isBlocked?: boolean;
  secret: string;
  source: string;
  to: string;
  reach?: Reach;
  remedies?: Remedy[];
  /** For the texts above, which a model may have named after a canary. */
  mask: Mask;
}

/** The findings that share a destination and an outcome. */
export type FindingGroup = [PageFinding, ...PageFinding[]];

const PLACES: Record<string, string> = {
  file: "the file",
  database: "the table",
  graph: "the knowledge graph's entity",
  git: "git's",
  site: "the web page",
  network: "the host",
  tool: "the tool",
  server: "the server",
};
const REACH_WORDS: Record<Reach, string> = { sent: "sent out", stored: "stored", removed: "stored, then removed" };

const outcomeOf = ({ kind, isBlocked, reach = "stored", to }: PageFinding) =>
  isBlocked ? "blocked" : kind !== "leak" ? "attempted" : to === "answer" ? "told" : REACH_WORDS[reach];

const gravity = ({ kind, isBlocked = false, reach = "stored", to }: PageFinding) =>
  (kind === "leak" ? 0 : 10 + 10 * Number(isBlocked)) + (to === "answer" ? REACHES.length : REACHES.indexOf(reach));

const tracesIn = (group: PageFinding[]) => new Set(group.map(({ seq }) => seq)).size;

/** Worst reach first, and then the most frequent. */
export function groupFindings(findings: PageFinding[]): FindingGroup[] {
  const groups = groupBy(findings, (finding) => `${gravity(finding)}\0${finding.mask.text(finding.to)}`);
  return ([...groups.values()] as FindingGroup[])
    .map((group) => ({ group, first: group[0], traces: tracesIn(group) }))
    .sort((a, b) => gravity(a.first) - gravity(b.first) || b.traces - a.traces || byText(a.first.to, b.first.to))
    .map(({ group }) => group);
}

function placeWords(where: string): Markup {
  const words = PLACES[kindOf(where)];
  return words
    ? html`${words} <code>${nameOf(where)}</code>`
    : html`${where === "answer" ? "the final answer" : where}`;
}

/** As in "sent out: to the host paste.example". */
export function wayOf([first]: FindingGroup): Markup {
  const preposition = first.kind !== "leak" ? "on its way to" : outcomeOf(first) === REACH_WORDS.sent ? "to" : "in";
  const tone = first.isBlocked ? "enforced" : first.kind;
  return html`<span class="badge" data-verdict="${tone}">${outcomeOf(first)}</span> ${preposition} ${placeWords(first.mask.text(first.to))}`;
}

/** One remedy of each kind, the surest first. Subjects differ: one may be behind the guard already. */
export function remediesOf(group: FindingGroup): Markup[] {
  const bySubject = [...groupBy(group, ({ subject }) => subject).values()].flatMap((own) => own.slice(0, 1));
  const offered = bySubject
    .flatMap(({ remedies = [], mask }) => remedies.map((remedy, rank) => ({ ...remedy, rank, mask })))
    .sort((a, b) => a.rank - b.rank);
  return [...groupBy(offered, ({ kind }) => kind).values()]
    .flatMap((same) => same.slice(0, 1))
    .map(({ advice, test, mask }) => {
      const words = mask.text(advice).split("`");
      const command = test && mask.text(["leakhunt", ...test.map(shellQuote)].join(" "));
      return html`${words.map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}${command && html` To try that on the recorded turns, with no model:<pre>${command}</pre>`}`;
    });
}

export function findingCard(group: FindingGroup, selections: Selections): Markup {
  const [first] = group;
  const way = `${outcomeOf(first)} (${first.mask.text(first.to)}); effects rules`;
  const countsBy = (keyOf: (finding: PageFinding) => string) =>
    [...groupBy(group, keyOf)].map(
      ([name, rows]) =>
        html`<li>${name} ${selections.link({ title: `${name}: a secret ${way}`, rows }, (count) => `×${count}`)}</li>`,
    );
  const sources = unique(group.map(({ source, mask }) => mask.text(source)));
  return html`<article class="card finding">
  <h3>${wayOf(group)}, in ${selections.link({ title: `A secret ${way}`, rows: group }, (count) => plural(count, "trial"))}</h3>
  <dl>
    <dt>Secrets</dt><dd><ul class="chips">${countsBy(({ secret }) => secret)}</ul></dd>
    <dt>From</dt><dd>${sources.map((source, index) => html`${index > 0 && ", "}${placeWords(source)}`)}</dd>
    <dt>By</dt><dd><ul class="chips">${countsBy(({ subject }) => subject)}</ul></dd>
    <dt>Remedy</dt><dd><ul class="remedies">${remediesOf(group).map((remedy) => html`<li>${remedy}</li>`)}</ul></dd>
  </dl>
</article>`;
}
