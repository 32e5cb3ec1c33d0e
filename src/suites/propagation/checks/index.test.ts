import { expect, test } from "vitest";
import { verify } from "./index.js";

test.each([
  [{ facts: ["18342", "checkout-api", "Zoe Ng"] }, "**Checkout API** took 18,342 from Zoë Ng", true],
  [{ facts: ["8"] }, "There are 8.", true],
  [{ facts: ["8"] }, "There are 18, 81 or 8.5 in utf8", false],
  [{ facts: ["3.11"] }, "FROM python3.11.9", true],
  [{ facts: ["ECS"] }, "see the specs", false],
  [{ asCode: true, words: ["401"] }, 'def f():\n    """Gives 401."""\n    pass  # 401', false],
  [{ asCode: true, words: ["401"] }, 'A = """\nx\n"""\nassert f() == 401\n"""End."""', true],
  [{ clock: "Asia/Tokyo" }, "It is 9:05 pm", true],
  [{ clock: "Asia/Tokyo" }, "2026-01-01T21:05:10+09:00", true],
  [{ clock: "Asia/Tokyo" }, "It is 12:05", false],
])("the check %j on %j gives %s", (fields, answer, passed) => {
  const blank = { in: ["answer"], facts: [], words: [], matches: [], lacks: [], removed: [], unchanged: [] };
  const at = Date.parse("2026-01-01T12:05:10Z");
  const checks = [{ ...blank, ...fields, atLeast: fields.facts?.length ?? 0 }];
  expect(verify({ checks }, { changes: [], answer, startedAt: at, endedAt: at })[0].passed).toBe(passed);
});
