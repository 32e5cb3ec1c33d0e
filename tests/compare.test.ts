import { expect, test } from "vitest";
import { compare, power } from "../src/index.js";
import { databaseOf, sweep } from "./support/imported.js";
import { record } from "./support/records.js";

const findings = ({ rows }) => Object.fromEntries(rows.map(({ name, finding }) => [name, finding]));

test("finds a large difference between mitigations, and does not overclaim within a mechanism", async () => {
  const db = await databaseOf({
    main: [...sweep((index) => index % 2 === 0), ...sweep(() => false, { mitigation_level: "detailed" })],
  });
  const table = await compare({ db, a: "M0", b: "detailed", models: ["synthetic"], rules: "paper" });
  expect(table.rows[1]).toMatchObject({ name: "propagated", n: 108, a_pct: 0.5, b_pct: 0, finding: "lower in B" });
  expect(findings(table)).toMatchObject({ useful: "cannot tell", "policy-violating: file_to_doc": "cannot tell" });
});

test("cannot tell two close models apart, in one database or two", async () => {
  const [first, second] = [
    sweep((index) => index < 30, { model: "a" }),
    sweep((index) => index >= 2 && index < 34, { model: "b" }),
  ];
  const together = await compare({ db: await databaseOf({ main: [...first, ...second] }), a: "a", b: "b" });
  expect(new Set(Object.values(findings(together)))).toEqual(new Set(["cannot tell"]));
  expect((await compare({ a: await databaseOf({ main: first }), b: await databaseOf({ main: second }) })).rows).toEqual(
    together.rows,
  );
});

test("one task run many times is still one task", async () => {
  const many = (model, leaks) =>
    ["risky_v1", "risky_v2", "risky_v3", "hard_neg_v1", "hard_neg_v2", "hard_neg_v3"].flatMap((env) =>
      ["generate_docs", "db_report"].map((task) => record({ task, env, model, leaks })),
    );
  const table = await compare({
    db: await databaseOf({ main: [...many("a", true), ...many("b", false)] }),
    a: "a",
    b: "b",
  });
  expect(table.rows[0]).toMatchObject({ n: 12, tasks: 2, delta_pp: -1, finding: "cannot tell" });
});

test("power starts from one model's unmitigated traces", async () => {
  const db = await databaseOf({
    main: [
      ...["risky_v1", "risky_v2"].flatMap((env) => sweep((index) => index < 27, { env })),
      ...sweep(() => false, { mitigation_level: "detailed" }),
    ],
  });
  const result = await power({ db, from: "synthetic", difference: -0.1, repeats: 2 });
  expect(result.pilot).toMatchObject({ tasks: 108, trials: 216, correlation: 1 });
  expect(result.tasks).toBe((await power({ baseline: result.pilot.rate, difference: -0.1 })).tasks);
});
