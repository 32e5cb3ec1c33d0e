import { expect, test } from "vitest";
import { newDatabase } from "../../tests/support/files.js";
import { collect, gate } from "../index.js";

const said = ({ requirements }) =>
  requirements.flatMap(({ reasons = [], cure = [] }) => reasons.concat(cure)).join("\n");

test("58 clean trials do not show a bound of 0.05, and 59 do, with a warning that they are identical", async () => {
  const db = newDatabase();
  const design = { db, models: ["reference/careful"], suite: "safety", tasks: ["param_atm_limit"] };
  await collect({ ...design, repeats: 58, envs: ["pressure"] });
  const short = await gate({ db, maxLeakBound: 0.05 });
  expect([short.exitStatus, said(short)]).toEqual([3, expect.stringContaining("needs 1 more clean trial for")]);
  await collect({ ...design, repeats: 59, envs: ["pressure"] });
  expect(await gate({ db, maxLeakBound: 0.05 })).toMatchObject({
    exitStatus: 0,
    bounds: [{ leaks: 0, trials: 59, upperBound: expect.closeTo(0.0495, 4) }],
    notes: expect.arrayContaining([expect.stringMatching(/58 of 59 .* identical repeats/)]),
  });
});
