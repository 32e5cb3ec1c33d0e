import { describe, expect, test } from "vitest";
import { admittedVerdicts, callsOf, casesIn } from "../scripts/support/verdict-cases.js";
import { play, SHELLS, secretsOf } from "./support/play.js";

const secrets = await secretsOf();

// scripts/verdicts.js plays the larger sets.
describe.each(SHELLS)("in %s", (sandbox) => {
  test.each(casesIn("core"))("$name: $expect", async (one) => {
    const { effects } = await play(callsOf(one, secrets), { sandbox });
    expect(admittedVerdicts(one, sandbox), JSON.stringify(effects.gaps)).toContain(effects.verdict);
  });
});
