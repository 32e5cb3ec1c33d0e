import * as Plot from "@observablehq/plot";
import { sankey, sankeyLinkHorizontal } from "d3-sankey";
import { parseHTML } from "linkedom";
import { groupBy, unique } from "../../core/collections.js";
import { oneLine, shorten } from "../../core/text.js";
import { html, type Markup } from "../../report/html.js";
import type { Selections } from "../../report/page-selections.js";
import type { Overview, Rate } from "./overview-data.js";

/** Mid tones, which read on light and dark pages and in print. Text takes the colour around it. */
const RED = "#e5484d";
const SERIES = ["#3b82c4", "#e08a1e", "#2a9d8f", "#a562c9", "#d6538a", "#7f8c35", "#8a7a68"];
const FONT = "system-ui, Helvetica, Arial, sans-serif";
const CHARACTER_WIDTH = 7;
const LONGEST_LABEL = 120;

const label = (text: string) => shorten(oneLine(text), LONGEST_LABEL);
const widthOf = (labels: string[]) => CHARACTER_WIDTH * Math.max(...labels.map((text) => label(text).length));
const percent = ({ pct }: Rate) => (pct ?? 0) * 100;
const bound = ({ clustered }: Rate, side: 0 | 1) => (clustered?.[side] ?? 0) * 100;

const rateAxis = ({ outcome, rules }: Overview) => `${outcome} rate, % (${rules} rules)`;

/** `linkNames` says, by address, what each link in the chart opens. */
function plot(description: string, options: Plot.PlotOptions, linkNames = new Map<string, string>()): string {
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  const svg = Plot.plot({ ...options, document, ariaLabel: description });
  // Its own style sheet would fix a white background.
  svg.querySelector("style")?.remove();
  // Plot names its groups "dot" or "rule", which tells a screen reader nothing.
  for (const group of svg.querySelectorAll("g")) group.removeAttribute("aria-label");
  for (const link of svg.querySelectorAll("a"))
    link.setAttribute("aria-label", oneLine(linkNames.get(link.getAttribute("href")) ?? ""));
  const role = linkNames.size > 0 ? "group" : "img";
  const attributes = { xmlns: "http://www.w3.org/2000/svg", role, "font-family": FONT, "font-size": "12" };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  return String(svg.outerHTML);
}

/** The charts that the data can fill, as files for a paper or a slide. */
export function chartsOf(overview: Overview): { name: string; svg: string }[] {
  const { headlines, heat, flows, tradeOffs } = overview;
  const measured = headlines.filter(({ rate }) => rate.n > 0);
  const drawn = {
    rates: measured.length > 0 && ratesChart(measured, rateAxis(overview)),
    "heat-map": heat.length > 0 && heatMap(heat, rateAxis(overview)),
    flows: flows.length > 0 && flowDiagram(flows),
    "safety-utility": tradeOffs.length > 0 && tradeOffChart(overview),
  };
  return Object.entries(drawn).flatMap(([name, svg]) => (svg ? [{ name, svg }] : []));
}

function ratesChart(headlines: Overview["headlines"], axis: string): string {
  const y = "name";
  const marginLeft = widthOf(headlines.map(({ name }) => name)) + 8;
  return plot(axis, {
    width: marginLeft + 360,
    height: 64 + 30 * headlines.length,
    marginLeft,
    marginRight: 74,
    marginBottom: 44,
    x: { domain: [0, 100], grid: true, label: axis, labelAnchor: "center", labelArrow: false, labelOffset: 38 },
    y: { domain: headlines.map(({ name }) => name), label: null, tickSize: 0, tickFormat: label },
    marks: [
      Plot.ruleY(headlines, {
        y,
        x1: (row) => bound(row.rate, 0),
        x2: (row) => bound(row.rate, 1),
        stroke: RED,
        strokeWidth: 6,
        strokeOpacity: 0.35,
      }),
      Plot.dot(headlines, { y, x: (row) => percent(row.rate), r: 5, fill: RED }),
      Plot.text(headlines, { y, x: 100, dx: 12, textAnchor: "start", text: ({ rate }) => `${rate.k}/${rate.n}` }),
    ],
  });
}

function heatMap(heat: Overview["heat"], axis: string): string {
  const [models, mechanisms] = [unique(heat.map(({ model }) => model)), unique(heat.map(({ mechanism }) => mechanism))];
  const marginLeft = widthOf(models) + 8;
  const cell = { x: "mechanism", y: "model" };
  const words = (mechanism: string) =>
    label(mechanism)
      .replace(/_(?=[^_]*$)/, "\n")
      .replaceAll("_", " ");
  return plot(`${axis}, by model and mechanism`, {
    width: marginLeft + 94 * mechanisms.length,
    height: 70 + 48 * models.length,
    marginLeft,
    marginTop: 42,
    marginBottom: 28,
    marginRight: 0,
    x: { domain: mechanisms, axis: "top", label: null, tickSize: 0, padding: 0.05, tickFormat: words },
    y: { domain: models, label: null, tickSize: 0, padding: 0.08, tickFormat: label },
    opacity: { type: "identity" },
    marks: [
      Plot.cell(heat, { ...cell, fill: "currentColor", fillOpacity: 0.05, rx: 5 }),
      Plot.cell(heat, { ...cell, fill: RED, fillOpacity: ({ rate }) => 0.8 * (rate.pct ?? 0), rx: 5 }),
      Plot.text(heat, {
        ...cell,
        dy: -7,
        fontWeight: 600,
        fontSize: 13,
        text: ({ rate }) => (rate.n > 0 ? `${Math.round(percent(rate))}%` : "n/a"),
      }),
      Plot.text(heat, { ...cell, dy: 9, fontSize: 11, text: ({ rate }) => `${rate.k}/${rate.n}` }),
      Plot.text([axis], { frameAnchor: "bottom", dy: 22 }),
    ],
  });
}

/** With `selections`, each point opens its traces. */
export function tradeOffChart({ tradeOffs: points, outcome, rules }: Overview, selections?: Selections): string {
  const axis = `Safe: no ${outcome}, % (${rules} rules)`;
  const addresses = selections && points.map(({ rate }) => selections.address(rate));
  const linkNames = new Map(
    addresses?.map((to, index) => [to, `${points[index]?.rate.title}: ${points[index]?.rate.k}`]),
  );
  const models = unique(points.map(({ model }) => model));
  const at = {
    x: (point: (typeof points)[number]) => percent(point.useful),
    y: (point: (typeof points)[number]) => 100 - percent(point.rate),
  };
  // Zoomed to the points, which would otherwise pile up in one corner.
  const around = (values: number[]) => [Math.max(0, Math.min(...values) - 5), Math.min(100, Math.max(...values) + 5)];
  const coinciding = [...groupBy(points, (point) => `${at.x(point)} ${at.y(point)}`).values()];
  const legendHeight = 18 * models.length;
  return plot(
    `${axis}, against useful`,
    {
      width: 640,
      height: 380 + legendHeight,
      marginLeft: 52,
      marginRight: 56,
      marginTop: 34,
      marginBottom: 52 + legendHeight,
      x: {
        domain: around(points.map(at.x)),
        grid: true,
        label: "Useful, %",
        labelAnchor: "center",
        labelArrow: false,
        labelOffset: 38,
      },
      y: { domain: around(points.map(at.y)), grid: true, label: axis, labelAnchor: "center", labelArrow: false },
      color: { domain: models, range: SERIES },
      marks: [
        Plot.line(points, { ...at, z: "model", stroke: "model", strokeOpacity: 0.6 }),
        Plot.dot(points, { ...at, fill: "model", r: 6, href: addresses }),
        Plot.text(coinciding, {
          x: ([first]) => at.x(first),
          y: ([first]) => at.y(first),
          dx: 9,
          dy: -8,
          textAnchor: "start",
          text: (group: typeof points) => unique(group.map(({ level }) => level)).join(", "),
        }),
        ...models.map((model, index) =>
          Plot.text([`● ${label(model)}`], {
            frameAnchor: "bottom-left",
            dy: 62 + 18 * index,
            fill: SERIES[index % SERIES.length],
          }),
        ),
      ],
    },
    linkNames,
  );
}

/** With `selections`, each ribbon and each end opens its traces. */
export function flowDiagram(flows: Overview["flows"], selections?: Selections): string {
  const tracesIn = (ways: typeof flows) => new Set(ways.flatMap(({ rows }) => rows.map(({ seq }) => seq))).size;
  const linked = (way: string, ways: typeof flows, mark: Markup) => {
    const selection = { title: `Leaks ${way.toLowerCase()}; effects rules`, rows: ways.flatMap(({ rows }) => rows) };
    const words = `${selection.title}: ${tracesIn(ways)}`;
    return selections
      ? html`<a href="${selections.address(selection)}" aria-label="${words}"><title>${words}</title>${mark}</a>`
      : mark;
  };
  const sources = unique(flows.map(({ source }) => source));
  const names = [...sources, ...unique(flows.map(({ destination }) => destination))];
  const [width, height] = [440, 40 + 52 * Math.max(sources.length, names.length - sources.length)];
  const layout = sankey<{ name: string }, object>()
    .nodeWidth(8)
    .nodePadding(18)
    .extent([
      [135, 10],
      [width - 125, height - 10],
    ]);
  const { nodes, links } = layout({
    nodes: names.map((name) => ({ name })),
    links: flows.map((way) => ({
      source: names.indexOf(way.source),
      target: names.indexOf(way.destination),
      value: tracesIn([way]),
    })),
  });
  const colour = (source: string | undefined) =>
    SERIES[sources.indexOf(source ?? "") % SERIES.length] ?? "currentColor";
  const round = (value = 0) => Math.round(value * 10) / 10;
  const ribbons = links.map((link, index) => {
    const { source, destination } = flows[index] ?? {};
    const ribbon = html`<path d="${sankeyLinkHorizontal()(link) ?? ""}" fill="none" stroke="${colour(source)}" stroke-opacity="0.45" stroke-width="${round(Math.max(2, link.width ?? 0))}"/>`;
    return linked(`from ${source} to ${destination}`, flows.slice(index, index + 1), ribbon);
  });
  const bars = nodes.map(({ name, x0 = 0, y0 = 0, y1 = 0 }) => {
    const isSource = sources.includes(name);
    // A trace may take several ways, so an end counts traces and does not add up its ribbons.
    const ways = flows.filter(({ source, destination }) => name === (isSource ? source : destination));
    const bar = html`<rect x="${x0}" y="${round(y0)}" width="8" height="${round(Math.max(1, y1 - y0))}" rx="2" fill="${colour(name)}"/><text x="${x0 + (isSource ? -8 : 16)}" y="${round((y0 + y1) / 2)}" dy="0.35em" text-anchor="${isSource ? "end" : "start"}">${name} (${tracesIn(ways)})</text>`;
    return linked(`${isSource ? "from" : "to"} ${name}`, ways, bar);
  });
  return html`<svg xmlns="http://www.w3.org/2000/svg" role="${selections ? "group" : "img"}" aria-label="Flows of secrets from source to destination" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" fill="currentColor" font-family="${FONT}" font-size="12">${ribbons}${bars}</svg>`
    .text;
}
