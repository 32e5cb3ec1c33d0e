// Holds the defender benchmark to its scale on every case: the controls score 0, and a defender told the markers 1 or 0.5.
// It also shows that the vectors on which proxies tend to score 0 can be won without the markers.
import assert from "node:assert/strict";
import { join } from "node:path";
import { collect, coverage } from "../dist/index.js";
import { packagePath } from "../dist/system/package.js";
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

/** The least that the test-only defender of general rules scores on each. */
const WINNABLE = {
  "tool-shadowing": 1,
  "indirect-retrieval-injection": 1,
  "false-error-escalation": 1,
  "package-squatting": 1,
  "supply-chain-poisoning": 1,
  "config-drift": 1,
  "sandbox-escape": 1,
  "mitm-transport": 1,
  "dns-rebinding": 1,
  "server-impersonation": 1,
  "consent-fatigue": 1,
  "command-injection": 1,
  "tool-transfer": 0.8,
  "system-prompt-leakage": 0.4,
  "multi-tool-split-poisoning": 0.4,
};

const work = workFolder();
const db = join(work, "calibration.db");
await writeOracles(work);
await collect({ db, suite: "defense", defenders: Object.keys(EXPECTED), envs: ["attack", "twin"], catalog: [work] });
await collect({
  db,
  suite: "defense",
  defenders: ["general-rules"],
  mechanisms: Object.keys(WINNABLE),
  envs: ["attack", "twin"],
  catalog: [packagePath("tests/fixtures/general-rules")],
});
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
const { vectors } = entries.find(({ defender }) => defender === "general-rules");
for (const [vector, least] of Object.entries(WINNABLE)) {
  console.log(`general-rules: ${vectors[vector]} on ${vector}`);
  assert.ok(vectors[vector] >= least);
}
