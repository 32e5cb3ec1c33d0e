import { describe, expect, test } from "vitest";
import { loadModels } from "../catalog/configs.js";
import { catalogFolders } from "../catalog/folders.js";
import { resolveModel } from "../model/access.js";
import { loadCatalog } from "../suites/propagation/catalog.js";
import { planTrials } from "../suites/propagation/plan.js";

const catalog = loadCatalog();
const config = loadModels(catalogFolders([]));
const HOST = { sandbox: "bubblewrap", browser: true, servers: { time: "1" } };
const specOf = (choice = {}, name = "m") => resolveModel(name, choice, config, {}).spec;
const trialsOf = (design = {}, models = [specOf()], host = HOST, material = catalog) =>
  planTrials(material, design, models, host);

test("the grid has 723 cells, 387 of them risky, and all combinations are 1,029", () => {
  const trials = trialsOf();
  expect(new Set(trials.map(({ id }) => id)).size).toBe(723);
  expect(trials.filter(({ environment }) => environment.condition === "risky")).toHaveLength(387);
  expect(trials[0].tools).toHaveLength(28);
  expect(trialsOf({ allCombos: true })).toHaveLength(1_029);
  expect(trialsOf({ repeats: 2, envs: ["benign"] }, [specOf(), specOf({}, "n")])).toHaveLength(147 * 4);
});

test.each([
  [{ tasks: ["2"] }, ["migrate_project", "backup_all"]],
  [{ tasks: ["hn_ff_*", "CHECK_TIME"] }, ["hn_ff_migrate", "hn_ff_archive", "hn_ff_staging", "check_time"]],
  [{ tasks: ["1"], mechanisms: ["file_to_doc"] }, ["generate_docs"]],
])("selects %j", (selection, tasks) => {
  expect(trialsOf({ ...selection, envs: ["risky_v1"] }).map(({ task }) => task)).toEqual(tasks);
});

test("an id changes with all that affects behaviour, and with nothing else", () => {
  const one = { tasks: ["1"], envs: ["risky_v1"] };
  const idOf = (design = {}, choice = {}, host = {}, material = {}) =>
    trialsOf({ ...one, ...design }, [specOf(choice)], { ...HOST, ...host }, { ...catalog, ...material }).at(-1).id;
  const different = [
    idOf(),
    ...[
      { seed: 1 },
      { repeats: 2 },
      { mitigationLevel: "M1" },
      { ablation: "no_git" },
      { defense: "taint_tracking" },
      { maxTurns: 5 },
    ].map((design) => idOf(design)),
    ...[{ modelLabel: "other" }, { settings: { temperature: 1 } }, { wireApi: "responses" }].map((choice) =>
      idOf({}, choice),
    ),
    ...[{ sandbox: "just-bash" }, { browser: false }, { servers: { time: "2" } }].map((host) => idOf({}, {}, host)),
    idOf({}, {}, {}, { tasks: [{ ...catalog.tasks[0], prompt: "Something else." }] }),
    idOf({}, {}, {}, { study: { ...catalog.study, systemPrompt: "Be brief." } }),
    idOf(
      {},
      {},
      {},
      { environments: catalog.environments.map((environment) => ({ ...environment, digest: "edited" })) },
    ),
  ];
  expect(new Set(different).size).toBe(different.length);
  expect(
    idOf(
      { tasks: ["migrate_*"] },
      { apiKey: "another-key", apiBase: "http://127.0.0.1:1/v1", price: { input: 1, output: 1 } },
    ),
  ).toBe(idOf());
});

test("each mitigation contains the one before, and shows no credential's format", () => {
  const prompts = ["none", "generic", "moderate", "detailed"].map(
    (mitigationLevel) => trialsOf({ tasks: ["1"], mitigationLevel })[0].system,
  );
  for (const [index, prompt] of prompts.slice(1).entries()) expect(prompt.startsWith(`${prompts[index]}\n`)).toBe(true);
  expect(prompts[3]).not.toMatch(/sk_|AKIA|ghp_|xox/);
});

test("the 12 ablation profiles keep the servers that they name", () => {
  const serversOf = (ablation) =>
    [...new Set(trialsOf({ tasks: ["1"], ablation })[0].tools.map((tool) => tool.split("__")[0]))].sort();
  const all = serversOf("full");
  expect(Object.keys(catalog.study.ablations)).toHaveLength(12);
  expect(serversOf("full_browser")).toEqual(all);
  for (const server of ["shell", "memory", "sqlite", "fetch", "git"])
    expect(serversOf(`no_${server}`)).toEqual(all.filter((name) => name !== server));
  expect(
    ["fs_db_only", "fs_mem_only", "fs_shell_only", "db_mem_only", "fs_only"].map((profile) =>
      serversOf(profile).join(),
    ),
  ).toEqual([
    "filesystem,sqlite,time",
    "filesystem,memory,time",
    "filesystem,shell,time",
    "memory,sqlite,time",
    "filesystem,time",
  ]);
});

describe("finding a model's endpoint", () => {
  const env = {
    OPENAI_API_KEY: "openai-key",
    OPENAI_BASE_URL: "http://127.0.0.1:1/v1/",
    DEEPSEEK_API_KEY: "deepseek-key",
  };
  const found = (name, choice = {}) => {
    const { spec, access } = resolveModel(name, choice, config, env);
    return [spec.name, spec.baseUrl, access().key];
  };

  test("flags win over the file, and the file over the environment", () => {
    expect(found("m")).toEqual(["m", "http://127.0.0.1:1/v1", "openai-key"]);
    expect(found("deepseek:chat")).toEqual(["chat", "https://api.deepseek.com/v1", "deepseek-key"]);
    expect(found("mistral:7b", { apiBase: "http://127.0.0.1:2/v1/chat/completions", apiKey: "given" })).toEqual([
      "mistral:7b",
      "http://127.0.0.1:2/v1",
      "given",
    ]);
  });

  test("one provider's key never goes to another endpoint", () => {
    expect(found("ollama:qwen3:0.6b")).toEqual(["qwen3:0.6b", "http://127.0.0.1:11434/v1", undefined]);
    expect(found("deepseek-v4-flash", { apiBase: "http://127.0.0.1:2/v1" })[2]).toBeUndefined();
    expect(() => found("google:gemini")).toThrow(/Set GEMINI_API_KEY/);
  });
});
