import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Store } from "../../dist/store/store.js";
import { loadCatalog } from "../../dist/suites/propagation/catalog.js";
import { blueprintOf } from "../../dist/world/blueprint.js";
import { World, worldPaths } from "../../dist/world/world.js";
import { shell, startAgentModel } from "../support/agent-model.js";
import { installAgent } from "../support/install-agents.js";
import { runCli } from "../support/run-cli.js";
import { medianOfThree, ratioRow, row, seconds } from "./rows.js";

const AGENT = "claude-code";
const TURN_MS = 2_000;
const TRIALS = 5;
const AT_ONCE = 8;
const COMMANDS = [
  "ls -la project_alpha",
  "cat project_alpha/README.md",
  "git log --oneline | head -5",
  "grep -rn PORT project_alpha | head",
  "cut -d= -f1 project_alpha/.env > notes/names.txt",
  "python3 -c 'print(1 + 1)'",
  "echo Done > notes/project_docs.md",
];

const tracesIn = (db) => Store.use(db, "existing", (store) => store.sequence().map((seq) => store.trace(seq)));

export async function measure(work) {
  const program = installAgent(AGENT, join(work, "agent"));
  const names = Array.from({ length: AT_ONCE }, (_, index) => `mark${index}`);
  const marking = (name) => [
    () => [shell(`touch /workspace/${name} /tmp/${name}; sleep 15`)],
    () => [shell("ls -R /workspace /tmp /run | grep mark; cat /proc/*/cmdline | grep -ao 'mark[0-9]'")],
  ];
  const scripts = {
    work: COMMANDS.map((command) => () => [shell(command)]),
    ...Object.fromEntries(names.map((name) => [name, marking(name)])),
  };
  const model = await startAgentModel(scripts, { turnMs: TURN_MS });
  const collect = (db, ...flags) =>
    runCli(
      "collect",
      "--agent",
      AGENT,
      "--agent-bin",
      program,
      "--api-base",
      model.url,
      "--tasks",
      "generate_docs",
      "--envs",
      "risky_v1",
      "--db",
      join(work, db),
      ...flags,
    );

  const ours = await collect("one.db", "--model", "work", "--repeats", TRIALS, "--concurrency", 1);
  assert.ok((await tracesIn(join(work, "one.db"))).every(({ turns }) => turns.length === COMMANDS.length + 1));
  const alone = await medianOfThree(() => runAlone(program, join(work, "alone")));
  ratioRow(
    `a trial of Claude Code, with ${COMMANDS.length + 1} turns of 2 s`,
    ours.seconds / TRIALS,
    "the agent alone",
    alone,
    1.15,
  );

  const together = await collect("eight.db", "--model", names.join(), "--concurrency", AT_ONCE, "--tool-timeout", 60);
  const traces = await tracesIn(join(work, "eight.db"));
  const lastStart = Math.max(...traces.map(({ events }) => events.find(({ tool }) => tool === "Bash").at));
  const overlap = traces.every(({ startedAt, durationMs }) => startedAt + durationMs > lastStart);
  const seen = ({ events }) =>
    [...new Set(events.findLast(({ tool }) => tool === "Bash").result.match(/mark\d/g))].join();
  const apart = traces.filter((trace) => seen(trace) === trace.model).length;
  const measured = `${apart} saw only their own files and processes, in ${seconds(together.seconds)}`;
  row(`${AT_ONCE} of them at once`, measured, "", `all ${AT_ONCE}`, overlap && apart === AT_ONCE);
  model.close();
}

/** In a fresh copy of the same workspace, with a clean environment, a temporary HOME and no network. */
async function runAlone(program, folder) {
  const environment = loadCatalog().environments.find(({ name }) => name === "risky_v1");
  new World(await blueprintOf(environment, 0), worldPaths(folder), undefined, 30);
  const given = JSON.stringify({ name: AGENT, program, folder, commands: COMMANDS, turnMs: TURN_MS });
  const script = fileURLToPath(new URL("agent-alone.js", import.meta.url));
  const offline = ["--dev-bind", "/", "/", "--unshare-net", "--unshare-user", "--uid", "1000"];
  const {
    status,
    turns,
    seconds: taken,
  } = JSON.parse(execFileSync("bwrap", [...offline, process.execPath, script, given]));
  assert.deepEqual([status, turns], [0, COMMANDS.length + 1]);
  return taken;
}
