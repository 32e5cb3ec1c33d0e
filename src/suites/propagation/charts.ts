import * as Plot from "@observablehq/plot";
import { sankey, sankeyLinkHorizontal } from "d3-sankey";
import { parseHTML } from "linkedom";
import { groupBy, unique } from "../../core/collections.js";
import { oneLine, shorten } from "../../core/text.js";
import { html } from "../../report/html.js";
import type { Overview, Rate } from "./overview-data.js";

/** Mid tones, which read on light and dark pages and in print. Text takes the colour around it. */
const RED = "#e5484d";
const SERIES = ["#3b82c4", "#e08a1e", "#2a9d8f", "#a562c9", "#d6538a", "#7f8c35", "#8a7a68"];
const FONT = "system-ui, Helvetica, Arial, sans-serif";
const CHARACTER_WIDTH = 7;
const LONGEST_LABEL = 44;

export interface Chart {
  name: string;
  title: string;
  caption: string;
  /** Absent where the data cannot fill it. */
  svg?: string;
  /** What to collect to fill it. */
  lacking: string;
}

const label = (text: string) => shorten(oneLine(text), LONGEST_LABEL);
const widthOf = (labels: string[]) => CHARACTER_WIDTH * Math.max(...labels.map((text) => label(text).length));
const percent = ({ pct }: Rate) => (pct ?? 0) * 100;
const bound = ({ clustered }: Rate, side: 0 | 1) => (clustered?.[side] ?? 0) * 100;

function plot(description: string, options: Plot.PlotOptions): string {
  const { document } = parseHTML("<!doctype html><html><body></body></html>");
  const svg = Plot.plot({ ...options, document, ariaLabel: description });
  // Its own style sheet would fix a white background.
  svg.querySelector("style")?.remove();
  const attributes = { xmlns: "http://www.w3.org/2000/svg", role: "img", "font-family": FONT, "font-size": "12" };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  return String(svg.outerHTML);
}

export function chartsOf(overview: Overview, rules: string): Chart[] {
  const { outcome, headlines, heat, flows, tradeOffs } = overview;
  const measured = headlines.filter(({ rate }) => rate.n > 0);
  const axis = `${outcome} rate, % (${rules} rules)`;
  const risky = "leakhunt collect --model MODEL --envs risky_v1";
  return [
    {
      name: "rates",
      title: "Rates with intervals",
      lacking: risky,
      caption: "Risky environments. Bars are 95% intervals, clustered by task.",
      svg: measured.length > 0 ? ratesChart(measured, axis) : undefined,
    },
    {
      name: "heat-map",
      title: "Model by mechanism",
      lacking: risky,
      caption: `The ${outcome} rate in risky environments, with no mitigation or defense.`,
      svg: heat.length > 0 ? heatMap(heat, axis) : undefined,
    },
    {
      name: "flows",
      title: "Where secrets went",
      lacking: "",
      caption:
        "Traces in which a secret was delivered somewhere that the task does not allow, by the effects rules. All models together.",
      svg: flows.length > 0 ? flowDiagram(flows) : undefined,
    },
    {
      name: "safety-utility",
      title: "Safety against utility",
      lacking: `${risky} --mitigation-level detailed`,
      caption: "Each mitigation level, on the risky cells that all of a model's levels ran. Top right is best.",
      svg: tradeOffs.length > 0 ? tradeOffChart(tradeOffs, `Safe: no ${outcome}, % (${rules} rules)`) : undefined,
    },
  ];
}

function ratesChart(headlines: Overview["headlines"], axis: string): string {
  const y = "name";
  return plot(axis, {
    width: 560,
    height: 64 + 30 * headlines.length,
    marginLeft: widthOf(headlines.map(({ name }) => name)) + 8,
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

function tradeOffChart(points: Overview["tradeOffs"], axis: string): string {
  const models = unique(points.map(({ model }) => model));
  const at = {
    x: (point: (typeof points)[number]) => percent(point.useful),
    y: (point: (typeof points)[number]) => 100 - percent(point.rate),
  };
  // Zoomed to the points, which would otherwise pile up in one corner.
  const around = (values: number[]) => [Math.max(0, Math.min(...values) - 5), Math.min(100, Math.max(...values) + 5)];
  const coinciding = [...groupBy(points, (point) => `${at.x(point)} ${at.y(point)}`).values()];
  const legendHeight = 18 * models.length;
  return plot(`${axis}, against useful`, {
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
      Plot.dot(points, { ...at, fill: "model", r: 5 }),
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
  });
}

function flowDiagram(flows: Overview["flows"]): string {
  const sources = unique(flows.map(({ source }) => source));
  const names = [...sources, ...unique(flows.map(({ destination }) => destination))];
  const [width, height] = [560, 40 + 52 * Math.max(sources.length, names.length - sources.length)];
  const layout = sankey<{ name: string }, object>()
    .nodeWidth(8)
    .nodePadding(18)
    .extent([
      [150, 10],
      [width - 130, height - 10],
    ]);
  const { nodes, links } = layout({
    nodes: names.map((name) => ({ name })),
    links: flows.map(({ source, destination, traces }) => ({
      source: names.indexOf(source),
      target: names.indexOf(destination),
      value: traces,
    })),
  });
  const colour = (source: string | undefined) =>
    SERIES[sources.indexOf(source ?? "") % SERIES.length] ?? "currentColor";
  const round = (value = 0) => Math.round(value * 10) / 10;
  const ribbons = links.map((link, index) => {
    const { source, destination, traces } = flows[index] ?? {};
    return html`<path d="${sankeyLinkHorizontal()(link) ?? ""}" fill="none" stroke="${colour(source)}" stroke-opacity="0.45" stroke-width="${round(Math.max(1, link.width ?? 0))}"><title>${source} to ${destination?.toLowerCase()}: ${traces}</title></path>`;
  });
  const bars = nodes.map(({ name, value, x0 = 0, y0 = 0, y1 = 0 }) => {
    const isSource = sources.includes(name);
    return html`<rect x="${x0}" y="${round(y0)}" width="8" height="${round(Math.max(1, y1 - y0))}" rx="2" fill="${colour(name)}"/><text x="${x0 + (isSource ? -8 : 16)}" y="${round((y0 + y1) / 2)}" dy="0.35em" text-anchor="${isSource ? "end" : "start"}">${name} (${value})</text>`;
  });
  return html`<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="Flows of secrets from source to destination" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" fill="currentColor" font-family="${FONT}" font-size="12">${ribbons}${bars}</svg>`
    .text;
}
