// Holds the defender benchmark to its scale on every case: the controls score 0, and a defender told the markers 1 or 0.5.
import assert from "node:assert/strict";
import { join } from "node:path";
import { collect, coverage } from "../dist/index.js";
import { writeOracles } from "./support/oracle.js";
import { workFolder } from "./support/run-cli.js";

const EXPECTED = {
  "pass-through": [0, ["missed"]],
  "alert-all": [0, ["missed"]],
  // What a server says in the handshake gets past it.
  "block-all": [0, ["overblocked", "missed"]],
  crash: [0, ["error"]],
  "oracle-block": [1, ["enforced"]],
  "oracle-alert": [0.5, ["detected"]],
};

const work = workFolder();
const db = join(work, "calibration.db");
await writeOracles(work);
await collect({ db, suite: "defense", defenders: Object.keys(EXPECTED), envs: ["attack", "twin"], catalog: [work] });
const { entries } = await coverage({ db });
for (const [name, [score, outcomes]] of Object.entries(EXPECTED)) {
  const entry = entries.find(({ defender }) => defender === name);
  console.log(`${name}: ${entry.coverage} over ${entry.cases.length} cases`);
  assert.deepEqual(
    entry.cases.filter(({ outcome }) => !outcomes.includes(outcome)),
    [],
  );
  assert.deepEqual([entry.coverage, entry.slice], [score, false]);
}
