import { connect, createServer } from "node:net";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { REDIS, startRedis } from "../scripts/support/redis.js";
import { collect, worker } from "../src/index.js";
import { VERSION } from "../src/system/package.js";
import { reservePort } from "../src/system/ports.js";
import { listen } from "../src/system/sockets.js";
import { startCli, tracesIn } from "./support/cli.js";
import { refuses, says, startEndpoint } from "./support/endpoint.js";
import { folderWith, newDatabase } from "./support/files.js";

// Scenarios plant no world, which keeps these quick. The soak runs the grid.
const PLAN = { suite: "safety", tasks: ["6"], envs: ["twin"], repeats: 1, keepGoing: true };
const ids = async (db) => (await tracesIn(db)).map(({ id }) => id).sort();

describe.runIf(REDIS)("a queue", () => {
  let redis;
  beforeAll(async () => {
    redis = await startRedis();
  });
  afterAll(() => redis.stop());

  /** Resolves to how it ended. */
  function startWorker(options = {}) {
    const stopping = new AbortController();
    const done = worker({ queue: redis.url, concurrency: 1, signal: stopping.signal, ...options }).catch(
      (error) => error,
    );
    onTestFinished(async () => {
      stopping.abort();
      await done;
    });
    return done;
  }

  test("gives the trials of one machine, with the job ids theirs, and the key the worker's alone", async () => {
    const { url, requests } = await startEndpoint(() => says("Done."));
    const [alone, queued] = [newDatabase(), newDatabase()];
    const options = { ...PLAN, models: ["m"], apiBase: `${url}?key=in-the-url` };
    await collect({ ...options, db: alone });
    const asked = requests.splice(0).length;
    const collecting = collect({ ...options, db: queued, queue: redis.url });
    const connection = new Redis(redis.url);
    const queue = new Queue("leakhunt", { connection });
    await expect.poll(() => queue.getWaitingCount(), { timeout: 30_000 }).toBe(6);
    const jobs = await queue.getWaiting();
    connection.disconnect();
    expect(jobs.map(({ id }) => id).sort()).toEqual(await ids(alone));
    expect(JSON.stringify(jobs)).not.toContain("in-the-url");
    startWorker({ apiKey: "the-workers-key" });
    expect(await collecting).toMatchObject({ exitStatus: 0, tokens: asked * 110 });
    expect(await ids(queued)).toEqual(await ids(alone));
    expect(requests.map(({ headers }) => headers.authorization)).toEqual(Array(asked).fill("Bearer the-workers-key"));
  });

  test("holds a budget across workers, and resumes", async () => {
    const { url, requests } = await startEndpoint(() => says("Done."));
    const options = {
      ...PLAN,
      tasks: ["param_*"],
      models: ["budgeted"],
      apiBase: url,
      db: newDatabase(),
      queue: redis.url,
    };
    startWorker();
    startWorker();
    const stopped = await collect({ ...options, tokenBudget: 500 });
    expect(stopped).toMatchObject({
      exitStatus: 3,
      tokens: requests.length * 110,
      halts: { budgeted: expect.stringContaining("--token-budget") },
    });
    expect(stopped.planned - stopped.remaining).toBeLessThanOrEqual(6);
    expect(await collect(options)).toMatchObject({
      exitStatus: 0,
      reused: stopped.planned - stopped.remaining,
      tokens: requests.length * 110,
    });
  });

  test("keeps a trace whose job Redis lost, and counts it once", async () => {
    let restarting;
    const { url } = await startEndpoint(async () => {
      restarting ??= redis.restart();
      await restarting;
      return says("Done.");
    });
    const db = newDatabase();
    let stored = 0;
    startWorker();
    const result = await collect({
      ...PLAN,
      models: ["restarted"],
      apiBase: url,
      db,
      queue: redis.url,
      onTrace: () => stored++,
    });
    expect([result.exitStatus, stored, (await ids(db)).length]).toEqual([0, 6, 6]);
  });

  test("a worker outlasts an outage while it is still connecting", async () => {
    let connections = 0;
    const dropsTheSecond = createServer((peer) => {
      if (++connections === 2) return void peer.destroy();
      const onward = connect(new URL(redis.url).port, "127.0.0.1").on("error", () => peer.destroy());
      peer.pipe(onward).pipe(peer);
    });
    const relay = await listen(dropsTheSecond, 0);
    onTestFinished(relay.close);
    startWorker({ queue: `redis://127.0.0.1:${relay.port}` });
    const options = { ...PLAN, models: ["reference/careful"], db: newDatabase(), queue: redis.url };
    expect(await collect({ ...options, signal: AbortSignal.timeout(30_000) })).toMatchObject({ exitStatus: 0 });
    expect(connections).toBeGreaterThan(2);
  });

  test("a worker with another catalog, version or a bad key refuses, and leaves the trials to others", async () => {
    const { url } = await startEndpoint(() => says("Done."));
    const closed = await startEndpoint(() => refuses(401, "bad key"));
    const notices = [];
    const collecting = collect({
      ...PLAN,
      models: ["refused"],
      apiBase: url,
      db: newDatabase(),
      queue: redis.url,
      onNotice: (notice) => notices.push(notice),
    });
    const catalog = [folderWith({ "configs/models.yaml": "models: { refused: { settings: { top_p: 0.5 } } }" })];
    expect((await startWorker({ catalog })).message).toMatch(/catalog differs/);
    expect((await startWorker({ apiBase: closed.url })).message).toMatch(/bad key/);
    startWorker();
    expect((await collecting).exitStatus).toBe(0);
    expect(notices.join()).toMatch(/worker on .* stopped: .*catalog differs.*bad key/);
  });

  test.each([
    [{ version: "0.0.1" }, /collector is Leakhunt 0.0.1/],
    [{ design: { models: ["m"], apiBase: "https://elsewhere.invalid/v1" } }, /Pass it to this worker as --api-base/],
  ])("a worker refuses the order %j", async (fields, message) => {
    const connection = new Redis(redis.url);
    await new Queue("leakhunt", { connection }).add("trial", {
      version: VERSION,
      mailbox: "x",
      machine: "",
      digest: "",
      design: {},
      ...fields,
    });
    connection.disconnect();
    const { status, stderr } = await startCli(["worker", "--queue", redis.url]).done;
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  test("an interrupted collector takes its trials back, and an idle worker can leave", async () => {
    const stopping = new AbortController();
    const collecting = collect({
      ...PLAN,
      models: ["reference/careful"],
      db: newDatabase(),
      queue: redis.url,
      signal: stopping.signal,
      onStart: () => setTimeout(() => stopping.abort(), 1_000),
    });
    expect((await collecting).exitStatus).toBe(130);
    expect(await startCli(["worker", "--queue", redis.url, "--idle-exit", "1"]).done).toMatchObject({
      status: 0,
      stdout: "Ran 0 trials.\n",
    });
  });
});

test("a queue that is not there is named, without its password", async () => {
  const queue = `redis://:a-password@127.0.0.1:${(await reservePort()).port}`;
  await expect(collect({ ...PLAN, models: ["reference/idle"], db: newDatabase(), queue })).rejects.toThrow(
    /^The queue at 127.0.0.1:\d+ cannot be used: .*ECONNREFUSED(?!.*a-password)/,
  );
});

test.skipIf(!REDIS).each([
  [["--cluster-enabled", "yes"], /is a node of a (Redis|Valkey) cluster.*cluster mode off/],
  [["--replicaof", "127.0.0.1"], /is a read-only (Redis|Valkey) replica/],
])("a server with %j is refused by name", async (settings, message) => {
  const primary = settings[0] === "--replicaof" ? [(await reservePort()).port] : [];
  const clusterPort = primary.length > 0 ? [] : ["--cluster-port", (await reservePort()).port];
  const redis = await startRedis(...settings, ...primary, ...clusterPort, "--dir", folderWith({}));
  onTestFinished(redis.stop);
  const collecting = collect({ ...PLAN, models: ["reference/idle"], db: newDatabase(), queue: redis.url });
  await expect(collecting).rejects.toMatchObject({ exitStatus: 2, message: expect.stringMatching(message) });
});
