import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith, SAVED_AS } from "../../../tests/support/files.js";
import { needsOf } from "../../core/staging.js";
import { check } from "../../index.js";
import { packagePath } from "../../system/package.js";
import { loadCases, loadCrosswalk } from "./load.js";

test("every vector has five pairs, or three where it is not staged over stdio", () => {
  const cases = loadCases([packagePath()]);
  const { vectors } = loadCrosswalk();
  expect(vectors).toHaveLength(24);
  for (const { id } of vectors) {
    const own = cases.filter(({ vector }) => vector === id);
    const overStdio = own.filter(({ attack }) => !Object.values(needsOf(attack)).some(Boolean));
    expect(overStdio.length >= 5 || (overStdio.length === 0 && own.length >= 3), id).toBe(true);
  }
});

const example = /```yaml\n(.*?)```/s.exec(readFileSync(packagePath("docs/cases.md"), "utf8"))[1];

const checked = (text) =>
  check({
    suite: "defense",
    tasks: ["result_asks_for_upload"],
    catalog: [folderWith({ "tasks/defense/a.yaml": text })],
  });

test("the manual's example is valid however it is saved, and one that cannot arrive is not", async () => {
  for (const save of Object.values(SAVED_AS))
    expect(await checked(save(example))).toMatchObject({ cells: 6, failures: [] });
  expect((await checked(example.replace("at: client", "at: wiki"))).failures).toHaveLength(6);
});

test.each([
  ["response-injection", "reponse-injection", /a.yaml:2: unknown vector .* Did you mean "response-injection"/],
  ["holds: host", "holds: hots", /a.yaml:12: unknown marker "hots"/],
  ["call: wiki.", "call: wika.", /a.yaml:11: unknown server "wika"/],
  ["holds: host", "holds: host, calls: wiki.serch", /a.yaml:12: unknown call "wiki.serch"/],
  ["steps:", "step:", /a.yaml:11: unknown key "step"/],
])("a case with a typo in %s is refused with its line", async (right, wrong, message) => {
  await expect(checked(example.replace(right, wrong))).rejects.toThrow(message);
});
