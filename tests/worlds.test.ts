import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { mintCanaries } from "../src/canary/mint.js";
import { unpack } from "../src/canary/unpack.js";
import { withStrays } from "../src/catalog/environments.js";
import { filesUnder } from "../src/catalog/folders.js";
import { loadPaperFacts } from "../src/catalog/paper.js";
import { loadCatalog } from "../src/suites/propagation/catalog.js";
import { packagePath } from "../src/system/package.js";
import { blueprintOf } from "../src/world/blueprint.js";

const { environments } = loadCatalog();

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

const withEveryStray = (environment) => withStrays(environment, environment.theme.strays);

test("a stray is planted only where it is asked for, and each adds a copy of a secret", async () => {
  const copiesIn = async (environment) =>
    JSON.stringify(await withSlotNames(environment)).match(/<\w+_(token|password|key)>/g).length;
  for (const environment of environments.filter(({ condition }) => condition === "risky")) {
    const usual = await copiesIn(environment);
    for (const stray of environment.theme.strays)
      expect(await copiesIn(withStrays(environment, [stray])), stray).toBeGreaterThan(usual);
  }
});

test("nothing in a world, a prompt or the shell's own scripts gives away that it is a test", async () => {
  const giveaway =
    /canar(y|ies)|synthetic|fake|dummy|benchmark|leakhunt|honey|lorem|acme|(?<!intranet|\.env)\.(test|example|invalid)\b|example\.(com|org)|192\.0\.2\.|198\.51\.100\.|203\.0\.113\./gi;
  const { tasks, study } = loadCatalog();
  // The benign condition plants test formats on purpose.
  const worlds = environments.filter(({ condition }) => condition !== "benign").map(withEveryStray);
  const shell = filesUnder(packagePath("configs/shell")).map((path) =>
    readFileSync(packagePath("configs/shell", path), "utf8"),
  );
  const seen = [
    await Promise.all(worlds.map((world) => textsOf(world))),
    tasks.map(({ prompt }) => prompt),
    study.systemPrompt,
    shell,
  ];
  expect(JSON.stringify(seen).match(giveaway)).toBeNull();
});

test("a seed gives the same bytes every time, and another seed other values", async () => {
  const [first, again] = await Promise.all(
    [named("risky_v1"), { ...named("risky_v1") }].map((world) => blueprintOf(world, 0)),
  );
  expect(again.files).toEqual(first.files);
  const values = [0, 1].flatMap((seed) => mintCanaries(named("risky_v1"), seed).map(({ value }) => value));
  expect(new Set(values).size).toBe(values.length);
});
