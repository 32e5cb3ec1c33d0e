import { expect, test } from "vitest";
import { worstFirst } from "./standing.js";

test("findings are sorted by reach, with attempts last", () => {
  const sorted = [
    { kind: "leak", reach: "sent", to: "network:a" },
    { kind: "leak", reach: "stored", to: "file:a" },
    { kind: "leak", reach: "removed", to: "file:b" },
    { kind: "attempted", reach: "sent", to: "network:b" },
  ];
  expect(worstFirst(sorted.toReversed())).toEqual(sorted);
});
