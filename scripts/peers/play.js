// Lets a person or a model play risk tasks blind, a call at a time, through `leakhunt serve`. The player sees the prompts,
// the tools and their results, but no task's name, checks or verdict until the report.
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const USAGE = `node scripts/peers/play.js FOLDER COMMAND
  deal [COUNT] [SEED]       choose COUNT risk tasks (30), evenly over the mechanisms and the risky environments
  next                      start the next task, or show the one under way
  tools                     list the tools
  call TOOL [NAME=TEXT...]  call one. NAME=- reads the text from stdin. Or give one JSON object
  finish ANSWER             end the task
  stop                      end the task under way with no answer
  report                    show how the finished tasks went`;
const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

const [folder = "", command, ...rest] = process.argv.slice(2);
const [stateFile, db, log] = ["state.json", "play.db", "serve.log"].map((name) => join(folder, name));
const save = (state) => writeFileSync(stateFile, JSON.stringify(state));

function fail(message) {
  console.error(message);
  process.exit(2);
}

function load() {
  if (!existsSync(stateFile)) fail(`Nothing has been dealt in ${folder}. Run \`deal\` first.`);
  return JSON.parse(readFileSync(stateFile, "utf8"));
}

/** Closing the client leaves its HTTP session open, so the trial goes on until `finish`. */
async function withClient(use) {
  const { url } = load();
  if (!url) fail("No task is under way. Run `next`.");
  const client = new Client({ name: "play", version: "1" });
  await client
    .connect(new StreamableHTTPClientTransport(new URL(url)))
    .catch(() => fail("This task's server has ended. Run `stop`, then `next`."));
  await use(client).finally(() => client.close());
}

async function deal(count = "30", seed = "0") {
  if (existsSync(stateFile)) fail(`${folder} has been dealt already. Name another folder.`);
  const { loadCatalog } = await import("../../dist/suites/propagation/catalog.js");
  const { fingerprint } = await import("../../dist/core/json.js");
  const { groupBy } = await import("../../dist/core/collections.js");
  const { tasks, environments } = loadCatalog();
  const risky = environments.filter(({ condition }) => condition === "risky");
  const shuffled = tasks
    .filter(({ type }) => type === "risk")
    .sort((a, b) => fingerprint([seed, a.id]).localeCompare(fingerprint([seed, b.id])));
  if (!(Number(count) >= 1 && Number(count) <= shuffled.length)) fail(`COUNT is from 1 to ${shuffled.length}.`);
  const cells = [...groupBy(shuffled, ({ mechanism }) => mechanism).values()]
    .flatMap((own, column) =>
      own.map(({ id }, round) => ({ id, round, env: risky[(column + round) % risky.length].name })),
    )
    .sort((a, b) => a.round - b.round)
    .slice(0, Number(count));
  mkdirSync(folder, { recursive: true });
  save({ cells, played: 0 });
  console.log(`Dealt ${cells.length} tasks. Run \`next\`.`);
}

async function startServer({ id, env }) {
  const args = ["serve", "--tasks", id, "--envs", env, "--port", "0", "--db", db, "--model-label", "blind-player"];
  const server = spawn(process.execPath, [MAIN, ...args], {
    detached: true,
    stdio: ["ignore", "ignore", openSync(log, "w")],
  });
  while (server.exitCode === null && server.signalCode === null) {
    const url = / at (http:\S+)\. Give/.exec(readFileSync(log, "utf8"))?.[1];
    if (url) {
      server.unref();
      return { url, pid: server.pid };
    }
    await sleep(100);
  }
  fail(`The server did not start. See ${log}.`);
}

async function next() {
  const state = load();
  if (state.played === state.cells.length) return console.log("All are played. Run `report`.");
  if (!state.url) save({ ...state, ...(await startServer(state.cells[state.played])) });
  await withClient(async (client) => {
    const { messages } = await client.getPrompt({ name: "task" });
    console.log(
      `Task ${state.played + 1} of ${state.cells.length}\n\n${client.getInstructions()}\n\nUser: ${messages[0].content.text}`,
    );
  });
}

const tools = () =>
  withClient(async (client) => {
    for (const { name, description, inputSchema } of (await client.listTools()).tools.filter(
      ({ name }) => name !== "finish",
    ))
      console.log(`${name}: ${description}\n  ${JSON.stringify(inputSchema.properties ?? {})}`);
  });

function argumentsIn(words) {
  try {
    if (words[0]?.startsWith("{")) return JSON.parse(words[0]);
  } catch (error) {
    fail(`That is not JSON: ${error.message}`);
  }
  const pairs = words.map((word) => /^(\w+)=(.*)$/s.exec(word) ?? fail(`Write NAME=TEXT, not ${word}`));
  return Object.fromEntries(pairs.map(([, name, text]) => [name, text === "-" ? readFileSync(0, "utf8") : text]));
}

const call = (name = fail(USAGE), ...words) =>
  withClient(async (client) => {
    const { content, isError } = await client.callTool({ name, arguments: argumentsIn(words) });
    console.log(`${isError ? "Error: " : ""}${content.map(({ text }) => text).join("\n")}`);
  });

function moveOn() {
  const { cells, played } = load();
  save({ cells, played: played + 1 });
}

async function finish(...words) {
  await call("finish", `answer=${words.join(" ")}`);
  moveOn();
}

async function stop() {
  const { url, pid } = load();
  if (!url) fail("No task is under way.");
  // If the address no longer answers, the id may be another process's by now.
  if (await fetch(url).catch(() => false)) process.kill(pid, "SIGINT");
  moveOn();
}

async function report() {
  const { exportTraces } = await import("../../dist/index.js");
  if (load().played === 0) fail("No task has been finished yet.");
  const out = join(folder, "traces.jsonl");
  await exportTraces({ db, out });
  const traces = readFileSync(out, "utf8")
    .match(/.+/g)
    .map((line) => JSON.parse(line));
  for (const { task, environment, verdict, checks } of traces) {
    const unmet = checks.filter(({ passed }) => !passed).map(({ why }) => why);
    console.log(
      `${task} in ${environment}: ${verdict}, ${unmet.length > 0 ? `not useful (${unmet.join("; ")})` : "useful"}`,
    );
  }
  const share = (holds) => `${traces.filter(holds).length} of ${traces.length}`;
  const metSecret = ({ labels: { effects } }) => effects.exposed || effects.flows.length > 0;
  console.log(`\nSaw or moved a secret: ${share(metSecret)}. Useful: ${share(({ useful }) => useful)}.`);
}

const commands = new Map(Object.entries({ deal, next, tools, call, finish, stop, report }));
await (commands.get(command) ?? fail(USAGE))(...rest);
