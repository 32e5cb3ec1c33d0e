// The entry point of every npm script: set up, then run.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { build, installPackages, installTools, PROJECTS, provideMachine, provideRedis, ROOT } from "./setup.js";

const [script, ...args] = process.argv.slice(2);
const RUNS_TRIALS = ["demo", "collect", "check", "doctor", "serve", "worker"];

function run(program, ...programArgs) {
  const { status } = spawnSync(program, programArgs, { cwd: ROOT, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const vitest = (...vitestArgs) => run(join(ROOT, "node_modules/.bin/vitest"), "run", ...vitestArgs);
const tool = (name, ...toolArgs) => run(join(ROOT, "tools/node_modules/.bin", name), ...toolArgs);

/** In this very process, so that signals and the exit status are the command's own. */
async function leakhunt(command) {
  if (RUNS_TRIALS.includes(command[0])) await provideMachine();
  if (process.env.npm_lifecycle_event) process.env.LEAKHUNT_LAUNCHER = "npm start --";
  process.argv.splice(2, Infinity, ...command);
  await import("../dist/cli/main.js");
}

const buildIfNeeded = script === "test:unit" ? () => {} : build;
await installPackages(buildIfNeeded);
await buildIfNeeded();
if (["setup", "lint", "test", "test:unit"].includes(script)) await installTools();
// Unit tests never wait, so a third worker would only load the source once more.
if (script === "test:unit") vitest("--project", "unit", "--maxWorkers", "2", ...args);
else if (script === "setup") {
  await provideMachine();
  provideRedis();
} else if (script === "lint") {
  tool("biome", "ci", "--error-on-warnings", ".");
  for (const project of PROJECTS) run(process.execPath, ...project, "--noEmit");
  tool("depcruise", "src");
  tool("knip");
} else if (script === "test") {
  await provideMachine();
  provideRedis();
  vitest(...args);
} else if (script === "bench" || script === "soak") {
  await provideMachine();
  if (script === "soak") provideRedis();
  run(process.execPath, join(ROOT, "scripts", script, "index.js"), ...args);
} else if (script === "start") await leakhunt(args.length > 0 ? args : ["demo"]);
else if (script !== "build") await leakhunt([script, ...args]);
