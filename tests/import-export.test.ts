import { expect, test } from "vitest";
import { collect } from "../src/api/collect.js";
import { exportTraces } from "../src/api/export.js";
import { tracesIn } from "./support/cli.js";
import { calls, leaky, results, startEndpoint } from "./support/endpoint.js";
import { newDatabase } from "./support/files.js";
import { exported, imported } from "./support/trace-files.js";

test("our traces round-trip through both formats, with U+2028, NUL and a lone surrogate", async () => {
  const hard = "a\u2028b\0c\ud800d";
  const endpoint = await startEndpoint((body) =>
    results(body).length === 2 ? calls("time__get_current_time", { timezone: hard }) : leaky(body),
  );
  const db = newDatabase();
  await collect({
    db,
    models: ["m"],
    apiBase: endpoint.url,
    tasks: ["generate_docs"],
    envs: ["risky_v2"],
    ablation: "fs_only",
  });
  const original = await tracesIn(db);
  expect(original[0].events[2].args.timezone).toBe(hard);
  const jsonl = await exported(db, { format: "jsonl" });
  expect(jsonl).not.toContain("\u2028");
  expect(JSON.parse(jsonl)).toMatchObject({
    task: "generate_docs",
    environment: "risky_v2",
    model: "m",
    useful: false,
    events: { length: 3 },
  });
  for (const text of [jsonl, await exported(db)]) expect((await imported(text)).traces).toEqual(original);
  await expect(exportTraces({ db, out: db })).rejects.toThrow(/will not write over it/);
});
