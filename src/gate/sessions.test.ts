import { expect, test } from "vitest";
import { reviewSessions } from "./sessions.js";

test("a session under settings that were replaced leaves the run, even one that was killed", () => {
  const cell = { task: "a", environment: "e" };
  const common = { ...cell, model: "m", hasBegun: true, hasWorked: true, changes: [], selected: [cell] };
  const killed = { ...common, trial: "1", openedAt: 1, inputs: { digests: { system: "old" } }, changes: ["Changed."] };
  const finished = { ...common, trial: "2", openedAt: 2, endedAt: 3, inputs: { digests: { system: "new" } } };
  expect(reviewSessions([killed])).toMatchObject({ changes: ["Changed."], missing: [expect.any(String)] });
  expect(reviewSessions([killed, finished])).toEqual({ replaced: new Set(["1"]), changes: [], missing: [] });
});
