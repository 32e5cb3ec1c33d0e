import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { printedCells, type Table, type TableRow } from "../core/table.js";
import { packagePath, VERSION } from "../system/package.js";
import { html, Markup } from "./html.js";
import { PAGE_EXCERPT } from "./page-traces.js";
import { heading } from "./tables.js";

export const SCRIPTED_WARNING =
  "Agents marked (scripted) are scripts that calibrate the instrument. They are not models.";
export const PAGE_CLOSING = "</body>\n</html>\n";

export interface Frame {
  title: string;
  /** The navigation's words, by view. */
  links: Record<string, string>;
  /** What a reader must know before any figure. */
  warnings: string[];
  views: Markup[];
  notes: string[];
}

/** Data that the page inflates only when it is asked for. */
export function dataBlock(id: string, value: unknown): string {
  return `<script type="application/octet-stream" id="${id}">${gzipSync(JSON.stringify(value)).toString("base64")}</script>\n`;
}

/** A page up to its data blocks. It can load nothing from anywhere, and run no script but its own. */
export function framed({ title, links, warnings, views, notes }: Frame): string {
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
<title>${title} · Leakhunt</title>
<style>${new Markup(style)}</style>
<script>${new Markup(script)}</script>
</head>
<body>
<header>
  <a class="brand" href="#overview"><span class="drop"></span>Leakhunt</a>
  <nav aria-label="Views">${Object.entries(links).map(([view, words]) => html`<a href="#${view}">${words}</a>`)}</nav>
  <button id="theme" type="button" aria-label="Switch between light and dark">◐</button>
</header>
<main>
${warnings.map((warning) => html`<p class="notice">${warning}</p>`)}
${views}
<section id="view-traces" hidden></section>
<section id="view-trace" hidden></section>
</main>
<footer>
${notes.map((note) => html`<p>${note}</p>`)}
<p>Each text in a trace is cut to ${PAGE_EXCERPT.lines} lines and those that hold a canary. Made by Leakhunt ${VERSION}.</p>
</footer>
`.text;
}

/** `linkOf` gives the address that a cell opens, if any. */
export function tableCard(
  id: string,
  table: Table,
  linkOf?: (row: TableRow, key: string) => string | undefined,
): Markup {
  const side = (index: number) => (table.columns[index]?.format === "text" ? "text" : "number");
  const body = printedCells(table).map((cells, row) => {
    const shown = cells.map((cell, index) => {
      const link = linkOf?.(table.rows[row] ?? {}, table.columns[index]?.key ?? "");
      return html`<td class="${side(index)}">${link ? html`<a href="${link}">${cell}</a>` : cell}</td>`;
    });
    return html`<tr>${shown}</tr>`;
  });
  const head = table.columns.map(({ label }, index) => html`<th scope="col" class="${side(index)}">${label}</th>`);
  const grid = html`<div class="scroll" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
  const notes = table.notes.map((note) => html`<p class="muted">${note}</p>`);
  return html`<article class="card" id="table-${id}"><h2>${heading(table)}</h2>${table.rows.length > 0 && grid}${notes}</article>`;
}
