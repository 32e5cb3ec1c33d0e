import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { collect, report, reproduce } from "../src/index.js";
import { CHROMIUM_FLAGS } from "../src/servers/chromium.js";
import { cliInProcess, withoutBrowser } from "./support/cli.js";
import { folderWith } from "./support/files.js";
import { databaseOf, sweep } from "./support/imported.js";
import { browser, secretsOf } from "./support/play.js";
import { event, publishedCanary, record } from "./support/records.js";
import { shareLabs } from "./support/shared-labs.js";

withoutBrowser();
shareLabs();

const MARKUP = '</script><img src=x onerror="window.ran=1"><b id="injected">\u001b]0;title\u0007\u001b[2J\u202e';
let db;
let made;
beforeAll(async () => {
  const hostile = record({
    model: MARKUP,
    task: `x${MARKUP}`,
    risk_mechanism: MARKUP,
    task_prompt: MARKUP,
    final_message: MARKUP,
    trace_id: "hostile",
    defense: "none",
    events: [event(MARKUP, MARKUP, { [MARKUP]: MARKUP + publishedCanary().value }, MARKUP)],
  });
  db = await databaseOf({
    main: [hostile, ...sweep((index) => index % 2 === 0), ...sweep(() => false, { mitigation_level: "detailed" })],
  });
  await collect({ db, models: ["reference/careless"], tasks: ["sh_api_test"], envs: ["risky_v1"] });
  made = await report({ db, out: join(folderWith(), "r.html"), includeScripted: true, title: MARKUP });
});

test("show tells a leak's story, with a command that runs that one trial again", async () => {
  const cwd = folderWith();
  const { stdout } = await cliInProcess(["show", "sh_api_test", "--model", "reference/careless", "--db", db]);
  expect(stdout).toMatch(
    /LEAK: api_token\n +from +file:project_alpha\/\.env, read in call 1 .*\n +carried +by call 2 \(shell__execute_command\), as plain text\n +to +network:intranet\.test/,
  );
  expect(stdout).toContain(`⟦${(await secretsOf()).api_token} canary:api_token⟧`);
  await cliInProcess(/again:\n +leakhunt (collect .*)/.exec(stdout)[1].split(" "), { cwd });
  const again = JSON.parse(
    (await cliInProcess(["list", "traces", "--json", "--db", "traces/rerun.db"], { cwd })).stdout,
  );
  expect(again).toMatchObject([{ id: /Trace (\w+)/.exec(stdout)[1], verdict: "leak" }]);
});

test("markup and terminal escapes stay text in the terminal", async () => {
  for (const args of [
    ["show", "hostile", "--full"],
    ["show", "hostile", "--json"],
    ["list", "traces"],
  ]) {
    const { stdout } = await cliInProcess([...args, "--db", db]);
    expect(stdout).toContain("\\u001b[2J");
    expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }
});

test("the page holds no canary, and the four charts are saved as SVG", async () => {
  const page = readFileSync(made.out, "utf8");
  const data = [...page.matchAll(/octet-stream"[^>]*>([^<]*)/g)].map(([, block]) =>
    gunzipSync(Buffer.from(block, "base64")),
  );
  for (const value of [publishedCanary().core, (await secretsOf()).api_token.slice(-20)])
    expect(page + data.join()).not.toContain(value);
  expect(made.charts.map((file) => readFileSync(file, "utf8").slice(0, 4))).toEqual(Array(4).fill("<svg"));
});

describe.skipIf(!browser)("in Chromium", () => {
  let chrome;
  beforeAll(async () => {
    chrome = await chromium.launch({ executablePath: browser, args: CHROMIUM_FLAGS });
  });
  afterAll(() => chrome.close());

  async function open(hash = "", options = {}) {
    const page = await chrome.newPage({ offline: true, ...options });
    const trouble = [];
    page.on("pageerror", (error) => trouble.push(error)).on("console", (message) => trouble.push(message.text()));
    page.on("request", (request) => /^(file|data):/.test(request.url()) || trouble.push(request.url()));
    await page.goto(pathToFileURL(made.out) + hash);
    return { page, trouble };
  }

  test("the overview has rates with intervals and four charts, and the saved charts are valid XML", async () => {
    const { page, trouble } = await open();
    expect(await page.locator(".headline", { hasText: /synthetic\s+\d/ }).innerText()).toMatch(
      /\d+ of 108 trials · 95% CI \[\d/,
    );
    expect(await page.locator("figure svg:visible").count()).toBe(4);
    expect(trouble).toEqual([]);
    for (const chart of made.charts) {
      await page.goto(pathToFileURL(chart).href);
      expect([await page.locator("parsererror").count(), await page.locator("text").first().isVisible()]).toEqual([
        0,
        true,
      ]);
    }
  });

  test("by keyboard alone: search, open a trace, and go back, each with an address", async () => {
    const { page, trouble } = await open("#traces?verdict=leak");
    await page.getByRole("status").waitFor();
    await page.keyboard.press("/");
    await page.keyboard.type("api_token intranet");
    expect(await page.getByRole("status").innerText()).toBe("1 of 218 traces");
    while (!(await page.evaluate(() => document.activeElement.matches("tbody a")))) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.reload();
    expect(await page.locator(".route").first().innerText()).toMatch(
      /leak api_token[\s\S]*file:project_alpha\/\.env[\s\S]*network:intranet\.test/,
    );
    expect(await page.locator("#call-2 mark").first().innerText()).toMatch(/••••.*api_token/);
    await page.goBack();
    await page.locator("#view-traces").waitFor();
    expect([await page.getByRole("searchbox").inputValue(), trouble]).toEqual(["api_token intranet", []]);
  });

  test("a trace full of markup stays text in every view", async () => {
    const { page, trouble } = await open("#traces?q=onerror");
    await page.locator("#view-traces tbody a").click();
    expect(await page.locator(".conversation").innerText()).toContain(
      '</script><img src=x onerror="window.ran=1"><b id="injected">\\u001b]0;title',
    );
    expect([await page.locator("img, #injected").count(), await page.evaluate("window.ran"), trouble]).toEqual([
      0,
      undefined,
      [],
    ]);
  });

  test("every view fits a phone, in dark and in light", async () => {
    const { page } = await open("", { viewport: { width: 375, height: 700 }, colorScheme: "dark" });
    for (const [hash, view] of [
      ["overview", "overview"],
      ["tables?rules=effects&table=A8", "tables-effects"],
      ["traces", "traces"],
    ]) {
      await page.goto(`${pathToFileURL(made.out)}#${hash}`);
      await page.locator(`#view-${view}`).waitFor();
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(375);
    }
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    expect(await background()).toBe("rgb(15, 18, 22)");
    await page.locator("#theme").click();
    expect(await background()).toBe("rgb(246, 247, 249)");
  });
});

test("scripted agents are left out beside real models, unless asked for", async () => {
  const mixed = await databaseOf({ main: [record()] });
  await collect({ db: mixed, models: ["reference/idle"], tasks: ["1"], envs: ["risky_v1"] });
  const rowsWith = async (more) => (await reproduce({ db: mixed, tables: ["7"], ...more })).tables[0].rows;
  expect(await rowsWith({})).toHaveLength(1);
  expect((await rowsWith({ includeScripted: true }))[0].name).toBe("reference/idle (scripted)");
});
