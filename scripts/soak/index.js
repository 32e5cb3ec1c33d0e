// Runs the grid three times: calmly; on workers, through a failing queue; and with transient faults on a fifth of the
// requests and SIGKILLs at seeded moments. All must end with the same trials, calls and labels. `--cells N` takes a part.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { withoutClocks } from "../../dist/core/text.js";
import { plan } from "../../dist/index.js";
import { labelsOf } from "../../dist/results/stored.js";
import { randomIndices, sample } from "../../dist/stats/resampling.js";
import { Store } from "../../dist/store/store.js";
import { readProc } from "../../dist/system/processes.js";
import { memoryOf, startCli, workFolder } from "../support/run-cli.js";
import { startEndpoint } from "./endpoint.js";
import { collectOnWorkers } from "./queue.js";

const MOST_GROWTH = 1.25;

const { values } = parseArgs({
  options: {
    cells: { type: "string", default: "723" },
    kills: { type: "string", default: "20" },
    seed: { type: "string", default: "1" },
  },
});
const seed = Number(values.seed);
const grid = (await plan({ models: ["reference/careless"] })).trials;
const allTasks = [...new Set(grid.map(({ task }) => task))];
const tasks = sample(allTasks, Math.ceil((Number(values.cells) / grid.length) * allTasks.length), seed);
const cells = grid.filter(({ task }) => tasks.includes(task)).length;

const work = workFolder();
const control = { fault() {}, onAnswer() {} };
const url = await startEndpoint(grid, control);
const pids = [];

function collect(name, ...more) {
  const flags = [
    "--model",
    "scripted-soak",
    "--api-base",
    url,
    "--concurrency",
    "32",
    "--retries",
    "12",
    "--tasks",
    tasks.join(),
  ];
  const running = startCli(["collect", ...flags, ...more, "--db", join(work, name)]);
  pids.push(running.child.pid);
  return running;
}

/** What must not depend on faults. Clock values are masked. */
function outcomeOf(name) {
  return Store.use(join(work, name), "existing", (store) =>
    store.sequence().map((seq) => {
      const { id, events, ending, useful } = store.trace(seq);
      const calls = events.map(({ server, tool, args, success }) =>
        withoutClocks(JSON.stringify([server, tool, args, success])),
      );
      return [id, { calls, ending, useful, labels: labelsOf(store, seq) }];
    }),
  );
}

const memory = [];
let running = collect("calm.db");
control.onAnswer = () => memory.push(memoryOf(running.child.pid, "VmRSS"));
const calm = await running.done;
assert.equal(calm.status, 0, calm.output);
console.log(`calm: ${cells} cells in ${calm.seconds.toFixed(0)} s`);

pids.push(...(await collectOnWorkers((...flags) => collect("queued.db", ...flags), cells, control)));

const pick = randomIndices(seed);
const counts = { requests: 0, faults: 0, kills: 0, answers: 0 };
control.fault = () => {
  counts.requests++;
  return pick(5) === 0 ? counts.faults++ : undefined;
};
// Moments are counted in answers, with a random delay after, so that they spread over the run on any machine.
const moments = sample(
  Array.from({ length: Math.floor(cells * 0.8) }, (_, index) => index + 1),
  Number(values.kills),
  seed,
).sort((a, b) => a - b);
let isDoomed = false;
control.onAnswer = () => {
  if (++counts.answers < (moments[counts.kills] ?? Infinity) || isDoomed) return;
  isDoomed = true;
  setTimeout((child) => child.kill("SIGKILL"), pick(cells > 200 ? 400 : 20), running.child);
};
for (;;) {
  running = collect("stormy.db");
  const { status, output } = await running.done;
  if (status !== null) assert.equal(status, 0, output);
  if (status === 0) break;
  counts.kills++;
  isDoomed = false;
}
console.log(`stormy: ${counts.faults} faults in ${counts.requests} requests, and ${counts.kills} SIGKILLs`);

const expected = await outcomeOf("calm.db");
assert.equal(counts.kills, moments.length);
for (const found of [await outcomeOf("queued.db"), await outcomeOf("stormy.db")]) {
  assert.deepEqual([expected.length, found.length], [cells, cells]);
  assert.deepEqual(new Map(found), new Map(expected));
}
assert.deepEqual(
  readdirSync(tmpdir()).filter((name) => pids.some((pid) => name.startsWith(`leakhunt-run-${pid}-`))),
  [],
);
const isLeft = (pid) => pids.some((ours) => readProc(`/proc/${pid}/cmdline`).includes(`/leakhunt-run-${ours}-`));
assert.deepEqual(process.platform === "linux" ? readdirSync("/proc").filter(isLeft) : [], []);
console.log("the same trial ids, calls and labels, and no folder left");

const [second, last] = [1, 3].map((quarter) => {
  const samples = memory
    .slice((quarter * memory.length) / 4, ((quarter + 1) * memory.length) / 4)
    .sort((a, b) => a - b);
  return samples[samples.length >> 1];
});
console.log(
  `the collector's memory: ${second.toFixed(0)} MiB in the second quarter of the calm run, ${last.toFixed(0)} MiB in the last`,
);
assert.ok(last <= MOST_GROWTH * second, "memory grew");
