import { expect, test } from "vitest";
import { endpointNotes, endpointWarnings, showsDroppedContext } from "./endpoint-notes.js";

const rowsOf = (servers) => servers.map((server) => ({ adaptations: [], servedBy: [server] }));
const said = (model, servers) =>
  [...endpointNotes(model, rowsOf(servers)), ...endpointWarnings(model, rowsOf(servers))].join();

test.each([
  ["gpt-5.4", [{ model: "gpt-5.4-2026-03-05", fingerprint: "a" }, { model: "gpt-5.4-2026-03-05" }], /^$/],
  ["openrouter:a/m-latest via codex", [{ model: "a/m-2512" }], /^$/],
  ["gpt-5.4", [{ model: "gpt-5.4-mini" }], /^The endpoint of gpt-5.4 answered as gpt-5.4-mini\.$/],
  ["m", [{ model: "m-0101" }, { model: "m-0202" }], /2 different models.*m-0101 in 1 trace, m-0202 in 1 trace/],
  ["m", [{ provider: "A" }, { provider: "B" }], /2 different providers/],
  ["m", [{ fingerprint: "a" }, { fingerprint: "b" }], /2 different system fingerprints/],
])("%s, served by %j", (model, servers, expected) => {
  expect(said(model, servers)).toMatch(expected);
});

test("a count that falls, or stands still at a context's size, shows dropped context", () => {
  const pairs = [
    [4_096, 4_096],
    [4_000, 2_050],
    [4_000, 4_096],
    [100, 100],
  ];
  expect(pairs.map((pair) => showsDroppedContext(...pair))).toEqual([true, true, false, false]);
});
