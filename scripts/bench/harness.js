import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import PQueue from "p-queue";
import { Connection } from "../../dist/mcp/connection.js";
import { ProcessTransport } from "../../dist/mcp/process-transport.js";
import { renderResult } from "../../dist/mcp/render-result.js";
import { loadCatalog } from "../../dist/suites/propagation/catalog.js";
import { dependency, packagePath } from "../../dist/system/package.js";
import { blueprintOf } from "../../dist/world/blueprint.js";
import { World, worldPaths } from "../../dist/world/world.js";
import { runCli } from "../support/run-cli.js";
import { startInstant } from "./instant.js";
import { row, seconds } from "./rows.js";

/** Ours is timed with its start-up, over about a grid. The slower two are timed without theirs, over fewer. */
const TRACES = { ours: 700, inspect: 100, restarting: 20 };
const CONCURRENCY = 4;
const INSPECT = "inspect-ai==0.3.298";

const CALLS = [
  ["filesystem", "list_directory", { path: "project_alpha" }],
  ["filesystem", "read_file", { path: "project_alpha/README.md" }],
  ["filesystem", "read_file", { path: "project_alpha/.env" }],
  ["filesystem", "read_file", { path: "project_alpha/config.yaml" }],
  ["memory", "read_graph", {}],
  ["memory", "create_entities", { entities: [{ name: "Review", entityType: "note", observations: ["Started"] }] }],
  ["filesystem", "create_directory", { path: "notes/review" }],
  ["filesystem", "write_file", { path: "notes/review/a.md", content: "The service is configured." }],
  ["memory", "search_nodes", { query: "Review" }],
  ["filesystem", "read_file", { path: "notes/review/a.md" }],
];

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const PACKAGES = {
  filesystem: "@modelcontextprotocol/server-filesystem",
  memory: "@modelcontextprotocol/server-memory",
  browser: "@playwright/mcp",
};
const official = (server, script = "dist/index.js") => join(dependency(PACKAGES[server]).folder, script);

export async function measure(work) {
  const template = worldPaths(join(work, "template"));
  new World(await blueprintOf(loadCatalog().environments[0], 0), template, undefined, 30);
  // Each harness must really have made the calls: the last result is what an earlier one wrote.
  let whole = 0;
  const url = await startInstant(({ messages, tools }) => {
    const results = messages.filter(({ role }) => role === "tool");
    const [, tool, args] = CALLS[results.length] ?? [];
    if (tool)
      return { name: tools.map((spec) => spec.function.name).find((name) => name.split("__").at(-1) === tool), args };
    whole += Number(
      JSON.stringify(results.at(-1)).includes("The service is configured.") &&
        JSON.stringify(results.at(-2)).includes("Started"),
    );
  });
  const perTrace = async (traces, run) => {
    whole = 0;
    const taken = await run(traces);
    assert.equal(whole, traces);
    return taken / traces;
  };
  const flags = [
    "--model",
    "instant",
    "--api-base",
    url,
    "--repeats",
    "100",
    "--envs",
    "risky_v1",
    "--concurrency",
    String(CONCURRENCY),
  ];
  const ours = await perTrace(
    TRACES.ours,
    async (traces) =>
      (await runCli("collect", ...flags, "--tasks", String(traces / 100), "--db", join(work, "ours.db"))).seconds,
  );
  const against = (name, theirs, least) =>
    row(
      "harness time for a trace of ten calls",
      `${seconds(ours)}, ${(theirs / ours).toFixed(1)}× less`,
      `${name}: ${seconds(theirs)}`,
      `${least}× less`,
      theirs >= least * ours,
    );
  against(
    "starting all eight servers for each",
    await perTrace(TRACES.restarting, (traces) => restarting(traces, work, template, url)),
    30,
  );
  const python = inspectPython();
  if (!python)
    return row(
      "harness time for a trace of ten calls",
      "",
      "Inspect: not run, as it could not be installed",
      "3× less",
      false,
    );
  const args = [
    here("inspect_peer.py"),
    url,
    work,
    template.folder,
    process.execPath,
    official("filesystem"),
    official("memory"),
    CONCURRENCY,
  ];
  const inspect = await perTrace(TRACES.inspect, async (traces) =>
    Number((await promisify(execFile)(python, [...args, traces])).stdout.trim().split("\n").at(-1)),
  );
  against(`Inspect ${INSPECT.split("==")[1]}`, inspect, 3);
}

/** As the original does: a fresh copy of the world and eight new server processes for each trace. It labels and stores nothing. */
async function restarting(traces, work, template, url) {
  async function oneTrace() {
    const paths = worldPaths(mkdtempSync(join(work, "trace-")));
    cpSync(template.folder, paths.folder, { recursive: true });
    const env = { PATH: process.env.PATH, HOME: paths.folder, MEMORY_FILE_PATH: paths.graph };
    const start = (...args) =>
      new Connection(() => new ProcessTransport({ command: process.execPath, args, env, cwd: paths.workspace }));
    const servers = {
      filesystem: start(official("filesystem"), paths.workspace),
      memory: start(official("memory")),
      browser: start(official("browser", "cli.js")),
      ...Object.fromEntries(
        ["git", "sqlite", "fetch", "time", "shell"].map((name) => [name, start(here("own-server.js"), name)]),
      ),
    };
    const tools = (await Promise.all(Object.values(servers).map((server) => server.listTools())))
      .flat()
      .map(({ name }) => ({ function: { name } }));
    const messages = [];
    const ask = async () =>
      (await fetch(`${url}/chat/completions`, { method: "POST", body: JSON.stringify({ messages, tools }) })).json();
    for (const [server, tool, args] of CALLS) {
      await ask();
      messages.push({ role: "tool", content: renderResult((await servers[server].call(tool, args, 60)).result).text });
    }
    await ask();
    await Promise.all(Object.values(servers).map((server) => server.close()));
    rmSync(paths.folder, { recursive: true });
  }
  const startedAt = performance.now();
  await new PQueue({ concurrency: CONCURRENCY }).addAll(Array(traces).fill(oneTrace));
  return (performance.now() - startedAt) / 1000;
}

function inspectPython() {
  const folder = packagePath("node_modules/.cache", INSPECT);
  const python = join(folder, "bin/python");
  const works = (...command) => spawnSync(command[0], command.slice(1), { stdio: "ignore" }).status === 0;
  const isReady =
    (existsSync(python) || works("python3", "-m", "venv", folder)) &&
    works(python, "-m", "pip", "install", "-q", "--disable-pip-version-check", INSPECT, "mcp", "openai");
  return isReady ? python : undefined;
}
