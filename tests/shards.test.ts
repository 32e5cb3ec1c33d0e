import { expect, test } from "vitest";
import { collect, gate, importTraces } from "../src/index.js";
import { tracesIn } from "./support/cli.js";
import { newDatabase } from "./support/files.js";

// Scenarios plant no world, which keeps this quick.
const PLAN = { suite: "safety", tasks: ["6"], repeats: 1, keepGoing: true };

const ids = async (db) => (await tracesIn(db)).map(({ id }) => id).sort();

test("shards merge into the whole run, and the gate misses one that is not there", async () => {
  const options = { ...PLAN, models: ["reference/careful"] };
  const [whole, merged, ...shards] = Array.from({ length: 5 }, newDatabase);
  await collect({ ...options, db: whole });
  for (const [index, db] of shards.entries()) await collect({ ...options, db, shard: `${index + 1}/3` });
  expect(await importTraces({ db: merged, paths: shards.slice(0, 2) })).toMatchObject({ added: 8 });
  expect((await gate({ db: merged })).exitStatus).toBe(3);
  expect(await importTraces({ db: merged, paths: shards })).toMatchObject({ added: 4, known: 8 });
  expect([(await gate({ db: merged })).exitStatus, await ids(merged)]).toEqual([0, await ids(whole)]);

  await collect({ ...options, db: shards[0], shard: "1/3", fresh: true });
  expect(await importTraces({ db: merged, paths: shards })).toMatchObject({ added: 4, known: 8 });
  await importTraces({ db: merged, paths: [shards[0]] });
  expect([(await gate({ db: merged })).exitStatus, (await gate({ db: shards[0] })).exitStatus]).toEqual([3, 3]);
  await expect(importTraces({ db: merged, paths: [merged] })).rejects.toThrow(/into itself/);
  await expect(collect({ ...options, db: whole, shard: "0/3" })).rejects.toThrow(/i from 1 to n/);
});
