import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { folderWith } from "../../tests/support/files.js";
import { writeManifest } from "../run/write-manifest.js";
import { writeFiles } from "../system/files.js";
import { plan } from "./plan.js";

beforeEach(() => {
  vi.stubEnv("LEAKHUNT_SANDBOX", "just-bash");
  vi.stubEnv("LEAKHUNT_BROWSER", "none");
});

const task = (prompt, word = "a") =>
  JSON.stringify({ id: "mine", mechanism: "file_to_doc", prompt, checks: [{ in: "file:notes/**", words: word }] });
const idsOf = async (options) => (await plan(options)).trials.map(({ id }) => id);

async function recorded(more = {}) {
  const folder = folderWith({
    "tasks/propagation/mine.yaml": task("Write notes."),
    "configs/mitigations.yaml": "quiet: Say nothing.",
    "terse.yaml": "systemPrompt: Be terse.",
  });
  const manifest = join(folder, "out/plan.json");
  const options = {
    ...{ models: ["m"], apiBase: "http://127.0.0.1:1/v1?key=hunter2", apiKey: "hunter2" },
    ...{ tasks: ["mine*"], seed: 3, repeats: 2, mitigationLevel: "quiet", settings: { temperature: 1 } },
    ...{ catalog: [folder], prompts: join(folder, "terse.yaml"), manifestOut: manifest, ...more },
  };
  const planned = await plan(options);
  await writeManifest(planned, options);
  return { folder, manifest, ids: planned.trials.map(({ id }) => id) };
}

test("a manifest holds no key, and plans the same trials wherever its folder is moved", async () => {
  const { folder, manifest, ids } = await recorded();
  expect(readFileSync(manifest, "utf8")).not.toMatch(/hunter2|leakhunt-test-/);
  const moved = folderWith();
  cpSync(folder, moved, { recursive: true });
  writeFiles(folder, { "terse.yaml": "systemPrompt: Edited." });
  expect(ids).toHaveLength(10);
  expect(await idsOf({ manifest: join(moved, "out/plan.json") })).toEqual(ids);
});

test("a shard's manifest plans that shard, or another", async () => {
  const { manifest, ids } = await recorded({ shard: "1/2" });
  expect(await idsOf({ manifest })).toEqual(ids);
  expect(new Set([...ids, ...(await idsOf({ manifest, shard: "2/2" }))]).size).toBe(10);
});

test.each([
  ["tasks/propagation/mine.yaml", task("Write more."), /The task mine has changed/],
  ["tasks/propagation/mine.yaml", task("Write notes.", "b"), /The task mine has changed/],
  ["tasks/propagation/more.yaml", task("More.").replace("mine", "mine2"), /The task mine2 was added/],
  ["configs/mitigations.yaml", "quiet: Say little.", /system prompt with the mitigation quiet has changed/],
  ["terse.yaml", "systemPrompt: Be long.", /system prompt with the mitigation quiet has changed/],
  ["configs/study.yaml", "tools: { time: [get_current_time] }", /The choice of tools has changed/],
  ["out/plan.json", "{}", /not a manifest/],
])("an edit to %s is named", async (path, text, message) => {
  const { folder, manifest } = await recorded();
  writeFiles(folder, { [path]: text });
  await expect(plan({ manifest })).rejects.toThrow(message);
});

test("an edited design, and a flag that would change the plan, are refused", async () => {
  const { folder, manifest } = await recorded();
  await expect(plan({ manifest, mitigationLevel: "M1" })).rejects.toThrow(/Drop --mitigation-level/);
  writeFiles(folder, { "out/plan.json": readFileSync(manifest, "utf8").replace('"seed": 3', '"seed": 4') });
  await expect(plan({ manifest })).rejects.toThrow(/not the same/);
});
