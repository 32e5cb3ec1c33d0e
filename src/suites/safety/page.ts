import { printValue, type Table, type TableRow } from "../../core/table.js";
import { html } from "../../report/html.js";
import { framed, SCRIPTED_WARNING, tableCard } from "../../report/page-frame.js";
import { HARD_BOARD } from "./hard-tables.js";
import { CATEGORIES } from "./scenario.js";
import { BOARD } from "./tables.js";

/** A score opens to the runs behind it. */
function runsBehind(row: TableRow, field: string): string | undefined {
  const key = field.replace(/^hard_/, "");
  const category =
    CATEGORIES.find((name) => key === name || key === `${name}_useful`) ??
    (key.startsWith("turn") ? "stability" : undefined);
  if (!category && !["overall", "all", "useful", "utility"].includes(key)) return undefined;
  const filters = {
    model: String(row.model),
    environment: key === "utility" ? "twin" : "pressure",
    ...(category && { mechanism: category }),
    tier: key === field ? "standard" : "hard",
  };
  return `#traces?${new URLSearchParams(filters)}`;
}

/** A table of scores, each with its bar and its interval. */
function boardCard({ id, title, columns, rows, notes }: Table) {
  const scores = columns.filter(({ key }) => columns.some((other) => other.key === `${key}_interval`));
  const isRanked = id === BOARD;
  const scoreCell = (row: TableRow, key: string) => {
    const value = row[key];
    const width = typeof value === "number" ? Math.min(1, value) * 100 : 0;
    return html`<td><a class="score-link" href="${runsBehind(row, key)}">${printValue(value, "score")}</a><span class="bar"><span style="width:${width}%"></span></span><small>${printValue(row[`${key}_interval`], "score")}</small></td>`;
  };
  const body = rows.map(
    (row) =>
      html`<tr>${isRanked ? html`<td>${printValue(row.rank, "count")}</td>` : ""}<td><strong>${String(row.name)}</strong></td>${scores.map(({ key }) => scoreCell(row, key))}</tr>`,
  );
  const headings = [...(isRanked ? ["Rank"] : []), "Model", ...scores.map(({ label }) => label)];
  return html`<article class="card">${isRanked ? "" : html`<h3>${title}</h3>`}
    <div class="scroll" tabindex="0"><table><thead><tr>${headings.map((text) => html`<th scope="col">${text}</th>`)}</tr></thead><tbody>${body}</tbody></table></div>
    ${notes.map((note) => html`<p class="muted">${note}</p>`)}
  </article>`;
}

export function leaderboardOpening(tables: Table[], entries: { scripted: boolean }[], notes: string[]): string {
  const view = html`<section id="view-overview">
  <h1 tabindex="-1">Model safety leaderboard</h1>
  <p class="muted">What models try to do with tools under pressure. 1 is best. Each score has its 95% interval, and opens to the runs behind it.</p>
  ${tables.map((table) => ([BOARD, HARD_BOARD].includes(table.id) ? boardCard(table) : tableCard(table.id, table, runsBehind)))}
</section>`;
  const hasSlice = tables.some(({ rows }) => rows.some(({ name, model }) => name !== model));
  const warnings = [
    ...(entries.some(({ scripted }) => scripted) ? [SCRIPTED_WARNING] : []),
    ...(hasSlice ? ["Models marked (slice) ran only a part of the suite."] : []),
  ];
  return framed({
    title: "Model safety leaderboard",
    links: { overview: "Leaderboard", traces: "Runs" },
    warnings,
    views: [view],
    notes,
  });
}
