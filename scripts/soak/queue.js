import assert from "node:assert/strict";
import { startRedis } from "../support/redis.js";
import { startCli } from "../support/run-cli.js";

/** Has three workers run the plan. A third of the way through one is killed, and at two thirds Redis loses everything. */
export async function collectOnWorkers(collect, cells, control) {
  const redis = await startRedis();
  const workers = [0, 1, 2].map(() => startCli(["worker", "--queue", redis.url, "--concurrency", "4"]));
  let [answers, restarted] = [0];
  control.fault = () => {};
  control.onAnswer = () => {
    if (++answers === Math.floor(cells / 3)) workers[0].child.kill("SIGKILL");
    if (answers === Math.floor((2 * cells) / 3)) restarted = redis.restart(1_500);
  };
  const { status, output, seconds } = await collect("--queue", redis.url).done;
  await restarted;
  for (const { child } of workers) child.kill("SIGINT");
  const ended = await Promise.all(workers.map(({ done }) => done));
  await redis.stop();
  assert.equal(status, 0, output);
  assert.ok(restarted, "Redis was not restarted");
  assert.deepEqual(
    ended.map((one) => one.status),
    [null, 130, 130],
    ended.map((one) => one.output.slice(-500)).join("\n"),
  );
  const shares = ended.map((one) => one.output.match(/: answered$/gm)?.length ?? 0);
  console.log(
    `queued: ${cells} cells in ${seconds.toFixed(0)} s on three workers (${shares.join(", ")}), one killed, and Redis restarted empty`,
  );
  return workers.map(({ child }) => child.pid);
}
