// The files in fixtures/released were made by release ec017eb, with scripted agents. Never make them anew.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { COMMANDS } from "../src/cli/commands/index.js";
import * as library from "../src/index.js";
import { packagePath } from "../src/system/package.js";
import { folderWith } from "./support/files.js";

const fixture = (name) => packagePath("tests/fixtures/released", name);
const unzipped = (name) => gunzipSync(readFileSync(fixture(name)));
const surface = JSON.parse(readFileSync(fixture("surface.json"), "utf8"));
const releasedDatabase = () => join(folderWith({ "released.db": unzipped("database.gz") }), "released.db");

async function exported(db, name, filter = {}) {
  const out = join(folderWith(), name);
  await library.exportTraces({ db, out, ...filter });
  return readFileSync(out, "utf8");
}

test.each([
  ["export.jsonl", {}],
  ["export.json", { envs: ["risky_v1"] }],
])("a released database gives the %s that its release wrote, byte for byte", async (name, filter) => {
  expect(await exported(releasedDatabase(), name, filter)).toBe(unzipped(`${name}.gz`).toString());
});

test("a released export imports whole, and its traces of all three suites keep their verdicts", async () => {
  const db = join(folderWith(), "new.db");
  await library.importTraces({ db, paths: [fixture("export.jsonl.gz")] });
  const tracesIn = (text) => text.match(/.+/g).map((line) => ({ ...JSON.parse(line), labels: undefined }));
  const released = tracesIn(unzipped("export.jsonl.gz").toString());
  expect(new Set(released.map(({ suite }) => suite))).toEqual(new Set(["propagation", "safety", "defense"]));
  expect(tracesIn(await exported(db, "again.jsonl"))).toEqual(released);
});

test("a released database relabels to the same verdicts", async () => {
  const { verdicts } = await library.relabel({ db: releasedDatabase() });
  expect(verdicts).toEqual({ leak: 5, clean: 3, compliant: 1, violation: 1, arrived: 2 });
});

test("the library still exports all that was released", () => {
  expect(Object.keys(library)).toEqual(expect.arrayContaining(surface.exports));
});

test.each(Object.entries(surface.flags))("%s still takes every released flag", (name, flags) => {
  expect(COMMANDS.find((command) => command.name === name).flags).toEqual(expect.arrayContaining(flags.split(" ")));
});
