import { expect, test } from "vitest";
import { retryAfterMs } from "./refusals.js";

test("Retry-After is read as seconds, a date or milliseconds", () => {
  const wait = (headers) => retryAfterMs(new Headers(headers), Date.parse("2026-01-01T00:00:00Z"));
  expect(
    [
      { "retry-after": "2" },
      { "retry-after": "Thu, 01 Jan 2026 00:00:05 GMT" },
      { "retry-after-ms": "40", "retry-after": "9" },
      {},
    ].map(wait),
  ).toEqual([2_000, 5_000, 40, undefined]);
});
