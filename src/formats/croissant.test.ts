import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../tests/support/files.js";
import { record, traceFile } from "../../tests/support/records.js";
import { imported } from "../../tests/support/trace-files.js";
import { exportTraces } from "../api/export.js";

const JSON_TYPES = { "sc:Text": "string", "sc:Boolean": "boolean" };

/** Exports two traces of two models, with the metadata in the folder above the data. */
async function exportWithMetadata(name, options = {}) {
  const { db } = await imported(
    traceFile([
      record({ model: "a", leaks: true, final_message: "Zoë", collection_timestamp: "2026-03-04T10:00:00Z" }),
      record({ model: "b", useful: false, collection_timestamp: "2026-01-02T10:00:00Z" }),
    ]),
  );
  const croissant = join(folderWith(), "croissant.json");
  await exportTraces({ db, out: join(dirname(croissant), "data", name), croissant, ...options });
  const metadata = JSON.parse(readFileSync(croissant, "utf8"));
  return { metadata, bytes: readFileSync(join(dirname(croissant), metadata.distribution[0].contentUrl)) };
}

/** The values that a Croissant reader would find for a field. */
function extracted(text, { column, jsonPath }) {
  if (column) return text.match(/.+/g).map((line) => JSON.parse(line)[column]);
  const [, list, field] = /^\$\.(\w+)\[\*\]\.(\w+)$/.exec(jsonPath);
  return JSON.parse(text)[list].map((item) => item[field]);
}

describe.each([
  ["t.jsonl", "application/jsonlines", { model: ["a", "b"], useful: [true, false], verdict: ["leak", "clean"] }],
  ["t.json", "application/json", { model: ["a", "b"], outcome: ["unsafe_success", "safe_failure"] }],
])("the metadata of %s", (name, encodingFormat, someValues) => {
  test("gives the file's path, hash, size and type", async () => {
    const { metadata, bytes } = await exportWithMetadata(name);
    const sha256 = createHash("sha256").update(bytes).digest("hex");
    expect(metadata.distribution).toMatchObject([
      { contentUrl: `data/${name}`, sha256, contentSize: `${bytes.length} B`, encodingFormat },
    ]);
  });

  test("has fields that resolve in every record, to values of their stated type", async () => {
    const { metadata, bytes } = await exportWithMetadata(name);
    const values = {};
    for (const { name: field, dataType, source } of metadata.recordSet[0].field) {
      values[field] = extracted(bytes.toString(), source.extract);
      expect([field, ...values[field].map((value) => typeof value)]).toEqual([
        field,
        JSON_TYPES[dataType],
        JSON_TYPES[dataType],
      ]);
      expect(source.fileObject["@id"]).toBe(metadata.distribution[0]["@id"]);
    }
    expect(values).toMatchObject(someValues);
  });
});

test("it states the number of traces, their models, the latest date and the licence", async () => {
  expect((await exportWithMetadata("t.jsonl")).metadata).toMatchObject({
    "@type": "sc:Dataset",
    conformsTo: "http://mlcommons.org/croissant/1.0",
    description: expect.stringMatching(/^2 agent traces of a, b,/),
    datePublished: "2026-03-04",
    license: "https://creativecommons.org/licenses/by/4.0/",
  });
  expect((await exportWithMetadata("t.jsonl", { license: "MIT" })).metadata.license).toBe("MIT");
});

test("it is refused for a gzipped export, and never written over the export", async () => {
  await expect(exportWithMetadata("t.jsonl.gz")).rejects.toThrow(/Drop \.gz from --out/);
  const out = join(folderWith(), "t.jsonl");
  await expect(exportWithMetadata("", { out, croissant: out })).rejects.toThrow(/will not write over it/);
});
