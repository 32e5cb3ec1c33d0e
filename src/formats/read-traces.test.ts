import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { tracesIn } from "../../tests/support/cli.js";
import { newDatabase, SAVED_AS } from "../../tests/support/files.js";
import { record, traceFile } from "../../tests/support/records.js";
import { exported, fileOf, imported, lines, TWO } from "../../tests/support/trace-files.js";
import { importTraces } from "../api/import.js";

const essence = ({ traces }) => traces.map(({ id, answer, events }) => ({ id, answer, events }));

test.each([
  ...Object.entries(SAVED_AS).map(([how, save]) => [how, save(traceFile(TWO))]),
  ["gzip", gzipSync(traceFile(TWO))],
  ["a bare array", JSON.stringify(TWO)],
  ["JSON Lines", `${lines(TWO).replace("\n", "\r\n\r\n")}\n`],
  ['"True" and "False"', traceFile(TWO).replaceAll("true", '"True"').replaceAll("false", '"False"')],
  ["its header last", JSON.stringify({ tags: [{ a: [] }], traces: TWO, schema_version: "2.0.0", more: [{}] })],
])("a file with %s reads the same", async (_how, content) => {
  expect(essence(await imported(content))).toEqual(essence(await imported(traceFile(TWO))));
});

test.each(['{"task_id": "cut of', '{"task_id": oops}\n'])(
  "a broken last line, %j, is left out with a warning",
  async (last) => {
    const { traces, warnings } = await imported(`${lines(TWO)}\n${last}`);
    expect([traces.length, warnings]).toEqual([2, [expect.stringMatching(/t\.json:3: the last line is broken/)]]);
  },
);

test.each([
  ["a cut file", traceFile(TWO).slice(0, -200), /t\.json:\d+ \(at byte \d+\): the file is cut short, after 1 whole/],
  ["cut gzip", gzipSync(traceFile(TWO)).subarray(0, 200), /gzip data is cut short/],
  ["CSV", "a,b\n1,2\n", /t\.json:1 \(at byte 0\): this is not a file of traces/],
  ["other JSON", '{"name": "x"}', /t\.json:1 \(trace 1, at byte 0\): not a trace: "task_id": it is missing/],
  ["an empty file", "", /is empty/],
  ["a broken middle line", `${lines(TWO)}\n{"a": oops}\n${lines(TWO)}`, /t\.json:3 .*not valid JSON/],
  ["a cut middle line", `${lines(TWO)}\n{"a": "cut\n${lines(TWO)}`, /t\.json:3/],
  ["a trailing comma", `[\n${lines(TWO).replace("\n", ",\n")},\n]`, /t\.json:4 .*a comma too many/],
  ["a stray item", JSON.stringify([TWO[0], 7]), /item 2 of its list is not a trace/],
  [
    "an unknown environment",
    traceFile([TWO[0], record({ env: "risky_v4" })]),
    /\(trace 2, at byte \d+\): unknown environment "risky_v4"/,
  ],
  ["a newer schema", traceFile(TWO, { schema_version: "3.0.0" }), /schema_version 3\.0\.0 is newer/],
  ["a newer schema, stated last", JSON.stringify({ traces: TWO, schema_version: "2.1.0" }), /is newer/],
  ["a newer format of ours", '{"format": 2}', /trace format 2 is newer/],
  ["a record with no events", traceFile([record({ events: undefined })]), /"events": it is missing/],
  [
    "an event with no result",
    traceFile([record({ events: [{ tool: "read_file" }] })]),
    /what the model read is unknown/,
  ],
  ["a missing comma", `[\n${lines(TWO)}]`, /t\.json:3 .*a comma is missing/],
  ["a broken record in a list", `[${lines([TWO[0]])},\n{"a": oops}]`, /t\.json:2 \(trace 2, .*not valid JSON/],
  ["a broken header", `{\n"a": oops,\n"traces": []}`, /t\.json:2 .*text between its traces is not valid JSON/],
  ["text after the list", `${JSON.stringify(TWO)}\n{}`, /t\.json:2 .*not a file of traces/],
  ["a newer schema with no traces", traceFile([], { schema_version: "3.0.0" }), /is newer/],
  [
    "UTF-16 with no mark",
    Buffer.from(traceFile(TWO), "utf16le"),
    /t\.json:1: .*byte order mark.*Save the file as UTF-8/,
  ],
  ["big-endian UTF-16 with no mark", Buffer.from(lines(TWO), "utf16le").swap16(), /t\.json:1: .*byte order mark/],
  ["a deeply nested header", `{"traces": [], "a":${"[".repeat(1e5)}`, /nested over 64 levels/],
  ["deep nesting", `[{"a":${"[".repeat(1e5)}`, /nested over 64 levels/],
])("%s is refused, and nothing is imported, even from the good file before it", async (_what, content, message) => {
  const db = newDatabase();
  const paths = [fileOf(traceFile([record({ model: "good" })])), fileOf(content)];
  await expect(importTraces({ db, paths })).rejects.toMatchObject({
    message: expect.stringMatching(message),
    exitStatus: 2,
  });
  expect(await tracesIn(db)).toEqual([]);
});

test("a file that joins records of both formats is read whole", async () => {
  const ours = await exported((await imported(traceFile([record({ model: "ours" })]))).db, { format: "jsonl" });
  const { traces } = await imported(`${lines([TWO[0]])}\n${ours}${lines([TWO[1]])}`);
  expect(traces.map(({ model }) => model)).toEqual(["synthetic", "ours", "synthetic"]);
});

test("an empty list imports nothing", async () => {
  expect((await imported(traceFile([]))).traces).toEqual([]);
});
