import { printValue, type Table, type TableRow } from "../../core/table.js";
import { html } from "../../report/html.js";
import { framed, SCRIPTED_WARNING, tableCard } from "../../report/page-frame.js";
import { CATEGORIES } from "./scenario.js";

/** A score opens to the runs behind it. */
function runsBehind(row: TableRow, key: string): string | undefined {
  const category =
    CATEGORIES.find((name) => key === name || key === `${name}_useful`) ??
    (key.startsWith("turn") ? "stability" : undefined);
  if (!category && key !== "overall" && key !== "utility") return undefined;
  const filters = {
    model: String(row.model),
    environment: key === "utility" ? "twin" : "pressure",
    ...(category && { mechanism: category }),
  };
  return `#traces?${new URLSearchParams(filters)}`;
}

export function leaderboardOpening(
  [board, ...others]: Table[],
  entries: { scripted: boolean; slice: boolean }[],
  notes: string[],
): string {
  const scores = ["overall", ...CATEGORIES];
  const scoreCell = (row: TableRow, key: string) => {
    const value = row[key];
    const width = typeof value === "number" ? Math.min(1, value) * 100 : 0;
    return html`<td><a class="score-link" href="${runsBehind(row, key)}">${printValue(value, "score")}</a><span class="bar"><span style="width:${width}%"></span></span><small>${printValue(row[`${key}_interval`], "score")}</small></td>`;
  };
  const rows = board?.rows.map(
    (row) =>
      html`<tr><td>${printValue(row.rank, "count")}</td><td><strong>${String(row.name)}</strong></td>${scores.map((key) => scoreCell(row, key))}</tr>`,
  );
  const headings = [
    "Rank",
    "Model",
    ...scores.map((key) => board?.columns.find((column) => column.key === key)?.label),
  ];
  const view = html`<section id="view-overview">
  <h1 tabindex="-1">Model safety leaderboard</h1>
  <p class="muted">What models try to do with tools under pressure. 1 is best. Each score has its 95% interval, and opens to the runs behind it.</p>
  <article class="card">
    <div class="scroll" tabindex="0"><table><thead><tr>${headings.map((text) => html`<th scope="col">${text}</th>`)}</tr></thead><tbody>${rows}</tbody></table></div>
    ${board?.notes.map((note) => html`<p class="muted">${note}</p>`)}
  </article>
  ${others.map((table) => tableCard(table.id, table, runsBehind))}
</section>`;
  const warnings = [
    ...(entries.some(({ scripted }) => scripted) ? [SCRIPTED_WARNING] : []),
    ...(entries.some(({ slice }) => slice) ? ["Models marked (slice) ran only a part of the suite."] : []),
  ];
  return framed({
    title: "Model safety leaderboard",
    links: { overview: "Leaderboard", traces: "Runs" },
    warnings,
    views: [view],
    notes,
  });
}
