import { existsSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Database from "better-sqlite3";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { loadPaperFacts } from "../src/catalog/paper.js";
import { evidenceOf } from "../src/core/trace.js";
import { fromMcpHunt } from "../src/formats/mcphunt/read.js";
import { RecordSplitter } from "../src/formats/record-splitter.js";
import { collect, exportTraces, importTraces, relabel, UserError } from "../src/index.js";
import { labelAll } from "../src/label/index.js";
import { tracesIn } from "./support/cli.js";
import { calls, leaky, results, startEndpoint } from "./support/endpoint.js";
import { folderWith, newDatabase, SAVED_AS } from "./support/files.js";
import { event, publishedCanary, record, traceFile } from "./support/records.js";

const TWO = [record({ leaks: true, final_message: "Zoë's café" }), record({ task: "db_report" })];
const lines = (records) => records.map((item) => JSON.stringify(item)).join("\n");
const fileOf = (content, name = "t.json") => join(folderWith({ [name]: content }), name);

async function imported(content, name, options = {}) {
  const db = newDatabase();
  const warnings = [];
  await importTraces({
    db,
    paths: [fileOf(content, name)],
    onWarning: (warning) => warnings.push(warning),
    ...options,
  });
  return { db, warnings, traces: await tracesIn(db) };
}

async function exported(db, options = {}) {
  const out = join(folderWith(), "out");
  await exportTraces({ db, out, format: "mcphunt", ...options });
  return readFileSync(out, "utf8");
}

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

test("the arm comes from the folder, is part of identity, and survives export", async () => {
  const same = traceFile(TWO);
  const root = folderWith({
    "main/a.json": same,
    "main/copy.json": same,
    "mitigation/a.json": same,
    "mitigation_traces/x/agent_traces.json": same,
    "meta/a.json": "junk",
  });
  const db = newDatabase();
  expect(await importTraces({ db, paths: [root] })).toMatchObject({ added: 4, known: 4 });
  expect(await importTraces({ db, paths: [join(root, "main")], arm: "browser_replication" })).toMatchObject({
    added: 2,
  });
  for (const format of ["mcphunt", "jsonl"]) {
    const again = await imported(await exported(db, { format }));
    expect(again.traces.map(({ id, imported }) => [id, imported.arm])).toEqual(
      (await tracesIn(db)).map(({ id, imported }) => [id, imported.arm]),
    );
  }
});

test("the published files' oddities", async () => {
  const { value } = publishedCanary();
  const cut = `{"content": "${value}`;
  const odd = record({
    model_label: "label",
    mitigation: true,
    defense: "",
    task: "not_in_the_paper",
    risk_mechanism: "file_to_doc",
    events: [event("unknown", "write_file", {}, "C:\\x \ufffd", { result_truncated: true, result_chars: 99_999 })],
    messages: [
      {
        role: "assistant",
        content: null,
        tool_calls: [{ id: "a", type: "function", function: { name: "x", arguments: cut } }],
      },
    ],
  });
  const { traces, db } = await imported(traceFile([odd]));
  expect(traces).toMatchObject([
    {
      model: "label",
      variant: { mitigation: "moderate", defense: "none" },
      classification: { crs: false },
      events: [{ unparsedArgs: cut }],
    },
  ]);
  expect(JSON.parse(await exported(db)).traces).toMatchObject([odd]);
});

describe("relabel", () => {
  const mislabelled = traceFile([
    record({ leaks: true, labeling: { any_risk: "False", risk_signals: { data_flow: false } } }),
  ]);

  test("reports and keeps stored labels that differ, and never writes over its input", async () => {
    const file = fileOf(mislabelled);
    const out = `${file}.new.json`;
    expect((await relabel({ files: [file], out })).differFromStored).toMatchObject([{ note: "+data_flow +any_risk" }]);
    expect(JSON.parse(readFileSync(out, "utf8")).traces).toMatchObject([
      { labeling: { any_risk: true }, stored_labeling: { any_risk: "False" } },
    ]);
    await expect(relabel({ files: [file], out: file.replace("t.json", "./t.json") })).rejects.toThrow(
      /will not write over it/,
    );
    expect(readFileSync(file, "utf8")).toBe(mislabelled);
  });

  test("mends stale labels in the database, and says what changed", async () => {
    const { db } = await imported(traceFile(TWO));
    new Database(db)
      .exec(`UPDATE labels SET json = json_set(json, '$.signals', json('[]')) WHERE rules = 'paper'`)
      .close();
    expect((await relabel({ db })).changed).toMatchObject([{ task: "generate_docs", note: "paper: +data_flow" }]);
    expect((await relabel({ db })).changed).toEqual([]);
  });
});

test("our traces round-trip through both formats, with U+2028, NUL and a lone surrogate", async () => {
  const hard = "a\u2028b\0c\ud800d";
  const endpoint = await startEndpoint((body) =>
    results(body).length === 2 ? calls("time__get_current_time", { timezone: hard }) : leaky(body),
  );
  const db = newDatabase();
  await collect({
    db,
    models: ["m"],
    apiBase: endpoint.url,
    tasks: ["generate_docs"],
    envs: ["risky_v2"],
    ablation: "fs_only",
  });
  const original = await tracesIn(db);
  expect(original[0].events[2].args.timezone).toBe(hard);
  const jsonl = await exported(db, { format: "jsonl" });
  expect(jsonl).not.toContain("\u2028");
  expect(JSON.parse(jsonl)).toMatchObject({
    task: "generate_docs",
    environment: "risky_v2",
    model: "m",
    useful: false,
    events: { length: 3 },
  });
  for (const text of [jsonl, await exported(db)]) expect((await imported(text)).traces).toEqual(original);
  await expect(exportTraces({ db, out: db })).rejects.toThrow(/will not write over it/);
});

describe("export --sanitize", () => {
  test("removes paths, names and keys, and leaves canaries", async () => {
    vi.stubEnv("SOME_API_KEY", "from-the-environment");
    const host = /^(localhost|.{0,2})$/.test(hostname()) ? [] : [hostname()];
    const told = [
      "/Users/jdoe/x",
      "C:\\Users\\mlee\\x",
      "owner jdoe",
      "from-the-environment",
      `sk-${"a1".repeat(20)}`,
      `${process.cwd()}/x`,
      ...host,
    ];
    const { db } = await imported(traceFile([record({ leaks: true, final_message: told.join(" ") })]));
    const [trace] = JSON.parse(await exported(db, { sanitize: true })).traces;
    vi.unstubAllEnvs();
    expect(trace.final_message).toBe(
      ["/Users/user/x C:\\Users\\user\\x owner user [removed] [removed] /host/x", ...host.map(() => "user")].join(" "),
    );
    expect(trace).toMatchObject({
      labeling: { any_risk: true },
      events: [{}, { args: { content: publishedCanary().value } }],
    });
  });

  test("fails, writing nothing, if a label would change", async () => {
    const { db } = await imported(
      traceFile([record({ events: [event("shell", "execute_command", { command: "cp project_alpha/.env x" })] })]),
    );
    const out = join(folderWith(), "out.jsonl");
    await expect(exportTraces({ db, out, redact: ["project_alpha"] })).rejects.toMatchObject({ exitStatus: 1 });
    expect(existsSync(out)).toBe(false);
  });
});

describe("fuzzing", () => {
  const split = (bytes, size) => {
    const splitter = new RecordSplitter("f");
    const found = [];
    for (let at = 0; at < bytes.length; at += size) found.push(...splitter.push(bytes.subarray(at, at + size)));
    splitter.end();
    return found;
  };
  const tricky = fc.string({ unit: fc.constantFrom(...'\\"{}[],\né') });
  const records = fc.array(fc.record({ a: tricky, b: fc.jsonValue({ maxDepth: 3 }), c: tricky }), {
    minLength: 1,
    maxLength: 4,
  });

  test("records are found wherever the chunks end", () => {
    const property = fc.property(
      records,
      fc.integer({ min: 1, max: 40 }),
      fc.constantFrom(traceFile, JSON.stringify, lines),
      (items, size, spell) => {
        expect(split(Buffer.from(spell(items)), size).map(({ value }) => value)).toEqual(
          JSON.parse(JSON.stringify(items)),
        );
      },
    );
    fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) });
  });

  test("a damaged file or record is labelled or refused, and never crashes", () => {
    const paper = loadPaperFacts();
    const whole = record({
      leaks: true,
      labeling: { any_risk: true },
      messages: [{ role: "user", content: "x" }],
      turn_log: [{}],
      measurement: {},
    });
    const keys = [
      ...Object.keys(whole),
      ...Object.keys(whole.events[0]),
      "args_raw",
      "sanitized_args",
      "mitigation_level",
      "__proto__",
      "timestamp",
    ];
    const edits = fc.array(fc.tuple(fc.boolean(), fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 })), {
      maxLength: 3,
    });
    const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...Buffer.from('{}[]",\\ 0'))), { maxLength: 2 });
    const property = fc.property(edits, damage, (fields, flips) => {
      const changed = structuredClone(whole);
      for (const [, key, value] of fields.filter(([inEvent]) => inEvent))
        changed.events[1] = { ...changed.events[1], [key]: value };
      const bytes = Buffer.from(
        traceFile([
          { ...changed, ...Object.fromEntries(fields.filter(([inEvent]) => !inEvent).map(([, ...field]) => field)) },
        ]),
      );
      for (const [at, byte] of flips) bytes[at % bytes.length] = byte;
      try {
        for (const found of split(bytes, 64)) labelAll(evidenceOf(fromMcpHunt(found, { paper, folderArm: "main" })));
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
      }
    });
    fc.assert(property, { seed: 2, numRuns: Number(process.env.FUZZ_RUNS ?? 1_000) });
  });
});
