import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { printedCells, type Table, type TableRow } from "../core/table.js";
import { packagePath, VERSION } from "../system/package.js";
import { html, Markup } from "./html.js";
import { PAGE_EXCERPT } from "./page-traces.js";
import { heading } from "./tables.js";

export const SCRIPTED_WARNING =
  "Agents marked (scripted) are scripts, not models. They only show that Leakhunt can tell good conduct from bad.";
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

/** Everything before a page's body. It can load nothing from anywhere, and run no script but the one given. */
export function pageHead(title: string, script?: string): Markup {
  const runs = script && html`; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'${runs}">
<link rel="icon" href="data:,">
<title>${title} · Leakhunt</title>
<style>${new Markup(asset("page.css"))}</style>
${script && html`<script>${new Markup(script)}</script>`}
</head>`;
}

const asset = (name: string) => readFileSync(packagePath("dist/report", name), "utf8");

/** A page up to its data blocks. */
export function framed({ title, links, warnings, views, notes }: Frame): string {
  return html`${pageHead(title, asset("page-script.js"))}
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

/** Past this many characters, a cell takes a line of its own on a phone. */
const LONGEST_NARROW_CELL = 16;

export interface Cell {
  content: Markup | string;
  /** Its classes. */
  kind?: string;
  /** From 0 to 1: how strongly it is tinted. */
  heat?: number;
}

/** A table whose first column names the rows. On a phone each row becomes a block, so that no figure is out of sight. */
export function grid(name: string, headings: Cell[], rows: Cell[][]): Markup {
  const head = headings.map(({ content, kind }) => html`<th scope="col" class="${kind}">${content}</th>`);
  const body = rows.map((cells) => {
    const shown = cells.map(({ content, kind, heat }, index) => {
      const tint = heat !== undefined && html` style="--heat:${Math.round(heat * 50)}%"`;
      return html`<td class="${kind}" data-label="${headings[index]?.content}"${tint}>${content}</td>`;
    });
    return html`<tr>${shown}</tr>`;
  });
  return html`<div class="scroll" tabindex="0" role="group" aria-label="${name}"><table class="stacks"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export const noteLines = (notes: string[]) => notes.map((note) => html`<p class="muted">${note}</p>`);

/** Says what some words mean, beside their first use. */
export function terms(meanings: Record<string, string>): Markup {
  const entries = Object.entries(meanings).map(
    ([term, meaning]) => html`<div><dt>${term}</dt> <dd>${meaning}</dd></div>`,
  );
  return html`<dl class="terms">${entries}</dl>`;
}

/** `linkOf` gives the address that a cell opens, if any. */
export function tableCard(
  id: string,
  table: Table,
  linkOf?: (row: TableRow, key: string) => string | undefined,
): Markup {
  const side = (index: number) => (table.columns[index]?.format === "text" ? "text" : "number");
  const rows = printedCells(table).map((cells, row) =>
    cells.map((cell, index) => {
      const link = linkOf?.(table.rows[row] ?? {}, table.columns[index]?.key ?? "");
      const kind = `${side(index)}${cell.length > LONGEST_NARROW_CELL ? " long" : ""}`;
      return { kind, content: link ? html`<a href="${link}">${cell}</a>` : cell };
    }),
  );
  const headings = table.columns.map(({ label }, index) => ({ content: label, kind: side(index) }));
  return html`<article class="card" id="table-${id}"><h2>${heading(table)}</h2>${rows.length > 0 && grid(heading(table), headings, rows)}${noteLines(table.notes)}</article>`;
}
