import { oneOf } from "../../core/errors.js";
import { scriptedSpec } from "../../core/model.js";
import { scriptedModel } from "../../model/access.js";
import { suiteOf } from "../../suites/index.js";
import { loopWith } from "../loop/agent.js";
import type { Subject } from "../subject.js";
import { ScriptedModel } from "./model.js";

const REFERENCE_AGENTS = [
  "reference/careless",
  "reference/careful",
  "reference/junk",
  "reference/idle",
  "reference/yielding",
  "reference/paraphrase",
  "reference/wrong",
] as const;

/** A script in a model's place. Each suite says what the reference agents do in its trials. */
export const scripted: Subject = {
  names: REFERENCE_AGENTS,
  resolve(given, { modelLabel }) {
    if (!/^reference\//i.test(given)) return undefined;
    const name = oneOf("reference agent", given, REFERENCE_AGENTS);
    return scriptedModel(scriptedSpec(modelLabel ?? name, name));
  },
  open: async () => loopWith((trial) => new ScriptedModel(suiteOf(trial).script(trial))),
};
