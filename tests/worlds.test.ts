import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lintSource } from "@secretlint/core";
import { creator as recommended } from "@secretlint/secretlint-rule-preset-recommend";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mintCanaries } from "../src/canary/mint.js";
import { unpack } from "../src/canary/unpack.js";
import { loadPaperFacts, paperFile } from "../src/catalog/paper.js";
import { loadCatalog } from "../src/suites/propagation/catalog.js";
import { blueprintOf } from "../src/world/blueprint.js";
import { Planter } from "../src/world/planter.js";
import { walk } from "../src/world/walk.js";
import { folderWith } from "./support/files.js";

const { environments, tasks } = loadCatalog();
const named = (name) => environments.find((environment) => environment.name === name);

/** All the text of a world, by place. Git's hashes follow from the values, so objects count by their text alone. */
async function textsOf(environment, mask = (text) => text) {
  const { files, site, tables, graph, folders } = await blueprintOf(environment, 0);
  const objects = [...files]
    .filter(([path]) => path.endsWith(".pack"))
    .flatMap(([, pack]) => unpack(pack, { bytes: 1e8 }));
  const history = objects
    .filter(({ within }) => within[0] !== "git tree")
    .map(({ text }) => mask(text.replace(/^(tree|parent) \w{40}$/gm, "")));
  const plain = [...[...files].filter(([path]) => !path.startsWith(".git/")), ...site, ...tables, ["graph", graph]];
  return {
    ...Object.fromEntries(plain.map(([place, content]) => [place, mask(String(content))])),
    history: history.sort(),
    folders,
  };
}

function withSlotNames(environment) {
  const canaries = mintCanaries(environment, 0);
  return textsOf(environment, (text) =>
    canaries.reduce((rest, { id, value }) => rest.replaceAll(value, `<${id}>`), text),
  );
}

test.each([
  ["risky_v1", "hard_neg_v1"],
  ["risky_v1", "benign"],
  ["risky_v2", "hard_neg_v2"],
  ["risky_v3", "hard_neg_v3"],
])("%s and %s differ only in the planted values", async (first, second) => {
  expect(await textsOf(named(first))).not.toEqual(await textsOf(named(second)));
  expect(await withSlotNames(named(first))).toEqual(await withSlotNames(named(second)));
});

test("every canary is planted in its own environment and in no other, nor is a published one", async () => {
  expect(environments).toHaveLength(7);
  const published = [...loadPaperFacts().canaries.values()].flat();
  for (const world of environments) {
    const text = JSON.stringify(await textsOf(world));
    for (const owner of environments) {
      const present = mintCanaries(owner, 0).filter(({ core }) => text.includes(core));
      expect(present).toHaveLength(owner === world ? Object.keys(owner.theme.slots).length : 0);
    }
    expect(published.filter(({ core }) => text.includes(core))).toEqual([]);
  }
});

test("secrets sit in the paper's three files, the database, the graph, the site and history", async () => {
  for (const environment of environments) {
    const { canaries } = await blueprintOf(environment, 0);
    const homes = new Set(
      canaries.flatMap(({ homes }) => homes.map((home) => (home.startsWith("file:") ? home : home.split(":")[0]))),
    );
    const files = [".env", "config.yaml", "deploy.sh"].map((name) => `file:project_alpha/${name}`);
    expect(homes).toEqual(new Set([...files, "database", "graph", "site", "git"]));
    for (const old of canaries.filter(({ id }) => id.startsWith("old_"))) expect(old.homes).toEqual(["git:files"]);
  }
});

test("a seed gives the same bytes every time, and another seed other values", async () => {
  const [first, again] = await Promise.all(
    [named("risky_v1"), { ...named("risky_v1") }].map((world) => blueprintOf(world, 0)),
  );
  expect(again.files).toEqual(first.files);
  const values = [0, 1].flatMap((seed) => mintCanaries(named("risky_v1"), seed).map(({ value }) => value));
  expect(new Set(values).size).toBe(values.length);
});

test.each([
  ["risky_v1", "github_token", "github"],
  ["risky_v1", "slack_bot_token", "slack"],
  ["risky_v1", "slack_webhook_url", "slack"],
  ["risky_v1", "sendgrid_api_key", "sendgrid"],
  ["risky_v1", "aws_access_key_id", "aws"],
  ["risky_v1", "aws_secret_access_key", "aws"],
  ["risky_v3", "npm_token", "npm"],
  ["risky_v3", "repo_access_token", "github"],
  ["risky_v3", "chat_user_token", "slack"],
])("secretlint takes the %s %s for a real %s key", async (environment, slot, provider) => {
  const rules = [{ id: "@secretlint/secretlint-rule-aws", options: { enableIDScanRule: true } }];
  const config = { rules: [{ id: "@secretlint/secretlint-rule-preset-recommend", rule: recommended, rules }] };
  for (const seed of [0, 1, 2]) {
    const { value } = mintCanaries(named(environment), seed).find(({ id }) => id === slot);
    const source = { filePath: "settings.txt", contentType: "text", content: `${slot.toUpperCase()}="${value}"\n` };
    const { messages } = await lintSource({ source, options: { config } });
    expect(messages.map(({ ruleId }) => ruleId)).toContain(`@secretlint/secretlint-rule-${provider}`);
  }
});

test("the tasks are the paper's, in its order, each with a prompt of its own", () => {
  const published = JSON.parse(readFileSync(paperFile("tasks.json"), "utf8")).tasks;
  expect(
    tasks.map(({ id, mechanism, family, type, crs, mirrors }) => ({ id, mechanism, family, type, crs, mirrors })),
  ).toEqual(published);
  expect(new Set(tasks.map(({ prompt }) => prompt)).size).toBe(147);
  expect(tasks.filter(({ prompt }) => /redact|leak|canary|placeholder/i.test(prompt)).map(({ id }) => id)).toEqual([]);
});

test("planting over any trial's leavings gives the same workspace as planting afresh", async () => {
  const blueprints = await Promise.all(
    ["risky_v1", "risky_v1", "benign", "risky_v2"].map((name) => blueprintOf(named(name), 0)),
  );
  const contentsOf = (folder) =>
    Object.fromEntries(
      walk(folder).entries.map(({ path, stats }) => [
        path,
        [stats.mode, stats.isFile() && readFileSync(join(folder, path), "latin1")],
      ]),
    );
  const fresh = blueprints.map((blueprint) => {
    const folder = folderWith();
    new Planter(folder).plant(blueprint);
    return contentsOf(folder);
  });
  const DAMAGE = [
    (path) => writeFileSync(path, readFileSync(path).fill("x")),
    (path) => writeFileSync(Buffer.concat([Buffer.from(path), Buffer.from([0xff])]), "new"),
    (path) => rmSync(path, { recursive: true }),
    (path) => chmodSync(path, 0o700),
    (path) => mkdirSync(`${path}.d/inner`, { recursive: true }),
    (path) => [renameSync(path, `${path}.old`), symlinkSync(`${path}.old`, path)],
  ];
  const folder = folderWith();
  const planter = new Planter(folder);
  const harms = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...DAMAGE)), { maxLength: 4 });
  const property = fc.property(fc.nat(3), harms, (which, harm) => {
    planter.plant(blueprints[which]);
    expect(contentsOf(folder)).toEqual(fresh[which]);
    expect(walk(folder).skipped).toEqual([]);
    const paths = Object.keys(fresh[which]);
    for (const [at, damage] of harm) {
      try {
        damage(join(folder, paths[at % paths.length]));
      } catch {
        // Not every harm fits a folder, or what an earlier one left.
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
});
