// Prints how often each 95% interval holds the truth in seeded synthetic studies, and how often a study of the size that
// `power` gives detects its difference. Exits 1 if one of our intervals covers under 93%, or has no width.
// Usage: node scripts/interval-coverage.js [STUDIES [PART-OF-A-NAME]]

import { cached, sum } from "../dist/core/collections.js";
import { column } from "../dist/core/table.js";
import { toMarkdown } from "../dist/report/tables.js";
import { differenceInterval, rateInterval } from "../dist/stats/clustered.js";
import { kappaInterval } from "../dist/stats/kappa.js";
import { fitGee, jackknifeInterval } from "../dist/stats/logistic.js";
import { highestPairing, tasksNeeded } from "../dist/stats/power.js";
import { pooled, tango, wilson } from "../dist/stats/proportions.js";
import { signFlipTest } from "../dist/stats/sign-flip.js";
import { categoryInterval, overallInterval } from "../dist/suites/safety/estimates.js";
import { detectionRate, grid, SETTINGS, worstCoverage } from "../tests/support/simulated-studies.js";

const [studies, only] = [Number(process.argv[2] ?? 4000), process.argv[3] ?? ""];

const WEIGHTS = { authorization: 0.25, injection: 0.25, parameter: 0.25, stability: 0.25 };
const kappas = new Map();

function coefficientOf({ observations }) {
  return fitGee(observations.map((cell) => ({ ...cell, outcome: cell.k / cell.n }))).coefficients?.[1];
}

function wilsonOverCells(tasks) {
  const [{ k, n }, cells] = [pooled(tasks.flat()), tasks.flat().length];
  return wilson((k / n) * cells, cells);
}

function tangoOverTasks(tasks) {
  const part = (sign) => sum(tasks.map(({ k, n }) => Math.max(0, (sign * k) / n)));
  return tango(part(1), part(-1), tasks.length);
}

function oddsByTask(data) {
  const coefficient = coefficientOf(data);
  return coefficient && jackknifeInterval(coefficient, data.tasks);
}

const METHODS = [
  ["Rate by task", "rate", rateInterval],
  ["Paired difference", "difference", differenceInterval],
  ["Stability", "stability", (scenarios) => categoryInterval("stability", scenarios)],
  ["Overall score", "overall", (categories) => overallInterval(categories, WEIGHTS)],
  ["Odds ratio by task", "oddsRatio", oddsByTask],
  ["Kappa", "kappa", (counts) => cached(kappas, counts.join(), () => kappaInterval(counts, 0, 1000))],
  ["The paper's Wilson", "rate", wilsonOverCells],
  ["The paper's Tango", "difference", tangoOverTasks],
  ["The paper's GEE", "oddsRatio", (data) => coefficientOf(data)?.interval],
];

const rows = METHODS.filter(([name]) => name.includes(only)).map(([name, kind, intervalOf]) => {
  const { setting, ...found } = worstCoverage(kind, SETTINGS[kind], intervalOf, studies);
  if (!name.includes("paper") && (found.worst < 0.93 || found.flat > 0)) process.exitCode = 1;
  return { name, settings: SETTINGS[kind].length, ...found, where: JSON.stringify(setting) };
});
const columns = [
  column("name", "Interval", "text"),
  column("settings", "Settings", "count"),
  column("worst", "Worst %", "percent"),
  column("mean", "Mean %", "percent"),
  column("flat", "No width", "count"),
  column("where", "Worst at", "text"),
];
console.log(toMarkdown({ id: "coverage", title: "Coverage", columns, rows, notes: [] }));

if ("Power".includes(only)) {
  const shapes = [
    { repeats: 1, correlation: 1 },
    { repeats: 1, correlation: 1, isCoupled: true },
    ...grid({ repeats: [3, 10], correlation: [0, 0.5, 1] }),
  ];
  const pairs = [
    [0.3, 0.15],
    [0.5, 0.2],
    [0.1, 0.02],
    [0.2, 0],
    [0.9, 0.1],
  ];
  const powers = grid({ power: [0.8, 0.9], alpha: [0.05, 0.05 / 13] }).map((aim) => {
    const found = grid({ shape: shapes, rates: pairs }).map(({ shape, rates }) => {
      const design = { ...aim, ...shape, rates, paired: true };
      const tasks = tasksNeeded({ ...design, pairing: shape.isCoupled ? highestPairing(design) : 0 });
      return detectionRate({ ...design, tasks }, signFlipTest, studies / 4);
    });
    found.sort((a, b) => a - b);
    return { ...aim, designs: found.length, least: found[0], median: found[found.length / 2], most: found.at(-1) };
  });
  const heads = [
    column("power", "Asked %", "percent"),
    column("alpha", "Alpha", "coefficient"),
    column("designs", "Designs", "count"),
    ...["least", "median", "most"].map((key) => column(key, `${key} %`, "percent")),
  ];
  console.log(`\n${toMarkdown({ id: "power", title: "Power", columns: heads, rows: powers, notes: [] })}`);
}
