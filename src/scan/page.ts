import { thousands } from "../core/text.js";
import { html, type Markup } from "../report/html.js";
import { pageHead } from "../report/page-frame.js";
import { VERSION } from "../system/package.js";
import type { ScannedFlow, ScannedSecret, ScanResult } from "./result.js";
import {
  adviceFor,
  exposureOf,
  gapsOf,
  hasNewFlow,
  headlineOf,
  lineName,
  movementOf,
  sectionsOf,
  skippedIn,
  titleOf,
} from "./words.js";

const MOST_IN_A_SECTION = 1_000;

function flowItem(flow: ScannedFlow): Markup {
  return html`<li>${movementOf(flow)}${flow.at.slice(0, 3).map((at) => html`<br><code class="muted">${lineName(at)}</code>`)}</li>`;
}

function card(secret: ScannedSecret): Markup {
  const { id, status, flows, unclear, harmless, reachedProvider } = secret;
  const tone = hasNewFlow(secret)
    ? "moved"
    : status === "new" && (reachedProvider || unclear.length > 0)
      ? ""
      : "settled";
  return html`<article class="card scanned ${tone}">
<h3>${titleOf(secret)}</h3>
<ul>${[...flows, ...unclear, ...harmless].map(flowItem)}<li>${exposureOf(secret)}</li></ul>
<p><strong>What to do:</strong> ${adviceFor(secret)}</p>
${status !== "rotated" && html`<p class="muted">Once it is rotated, scan with <code>--baseline FILE --rotated ${id}</code>.</p>`}
</article>`;
}

/** What a scan found, for its own page and for the report. */
export function scanView(result: ScanResult): Markup {
  const gaps = gapsOf(result);
  return html`<h1 tabindex="-1">Scan of agents' logs</h1>
<p>${headlineOf(result)}</p>
${gaps.length > 0 && html`<details class="notice"><summary>Findings may be missing, since not everything could be read (${thousands(gaps.length)}).</summary><ul>${gaps.map((gap) => html`<li>${gap}</li>`)}</ul></details>`}
${sectionsOf(result).map(
  ([heading, secrets], index) => html`<div class="scan-part" id="part-${index}">
<h2>${heading} (${thousands(secrets.length)})</h2>
${secrets.slice(0, MOST_IN_A_SECTION).map(card)}
${secrets.length > MOST_IN_A_SECTION && html`<p>These are the first ${thousands(MOST_IN_A_SECTION)}. <code>--json</code> lists them all.</p>`}
</div>`,
)}
<p class="muted">${skippedIn(result)}</p>`;
}

/** One file, in the report's style. It has no script, and loads nothing. */
export function scanPage(result: ScanResult): string {
  const sections = sectionsOf(result);
  return html`${pageHead("Scan of agents' logs")}
<body>
<header>
  <a class="brand" href="#top"><span class="drop"></span>Leakhunt</a>
  <nav aria-label="Sections">${sections.map(([heading], index) => html`<a href="#part-${index}">${heading}</a>`)}</nav>
</header>
<main>
${scanView(result)}
</main>
<footer><p>This page holds no secret's value. Made by Leakhunt ${VERSION}.</p></footer>
</body>
</html>
`.text;
}
