// Prints every speed and memory figure beside its baseline, from one seeded run. docs/benchmarks.md holds its output.
import { once } from "node:events";
import { statSync } from "node:fs";
import { createServer } from "node:http";
import { cpus } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { loadCatalog } from "../../dist/catalog/index.js";
import { CHROMIUM_FLAGS, findBrowser } from "../../dist/servers/browser/find.js";
import { blueprintOf } from "../../dist/world/blueprint.js";
import { World, worldPaths } from "../../dist/world/world.js";
import { runCli, startNode, workFolder } from "../support/run-cli.js";
import { generateDataset } from "./dataset.js";

const work = workFolder();
const db = ["--db", join(work, "bench.db")];
const seconds = (value) => `${value.toFixed(2)} s`;
const row = (what, measured, baseline, target, isMet) =>
  console.log(`| ${what} | ${measured} | ${baseline} | ${target} | ${isMet ? "yes" : "NO"} |`);

function ratioRow(what, time, baselineName, baseline, most) {
  row(
    what,
    `${seconds(time)}, ${(time / baseline).toFixed(2)}×`,
    `${baselineName}: ${seconds(baseline)}`,
    `${most}×`,
    time <= most * baseline,
  );
}

async function medianOfThree(measure) {
  return [await measure(), await measure(), await measure()].sort((a, b) => a - b)[1];
}

const timed = (...args) => medianOfThree(async () => (await runCli(...args)).seconds);

async function observing() {
  const blueprint = await blueprintOf(loadCatalog().environments[0], 0);
  const world = new World(blueprint, worldPaths(join(work, "world")), undefined, 30);
  const startedAt = performance.now();
  for (let look = 0; look < 1_000; look++) await world.observe();
  return (performance.now() - startedAt) / 1_000;
}

async function opening(page, executablePath) {
  const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
  const time = await medianOfThree(async () => {
    const tab = await browser.newPage();
    const startedAt = performance.now();
    await tab.goto(`${pathToFileURL(page)}#traces`);
    await tab.waitForSelector("#view-traces tbody a");
    const taken = (performance.now() - startedAt) / 1000;
    await tab.close();
    return taken;
  });
  await browser.close();
  return time;
}

const files = generateDataset(join(work, "data"));
const megabytes = Math.round(files.reduce((total, file) => total + statSync(file).size, 0) / 1e6);
const steps = [
  await runCli("import", join(work, "data"), ...db),
  await runCli("relabel", ...db),
  await runCli("reproduce", ...db),
];
const total = steps.reduce((time, step) => time + step.seconds, 0);
const peak = Math.max(...steps.map((step) => step.peak));
const parseAll = "for (const file of process.argv.slice(1)) JSON.parse(require('fs').readFileSync(file, 'utf8'))";
const bare = await medianOfThree(async () => (await startNode(["-e", parseAll, ...files]).done).seconds);

console.log(
  `${cpus().length} × ${cpus()[0].model.trim()}, Node ${process.version}. ${/[\d,]+ traces/.exec(steps[1].output)} (synthetic), ${megabytes} MB.\n`,
);
console.log("| What | Measured | Baseline | Target | Met |\n|---|---|---|---|---|");
row(
  "`import`, `relabel` and `reproduce`",
  `${seconds(total)}, ${(total / bare).toFixed(1)}×`,
  `read and parse: ${seconds(bare)}`,
  "60 s",
  total < 60,
);
row(
  "their peak memory",
  peak ? `${Math.round(peak)} MiB` : "needs /proc",
  "",
  "1 GB",
  peak > 0 && peak * 2 ** 20 < 1e9,
);
const paper = await timed("relabel", "--rules", "paper", ...db);
ratioRow("`relabel --rules paper`", paper, "read and parse", bare, 2);
ratioRow(
  "`relabel --rules paper FILES`",
  await timed("relabel", "--rules", "paper", ...files),
  "read and parse",
  bare,
  2,
);
ratioRow("`relabel --rules effects`", await timed("relabel", "--rules", "effects", ...db), "`--rules paper`", paper, 3);
const tables = await timed("reproduce", ...db);
row("`reproduce`", seconds(tables), "", "2 s", tables < 2);
const look = await observing();
row("observing a call that changed nothing", `${look.toFixed(2)} ms`, "", "5 ms", look < 5);
const instant = createServer((request, response) => {
  text(request).then((sent) => {
    const { messages, tools } = JSON.parse(sent);
    const calls = [{ id: `c${messages.length}`, function: { name: tools[0].function.name, arguments: "{}" } }];
    const message = messages.at(-1).role === "user" ? { tool_calls: calls } : { content: "Done." };
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ choices: [{ message }] }));
  });
});
await once(instant.listen(0, "127.0.0.1").unref(), "listening");
const endpoint = ["--keep-going", "--model", "instant", "--api-base", `http://127.0.0.1:${instant.address().port}/v1`];
const safety = (await runCli("collect", "--suite", "safety", ...endpoint, "--db", join(work, "safety.db"))).seconds;
row("the safety suite's 600 runs and their twins, with an instant model", seconds(safety), "", "60 s", safety < 60);
const browser = findBrowser();
const page = join(work, "report.html");
await runCli("report", "--out", page, ...db);
const opened = browser ? await opening(page, browser) : undefined;
row(
  `opening the report (${Math.round(statSync(page).size / 1e6)} MB) at its list of traces`,
  browser ? seconds(opened) : "needs Chromium",
  "",
  "2 s",
  opened < 2,
);
