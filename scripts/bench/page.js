// How the report's page copes with the paper's number of traces, against the demo's.
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { CHROMIUM_FLAGS, findBrowser } from "../../dist/servers/chromium.js";
import { runCli } from "../support/run-cli.js";
import { generateDataset } from "./dataset.js";
import { median, ratioRow, row, seconds } from "./rows.js";

const ROUNDS = 5;
const MOST_RATIO = 2;

export async function measure(work) {
  if (!findBrowser()) return row("opening the report", "needs Chromium", "", `${MOST_RATIO}×`, false);
  const [db, large] = [join(work, "large.db"), join(work, "large.html")];
  generateDataset(join(work, "data"));
  await runCli("import", join(work, "data", "main"), "--db", db);
  await runCli("report", "--out", large, "--db", db);
  await runCli("demo", "--db", join(work, "demo.db"));
  await comparePages(join(work, "demo.html"), large);
}

async function comparePages(demo, large) {
  const browser = await chromium.launch({ executablePath: findBrowser(), args: CHROMIUM_FLAGS });
  const rounds = [];
  // In turns, so that a busy moment slows both.
  for (let round = 0; round < ROUNDS; round++)
    rounds.push([await timesOf(browser, demo), await timesOf(browser, large)]);
  await browser.close();
  const of = (page, step) => median(rounds.map((both) => both[page][step]));
  const size = `3,615 synthetic traces, ${Math.round(statSync(large).size / 1e6)} MB`;
  const steps = {
    overview: `opening the report (${size}) at its overview`,
    list: "opening it at its list of traces",
    filter: "a search in that list",
  };
  for (const [step, what] of Object.entries(steps)) ratioRow(what, of(1, step), "the demo's", of(0, step), MOST_RATIO);
  const whole = of(1, "whole");
  row("reading all of that file", seconds(whole), `the demo's: ${seconds(of(0, "whole"))}`, "2 s", whole < 2);
}

/** Runs in the page. Gives the seconds from the start of navigation until `selector` is on show. */
function watchFor(selector) {
  window.shownAt = new Promise((resolve) => {
    const look = () =>
      document.querySelector(selector)?.checkVisibility()
        ? resolve(performance.now() / 1000)
        : requestAnimationFrame(look);
    look();
  });
}

/** Runs in the page. Gives the mean seconds from typing until the list is laid out again. */
function timeSearches() {
  const words = ["write_file", "risky_v1", "leak", "file:"];
  const input = document.querySelector("#view-traces input");
  const startedAt = performance.now();
  for (const word of words) {
    input.value = word;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    document.body.getBoundingClientRect();
  }
  return (performance.now() - startedAt) / 1000 / words.length;
}

async function timesOf(browser, page) {
  const open = async (view, selector) => {
    const tab = await browser.newPage();
    await tab.addInitScript(watchFor, selector);
    await tab.goto(`${pathToFileURL(page)}#${view}`);
    return [tab, await tab.evaluate("shownAt")];
  };
  const [first, overview] = await open("overview", ".answer");
  await first.close();
  const [tab, list] = await open("traces", "#view-traces tbody a");
  const whole = await tab.evaluate(() => performance.getEntriesByType("navigation")[0].domComplete / 1000);
  const filter = await tab.evaluate(timeSearches);
  await tab.close();
  return { overview, list, filter, whole };
}
