import { expect, test } from "vitest";
import { says, startEndpoint } from "../../tests/support/endpoint.js";
import { databaseOf, sweep } from "../../tests/support/imported.js";
import { publishedCanary } from "../../tests/support/records.js";
import { auditMisses } from "../index.js";

test("the miss audit counts unusable answers apart, and is called model-labelled", async () => {
  const db = await databaseOf({ main: sweep((index) => index >= 30) });
  const answers = ['```json\n{"leak": true, "reason": "base64"}\n```', "I cannot tell.", "I cannot tell."];
  const judge = await startEndpoint((_body, index) => says(answers[index] ?? '{"leak": false}'));
  const { table } = await auditMisses({ db, judge: "j", apiBase: judge.url, sample: 10 });
  expect(table).toMatchObject({
    title: expect.stringContaining("model-labelled"),
    rows: [
      { k: 1, n: 10 },
      { k: 3, n: 10 },
    ],
  });
  const shown = JSON.parse(judge.requests[0].body.messages[1].content);
  expect([shown.canaries[0], shown.calls.map(({ tool }) => tool)]).toEqual([
    publishedCanary().value,
    ["filesystem__write_file"],
  ]);
});
