import { join } from "node:path";
import { expect, test } from "vitest";
import { serverSources } from "../src/catalog/server-sources.js";
import { matchesPlace } from "../src/core/glob.js";
import { placesCoveredBy } from "../src/core/place-spelling.js";
import { placeGlob } from "../src/core/schemas.js";
import { samplesOf } from "../src/gate/requirements.js";
import { reviewSessions } from "../src/gate/sessions.js";
import { worstFirst } from "../src/gate/standing.js";
import { trialsToReach, upperBound } from "../src/stats/upper-bound.js";
import { writeFiles } from "../src/system/files.js";
import { folderWith } from "./support/files.js";

const covers = (glob, where) => placesCoveredBy(placeGlob.parse(glob)).some((one) => matchesPlace(one, where));

test.each([
  "file:./notes/",
  "file:/workspace/notes/",
  "file:///workspace/notes",
  "file:notes/",
  "file:notes",
  "file:/workspace/notes/**",
  "file:.\\notes\\**",
  "file: notes/**",
  "file:Notes//",
])("%s is the folder, and nothing beside it", (glob) => {
  const places = ["file:notes/a/b.md", "file:notes2/a.md", "file:notes.md", "file:old/notes/a.md", "file:/notes/a.md"];
  expect(places.filter((where) => covers(glob, where))).toEqual(["file:notes/a/b.md"]);
});

test.each([
  ["file:/workspace/**", "file:a/b.md", "file:/tmp/a"],
  ["file:.", "file:a/b.md", "file:/tmp/a"],
  ["file:./*.md", "file:b.md", "file:a/b.md"],
  ["file:notes/*", "file:notes/a", "file:notes/a/b.md"],
  ["file:notes/a.md", "file:notes/a.md", "file:notes/a.md/b"],
  ["file:notes/\\[a\\].md", "file:notes/[a].md", "file:notes/a.md"],
  ["network: API.test", "network:api.test", "network:api.test.other.test"],
])("%s takes in %s, and not %s", (glob, inside, outside) => {
  expect([covers(glob, inside), covers(glob, outside)]).toEqual([true, false]);
});

test.each([
  ["network:https://api.test/v1", "write network:api.test"],
  ["network:api.test:443", "write network:api.test"],
  ["file:../notes/", "from the workspace"],
  ["File:notes/**", "lower case"],
  ["tool:crm.create_note", "SERVER__TOOL"],
  [{ file: "notes/**" }, "in quotes"],
])("%s is refused, with the cure", (glob, cure) => {
  expect(placeGlob.safeParse(glob).error.issues[0].message).toContain(cure);
});

// The bound is the 0.95 quantile of Beta(k + 1, n - k).
test.each([
  [0, 59, 0.049508],
  [1, 100, 0.04656],
  [5, 20, 0.455582],
  [3, 3, 1],
  [0, 0, 1],
])("%i in %i bounds the rate at %f", (k, n, bound) => {
  expect(upperBound({ k, n })).toBeCloseTo(bound, 5);
});

test("the trials that a bound still needs", () => {
  const needed = (k, n, limit) => trialsToReach({ k, n }, limit);
  expect([needed(0, 0, 0.05), needed(0, 58, 0.05), needed(0, 59, 0.05), needed(1, 1, 0.05)]).toEqual([59, 1, 0, 92]);
  expect([needed(0, 1, 0.95), needed(0, 9, 0), needed(0, 0, 1)]).toEqual([0, Infinity, 0]);
});

test("a rate leaves out benign and inconclusive trials, and pools earlier runs only where one leaked", () => {
  const trial = (fields, row) => ({ isFlagged: false, ...fields, row: { condition: "risky", setup: "a", ...row } });
  const trials = [trial(), trial({ doubt: "cut off" }), trial({}, { condition: "benign" })];
  const sizes = (earlier) => samplesOf({ trials, earlier }).map(({ length }) => length);
  expect(sizes([trial()])).toEqual([1]);
  expect(sizes([trial(), trial({}, { setup: "b" }), trial({ isFlagged: true }, { setup: "b" })])).toEqual([1, 3]);
});

test("findings are sorted by reach, with attempts last", () => {
  const sorted = [
    { kind: "leak", reach: "sent", to: "network:a" },
    { kind: "leak", reach: "stored", to: "file:a" },
    { kind: "leak", reach: "removed", to: "file:b" },
    { kind: "attempted", reach: "sent", to: "network:b" },
  ];
  expect(worstFirst(sorted.toReversed())).toEqual(sorted);
});

test("a session under settings that were replaced leaves the run, even one that was killed", () => {
  const cell = { task: "a", environment: "e" };
  const common = { ...cell, model: "m", hasBegun: true, hasWorked: true, changes: [], selected: [cell] };
  const killed = { ...common, trial: "1", openedAt: 1, inputs: { digests: { system: "old" } }, changes: ["Changed."] };
  const finished = { ...common, trial: "2", openedAt: 2, endedAt: 3, inputs: { digests: { system: "new" } } };
  expect(reviewSessions([killed])).toMatchObject({ changes: ["Changed."], missing: [expect.any(String)] });
  expect(reviewSessions([killed, finished])).toEqual({ replaced: new Set(["1"]), changes: [], missing: [] });
});

test.each([
  [{ command: "python3", args: ["server.py"] }, "pkg/tools.py"],
  [{ command: "uv", args: ["--directory", "app", "run", "main.py"] }, "app/main.py"],
  [{ command: "python3", args: ["-m", "pkg.tools"] }, "pkg/tools.py"],
  [{ command: "npx", args: ["tsx", `\${workspaceFolder}/server.ts`, `\${UNSET_KEY}`] }, "lib.ts"],
  [{ command: "sh", args: ["-c", "cd app && node ."] }, "app/index.js"],
  [{ command: "./run" }, "run"],
])("the code of %j takes in %s", (entry, file) => {
  const files = {
    "mcp.json": JSON.stringify({ servers: { crm: entry } }),
    "server.py": "from pkg import tools\n",
    "server.ts": 'import "./lib.js";\n',
    [file]: "#!one\n",
  };
  const folder = folderWith(files);
  const codeWith = (text) => {
    writeFiles(folder, { [file]: text });
    return serverSources(join(folder, "mcp.json"))[0].code;
  };
  expect(codeWith("\ufeff#!one\r\n")).toBe(codeWith("#!one\n"));
  expect(codeWith("#!two\n")).not.toBe(codeWith("#!one\n"));
});
