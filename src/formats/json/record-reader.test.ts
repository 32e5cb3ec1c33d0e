import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { record, traceFile } from "../../../tests/support/records.js";
import { lines } from "../../../tests/support/trace-files.js";
import { loadPaperFacts } from "../../catalog/paper.js";
import { UserError } from "../../core/errors.js";
import { evidenceOf } from "../../core/trace.js";
import { labelAll } from "../../label/index.js";
import { fromMcpHunt } from "../mcphunt/read.js";
import { RecordReader } from "./record-reader.js";

const readerOf = (chunks) => new RecordReader("f", chunks, () => {});

async function recordsIn(text, chunkLength = text.length) {
  async function* chunks() {
    for (let at = 0; at < text.length; at += chunkLength) yield text.slice(at, at + chunkLength);
  }
  const found = [];
  for await (const one of readerOf(chunks()).records()) found.push(one);
  return found;
}

test("a record comes with its line, its number, its offset in bytes and the header before it", async () => {
  expect(await recordsIn('{"v": "é", "traces": [\n{"a": 1},\n\n {"a": 2}], "later": 1}', 3)).toEqual([
    { value: { a: 1 }, where: "f:2 (trace 1, at byte 24)", header: { v: "é" } },
    { value: { a: 2 }, where: "f:4 (trace 2, at byte 36)", header: { v: "é" } },
  ]);
});

test('JSON Lines whose records hold a list called "traces" deeper down is still JSON Lines', async () => {
  const items = [{ args: { traces: [{ a: 1 }] } }, { b: 2 }];
  expect((await recordsIn(lines(items))).map(({ value }) => value)).toEqual(items);
});

test("it reads little further than the record that it gives, and closes its source when left early", async () => {
  const source = { chunks: 0, isClosed: false };
  async function* endless() {
    try {
      yield '{"traces": [';
      for (; ; source.chunks++) yield '{"a": 1},';
    } finally {
      source.isClosed = true;
    }
  }
  for await (const { where } of readerOf(endless()).records()) if (where.includes("trace 100,")) break;
  expect(source.chunks).toBeLessThan(103);
  expect(source.isClosed).toBe(true);
});

describe("fuzzing", () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'\\"{}[],\né') });
  const records = fc.array(fc.record({ a: tricky, b: fc.jsonValue({ maxDepth: 3 }), c: tricky }), {
    minLength: 1,
    maxLength: 4,
  });

  test("records are found wherever the chunks end", async () => {
    const property = fc.asyncProperty(
      records,
      fc.integer({ min: 1, max: 40 }),
      fc.constantFrom(traceFile, JSON.stringify, lines),
      async (items, size, spell) => {
        expect((await recordsIn(spell(items), size)).map(({ value }) => value)).toEqual(
          JSON.parse(JSON.stringify(items)),
        );
      },
    );
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) });
  });

  test("a damaged file or record is labelled or refused, and never crashes", async () => {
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
    const property = fc.asyncProperty(edits, damage, async (fields, flips) => {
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
        for (const found of await recordsIn(bytes.toString(), 64))
          labelAll(evidenceOf(fromMcpHunt(found, { paper, folderArm: "main" })));
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
      }
    });
    await fc.assert(property, { seed: 2, numRuns: Number(process.env.FUZZ_RUNS ?? 1_000) });
  });
});
