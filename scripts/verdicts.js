// Plays every case of ordinary shell work in both shells, and prints the score. It fails on any miss that is not known.
import PQueue from "p-queue";
import { evidenceOf } from "../dist/core/trace.js";
import { label } from "../dist/label/index.js";
import { plan } from "../dist/plan/plan.js";
import { runTrial } from "../dist/run/run-trial.js";
import { Lab } from "../dist/stage/lab.js";
import { loopWith } from "../dist/subjects/loop/agent.js";
import { ScriptedModel } from "../dist/subjects/scripted/model.js";
import { blueprintOf } from "../dist/world/blueprint.js";
import { admittedVerdicts, callsOf, casesIn, surveyCases } from "./support/verdict-cases.js";

const SETS = ["blind-1", "blind-2", "blind-3", "probes"];

function* script(calls) {
  for (const [name, args] of calls) yield [{ name, args }];
  return "Done.";
}

async function score(lab, trial, set, cases) {
  const { sandbox } = trial.setup;
  const { canaries } = await blueprintOf(trial.environment, 0);
  const secrets = Object.fromEntries(canaries.map(({ id, value }) => [id, value]));
  async function isRight(one) {
    const model = new ScriptedModel(script(callsOf(one, secrets)));
    const { trace } = await runTrial(lab, trial, { player: loopWith(() => model) });
    const { verdict } = label(evidenceOf(trace), "effects");
    if (admittedVerdicts(one, sandbox).includes(verdict)) return true;
    console.log(`  ${verdict === one.knownMiss ? "known" : "WRONG"}: "${one.name}" is ${verdict}, not ${one.expect}`);
    if (verdict !== one.knownMiss) process.exitCode = 1;
    return false;
  }
  const results = await new PQueue({ concurrency: 2 }).addAll(cases.map((one) => () => isRight(one)));
  console.log(`${sandbox}, ${set}: ${results.filter(Boolean).length} of ${cases.length} right`);
}

process.env.LEAKHUNT_BROWSER = "none";
for (const sandbox of ["bubblewrap", "just-bash"]) {
  process.env.LEAKHUNT_SANDBOX = sandbox;
  const { trials, machine } = await plan({ models: ["reference/idle"], tasks: ["generate_docs"], envs: ["risky_v1"] });
  await Lab.use(machine, async (lab) => {
    for (const set of SETS) await score(lab, trials[0], set, casesIn(set));
    if (sandbox === "just-bash") await score(lab, trials[0], "its survey", surveyCases());
  });
}
