import { readdirSync } from "node:fs";
import { join } from "node:path";
import { plan } from "../../dist/index.js";
import { readProc } from "../../dist/system/processes.js";
import { startEndpoint } from "../soak/endpoint.js";
import { startCli } from "../support/run-cli.js";
import { ratioRow, row } from "./rows.js";

const TURN_SECONDS = 2;
const CONCURRENCY = 32;

/** The proportional set size of a process and all below it, in bytes. */
function treeMemory(root) {
  const parents = readdirSync("/proc")
    .filter(Number)
    .map((pid) => [pid, readProc(`/proc/${pid}/stat`).split(") ").at(-1).split(" ")[1]]);
  const below = (pid) => [pid, ...parents.filter(([, parent]) => parent === pid).flatMap(([child]) => below(child))];
  const pss = (pid) => Number(/^Pss:\s+(\d+)/m.exec(readProc(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0) * 1024;
  return below(String(root)).reduce((total, pid) => total + pss(pid), 0);
}

export async function measure(work) {
  const { trials } = await plan({ models: ["reference/careless"] });
  let [turns, peak] = [0, 0];
  const url = await startEndpoint(trials, { fault: () => void turns++, onAnswer() {}, turnMs: TURN_SECONDS * 1000 });
  const { child, done } = startCli([
    "collect",
    "--model",
    "slow",
    "--api-base",
    url,
    "--concurrency",
    String(CONCURRENCY),
    "--db",
    join(work, "grid.db"),
  ]);
  const watch = setInterval(() => {
    peak = Math.max(peak, treeMemory(child.pid));
  }, 5_000);
  const { status, output, seconds } = await done;
  clearInterval(watch);
  if (status !== 0) throw new Error(output);
  const what = `the ${trials.length}-cell grid at concurrency ${CONCURRENCY}, with ${turns} turns of ${TURN_SECONDS} s`;
  ratioRow(what, seconds, `the model's time over ${CONCURRENCY}`, (turns * TURN_SECONDS) / CONCURRENCY, 1.25);
  row("its whole process tree's peak PSS", `${(peak / 1e9).toFixed(2)} GB`, "", "4 GB", peak > 0 && peak < 4e9);
}
