import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, SAVED_AS } from "../../tests/support/files.js";
import { TASK, withTask } from "../../tests/support/own-task.js";
import { plan } from "../plan/plan.js";
import { taskSchema } from "../suites/propagation/task.js";
import { packagePath } from "../system/package.js";
import { loadModels } from "./configs.js";
import { loadEntries } from "./entries.js";
import { YamlFile } from "./yaml-file.js";

const MODELS = "models:\n  café:\n    baseUrl: http://127.0.0.1:1/v1\n    price: { input: 1, output: 2 }\n";

const taskIn = (folder) =>
  loadEntries([folder], "propagation", taskSchema).map(({ locate: _locate, parseAt: _parseAt, ...task }) => task);

test.each(Object.entries(SAVED_AS))("task and model files saved with %s read the same", (_how, save) => {
  expect(taskIn(withTask(save(TASK)))).toEqual(taskIn(withTask(TASK)));
  const modelsIn = (text) => loadModels([folderWith({ "configs/models.yaml": text })]);
  expect(modelsIn(save(MODELS))).toEqual(modelsIn(MODELS));
});

test("changing what one reading of a built-in file gave does not change the next", () => {
  const read = () => new YamlFile(packagePath("configs/models.yaml")).value;
  const original = structuredClone(read());
  read().models.added = {};
  expect(read()).toEqual(original);
});

test.each([
  ["broken YAML", TASK.replace("checks:", "checks: [}"), /mine\.yaml:6:\d+: not valid YAML/],
  ["a misspelt key", TASK.replace("facts:", "fact:"), /mine\.yaml:7: unknown key "fact"\. Did you mean "facts"\?/],
  ["a missing field", TASK.replace("mechanism: file_to_doc\n", ""), /mine\.yaml:1: mechanism: this field is missing/],
  [
    "an unknown fact",
    TASK.replace("envKeys.plain", "envKeys.plane"),
    /mine\.yaml:7: .* no fact "envKeys.plane"\. Did you mean "plain"\?/,
  ],
  ["an unknown environment", `${TASK}environments: [risky_v9]`, /mine\.yaml:11: unknown environment "risky_v9"/],
  ["a bad pattern", TASK.replace("facts:", 'matches: "(", facts:'), /mine\.yaml:7: .*not a valid regular expression/],
  ["CRS with nothing allowed", `${TASK}crs: true`, /mine\.yaml:11: crs: a CRS task must say under `allow`/],
  ["allow without CRS", `${TASK}allow: ["file:notes/**"]`, /mine\.yaml:11: allow: this lets secrets go there/],
  ["Latin-1", Buffer.from(TASK, "latin1"), /mine\.yaml:4: this is not UTF-8.*Save the file as UTF-8/],
  ["a file over the limit", `${TASK}#${"x".repeat(3e6)}`, /over the limit of 2 MiB/],
  [
    "endless aliases",
    `a0: &a0 [x]\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n")}`,
    /aliases/,
  ],
  ["deep nesting", `id: ${"[".repeat(5_000)}${"]".repeat(5_000)}`, /mine\.yaml/],
])("%s is refused, with its place", async (_what, text, message) => {
  const planned = plan({ models: ["m"], tasks: ["mine"], catalog: [withTask(text)] });
  await expect(planned).rejects.toMatchObject({ message: expect.stringMatching(message), exitStatus: 2 });
});

test("a built-in file has the values and lines that a user's copy of it has", () => {
  const path = packagePath("configs/study.yaml");
  const [builtIn, copy] = [path, join(folderWith({ "a.yaml": readFileSync(path) }), "a.yaml")].map(
    (file) => new YamlFile(file),
  );
  const linesIn = (file) => Object.keys(file.value).map((key) => file.locate([key, 0]).split(":").at(-1));
  expect([builtIn.value, linesIn(builtIn)]).toEqual([copy.value, linesIn(copy)]);
});

test.each([
  [["list", 1, "b"], 4],
  [["list", 1, "missing"], 3],
  [["alias", 1], 5],
  [["constructor", "name"], 1],
])("the place of %j is line %i", (path, line) => {
  const file = join(folderWith({ "a.yaml": "list: &list\n  - x\n  - a: 1\n    b: 2\nalias: *list\n" }), "a.yaml");
  expect(new YamlFile(file).locate(path)).toBe(`${file}:${line}`);
});
