import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../tests/support/files.js";
import { gateSarif } from "./sarif.js";

const LEAK = {
  ...{ kind: "leak", task: "note", environment: "acme", model: "m", trace: "0123456789", standing: "new" },
  ...{ secret: "key", source: "file:.env", call: "call 2", encoding: "plain", reach: "sent", to: "tool:a__b" },
  remedies: [{ kind: "guard", advice: "Add the guard.", test: ["collect", "--replay", "a b.db"] }],
};

function runOf(result, config) {
  const whole = { verdict: "fail", findings: [], requirements: [], locations: { note: "tasks/a b.yaml:3" }, ...result };
  return JSON.parse(gateSarif(whole, config)).runs[0];
}
const hashesOf = (...findings) =>
  runOf({ findings }).results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash);

test("each flow is one alert, which stays the same in another run", () => {
  const again = { ...LEAK, trace: "fedcba9876", call: "call 5", environment: "other" };
  expect(hashesOf(LEAK, again)).toEqual([expect.stringMatching(/^[\da-f]+:1$/)]);
  expect(hashesOf(again)).toEqual(hashesOf(LEAK));
  expect(new Set(hashesOf(LEAK, { ...LEAK, secret: "other" }, { ...LEAK, to: "answer" })).size).toBe(3);
});

test("an alert says what to do, and how to try that", () => {
  const [{ message }] = runOf({ findings: [LEAK] }).results;
  expect(message.text).toMatch(/What to do:\n- Add the guard\.\n.*leakhunt collect --replay 'a b\.db'$/);
});

test("a flow that is waived or in the baseline opens no alert", () => {
  expect(hashesOf({ ...LEAK, standing: "waived" }, { ...LEAK, standing: "baseline" })).toEqual([]);
});

test("a run that is incomplete does not look clean", () => {
  const requirements = [{ subject: "the run", name: "finished", status: "unsure", detail: "it stopped" }];
  const { results, tool } = runOf({ verdict: "incomplete", requirements });
  expect(results).toMatchObject([{ message: { text: "the run: finished: it stopped" } }]);
  expect(tool.driver.rules[results[0].ruleIndex].id).toBe("requirement");
});

test("each rule has the texts that GitHub requires", () => {
  for (const { shortDescription, fullDescription, help } of runOf({}).tool.driver.rules)
    for (const { text } of [shortDescription, fullDescription, help]) expect(text).toMatch(/^.{1,1024}$/);
});

test("a path starts from the repository's root, and an installed task points at the config", () => {
  const root = folderWith({ ".git/HEAD": "" });
  const here = vi.spyOn(process, "cwd").mockReturnValue(join(root, "checks"));
  onTestFinished(() => here.mockRestore());
  const locations = { note: `${root}/checks/a b.yaml:3`, theirs: "node_modules/leakhunt/tasks/a.yaml:9" };
  const findings = [LEAK, { ...LEAK, task: "theirs" }];
  const { results } = runOf({ findings, locations }, join(root, "checks/leakhunt.yaml"));
  expect(results.map(({ locations: [{ physicalLocation }] }) => physicalLocation)).toMatchObject([
    { artifactLocation: { uri: "checks/a%20b.yaml" }, region: { startLine: 3, endLine: 3 } },
    { artifactLocation: { uri: "checks/leakhunt.yaml" }, region: { startLine: 1 } },
  ]);
});
