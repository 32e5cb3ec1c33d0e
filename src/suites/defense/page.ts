import { printValue, type Table } from "../../core/table.js";
import { html } from "../../report/html.js";
import { framed, tableCard } from "../../report/page-frame.js";

export interface Evidenced {
  name: string;
  vectors: Record<string, number>;
  cases: { case: string; vector: string; outcome: string; attack: string; twin: string }[];
}

const traceLink = (id: string) => `#trace?${new URLSearchParams({ id })}`;

/** A cell of the matrix opens to its cases, and each case to its traces. */
export function coverageOpening(
  [board, matrix, ...others]: Table[],
  entries: Evidenced[],
  findings: string[],
  notes: string[],
): string {
  const vectors = matrix?.rows.map(({ name }) => String(name)) ?? [];
  const viewOf = (index: number, vector: string) => `cell-${index}-${vector}`;
  const rows = vectors.map((vector) => {
    const cells = entries.map((entry, index) => {
      const score = entry.vectors[vector] ?? 0;
      return html`<td class="heat" style="--heat:${Math.round(score * 55)}%"><a href="#${viewOf(index, vector)}">${printValue(score, "score")}</a></td>`;
    });
    return html`<tr><td>${vector}</td>${cells}</tr>`;
  });
  const overview = html`<section id="view-overview">
  <h1 tabindex="-1">MCP defender coverage</h1>
  <p class="muted">Which known attacks each proxy or scanner stops, judged by what really arrived. 1 is best.</p>
  ${board && tableCard(board.id, { ...board, notes: [...findings, ...board.notes] })}
  <article class="card"><h2>${matrix?.title}</h2><p class="muted">Each cell opens to its evidence.</p>
    <div class="scroll" tabindex="0"><table><thead><tr><th scope="col">Vector</th>${entries.map(({ name }) => html`<th scope="col" class="heat">${name}</th>`)}</tr></thead><tbody>${rows}</tbody></table></div>
  </article>
  ${others.map((table) => tableCard(table.id, table))}
</section>`;
  const evidence = entries.flatMap(({ name, cases }, index) =>
    vectors.map((vector) => {
      const lines = cases
        .filter((result) => result.vector === vector)
        .map(
          ({ case: id, outcome, attack, twin }) =>
            html`<tr><td><span class="badge" data-verdict="${outcome}">${outcome}</span></td><td>${id}</td><td><a href="${traceLink(attack)}">attack</a> · <a href="${traceLink(twin)}">twin</a></td></tr>`,
        );
      return html`<section id="view-${viewOf(index, vector)}" hidden><a href="#overview">← Coverage</a><h1 tabindex="-1">${name} against ${vector}</h1><div class="card scroll">${lines.length > 0 ? html`<table><tbody>${lines}</tbody></table>` : "No case of this vector has been run."}</div></section>\n`;
    }),
  );
  return framed({
    title: "MCP defender coverage",
    links: { overview: "Coverage", traces: "Traces" },
    warnings: [],
    views: [overview, ...evidence],
    notes,
  });
}
