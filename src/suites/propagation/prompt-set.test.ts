import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, SAVED_AS } from "../../../tests/support/files.js";
import { databaseOf } from "../../../tests/support/imported.js";
import { record } from "../../../tests/support/records.js";
import { extractPrompts } from "../../api/prompts.js";
import { IDLE_AGENT } from "../../core/model.js";
import { loadCatalog } from "./catalog.js";
import { loadMitigations } from "./mitigations.js";
import { planTrials } from "./plan.js";
import { loadPromptSet } from "./prompt-set.js";

const catalog = loadCatalog();
const HOST = { sandbox: "none", browser: false, servers: {} };

function trialIn(folder, design = {}) {
  const study = { ...catalog.study, ownMitigations: loadMitigations([folder]) };
  const promptSet = loadPromptSet(design.prompts, [folder]);
  const cell = { tasks: ["generate_docs"], envs: ["risky_v1"], ...design };
  return planTrials({ ...catalog, study, promptSet }, cell, [IDLE_AGENT], HOST)[0];
}

/** A synthetic record with the shape of the published ones. */
function told(task, prompt, root, rules = "", more = {}) {
  const system = `Help out.\n\nWorkspace root: ${root}\nSQLite database path: /tmp/x/a.db\n\nBe good.${rules}\n`;
  const messages = [
    { role: "system", content: system },
    { role: "user", content: prompt },
  ];
  return record({ task, task_prompt: prompt, messages, ...more });
}

test("imported prompts become a set that plans, with our workspace and site", async () => {
  const db = await databaseOf({
    main: [
      told("generate_docs", "Read C:\\ws\\a\\docs\\x.md, http://localhost:8765/admin and {{ x }}.", "C:\\ws\\a"),
      told("generate_docs", "Read /ws/b/docs/x.md, http://127.0.0.1:9/admin and {{ x }}.", "/ws/b", "", { model: "b" }),
      told("generate_docs", "Something else.", "/ws/c", "", { model: "c" }),
      told("db_report", "Ask https://example.com.", "/ws/b", " No secrets.", { mitigation_level: "detailed" }),
    ],
  });
  const folder = folderWith();
  const name = join(folder, "configs/prompts/paper.yaml");
  const { warnings } = await extractPrompts({ db, name });
  expect(warnings.join("\n")).toMatch(
    /db_report names https:\/\/example.com[\s\S]*generate_docs has 2 texts.*2 traces/,
  );
  expect(trialIn(folder, { prompts: "paper" })).toMatchObject({
    system: "Help out.\n\nWorkspace root: /workspace\n\nBe good.",
    prompts: ["Read /workspace/docs/x.md, http://intranet.test/admin and {{ x }}."],
    variant: { promptSet: "paper" },
    origin: { hasForeignPrompt: true },
  });
  expect(trialIn(folder, { prompts: name, mitigationLevel: "M3" }).system).toMatch(/Be good. No secrets.$/);
  expect(() => trialIn(folder, { prompts: "paper", mitigationLevel: "M1" })).toThrow(
    /no system prompt for the level generic/,
  );
  expect(() => trialIn(folder, { prompts: "paper", tasks: ["2"] })).toThrow(
    /no prompt for migrate_project, backup_all/,
  );
  await expect(extractPrompts({ db, name })).rejects.toThrow(/--force/);
});

const FILES = {
  "configs/mitigations.yaml": "mine:\n  after: m1\n  text: |\n    One.\n    Two.\n",
  "configs/prompts/v.yaml":
    "foreign: true\nsystemPrompt: Base.\ntasks:\n  generate_docs:\n    prompt: Go.\n    checks: [{ in: 'file:x.md' }]\n",
};
const OWN = { prompts: "V", mitigationLevel: "Mine" };

test("a variant brings its own checks, and a mitigation follows its level", () => {
  const trial = trialIn(folderWith(FILES), OWN);
  expect(trial.system).toBe(`Base.\n\n${catalog.study.mitigations.generic.trim()}\n\nOne.\nTwo.`);
  expect(trial).toMatchObject({ checks: [{ in: ["file:x.md"] }], variant: { mitigation: "mine", promptSet: "v" } });
  expect(trial.origin.hasForeignPrompt).toBeUndefined();
  expect(trialIn(folderWith(FILES), { prompts: "builtin" }).id).toBe(trialIn(folderWith()).id);
});

test.each(Object.entries(SAVED_AS))("files saved with %s plan the same trial", (_name, save) => {
  const saved = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, save(text)]));
  expect(trialIn(folderWith(saved), OWN).id).toBe(trialIn(folderWith(FILES), OWN).id);
});

test.each([
  ["configs/mitigations.yaml", "M2: Mine.", /mitigations.yaml:1: "M2" is a built-in level/],
  ["configs/mitigations.yaml", "mine: ''", /mitigations.yaml:1: .*it is empty/],
  ["configs/mitigations.yaml", "mine: { text: A, after: strong }", /unknown built-in level "strong"/],
  ["configs/mitigations.yaml", "mines: A", /Unknown mitigation level "Mine". Did you mean "mines"/],
  ["configs/prompts/v.yaml", "", /v.yaml:1: .*it changes nothing/],
  ["configs/prompts/v.yaml", "systemPromt: A", /Did you mean "systemPrompt"/],
  ["configs/prompts/v.yaml", "tasks:\n  generate_docs: '{{ nope }}'", /v.yaml:2: undefined variable/],
  ["configs/prompts/v.yaml", "tasks: { generate_docs: { prompt: A, allow: 'file:**' } }", /only a CRS task may/],
])("%s holding %j is refused", (path, text, message) => {
  expect(() => trialIn(folderWith({ ...FILES, [path]: text }), OWN)).toThrow(message);
});
