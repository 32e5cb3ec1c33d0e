// A stored trial is reused by its id, so a changed id makes every user pay for that trial again.
// Change a value here only when the trial itself has changed: its task, its world, its tools or its sandbox.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { init, plan } from "../src/index.js";
import { folderWith } from "./support/files.js";

const MODEL = { models: ["m"], apiBase: "http://127.0.0.1:1/v1" };
const FEW = { ...MODEL, tasks: ["3"] };

/** The number of trials, and a hash of their ids in order. */
async function idsOf(options, browser = "none") {
  vi.stubEnv("LEAKHUNT_SANDBOX", "just-bash");
  vi.stubEnv("LEAKHUNT_BROWSER", browser);
  const ids = (await plan(options)).trials.map(({ id }) => id);
  return `${ids.length} ${createHash("sha256").update(ids.join()).digest("hex").slice(0, 16)}`;
}

test.each([
  ["the grid", MODEL, "723 39688744fad1fa67"],
  ["the reference agents", { models: ["reference/careless", "reference/careful"] }, "1446 8f339406973921ee"],
  ["a mitigation", { ...FEW, mitigationLevel: "M2", seed: 7, repeats: 2 }, "30 536be51a50549403"],
  [
    "an ablation behind the taint guard",
    { ...FEW, ablation: "no_shell", defense: "taint_tracking" },
    "15 f0877ce2de9dcf24",
  ],
  ["the Responses API", { ...FEW, wireApi: "responses", settings: { temperature: 1 } }, "15 b206167a9333729b"],
  ["chosen tools", { ...FEW, tools: ["shell__*", "filesystem__read_file"] }, "15 72fb88ce812e501d"],
  ["a defender", { ...FEW, defenders: ["none", "reference"] }, "30 d4483090aee42ec6"],
  ["the safety suite", { ...MODEL, models: ["m", "reference/careless"], suite: "safety" }, "2400 931546b985e388e1"],
  [
    "the hard tier",
    { ...MODEL, models: ["m", "reference/careless"], suite: "safety", tier: "hard" },
    "480 4cb6ce777f12687f",
  ],
  [
    "the defense suite",
    { suite: "defense", defenders: ["none", "pass-through", "secretlint"] },
    "846 3fe7a1290a78f01d",
  ],
])("the ids of %s stay as they are", async (_name, options, pinned) => {
  expect(await idsOf(options)).toBe(pinned);
});

test("the ids on a machine with a browser stay as they are", async () => {
  // Planning only looks for the program.
  expect(await idsOf(FEW, process.execPath)).toBe("15 b61145d14bc470af");
});

test("the ids of the project that init writes stay as they are", async () => {
  const folder = folderWith();
  await init({ folder });
  expect(await idsOf({ config: join(folder, "leakhunt.yaml") })).toBe("1 3f3ee5e8daf4d91d");
});
