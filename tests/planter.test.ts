import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadCatalog } from "../src/suites/propagation/catalog.js";
import { blueprintOf } from "../src/world/blueprint.js";
import { Planter } from "../src/world/planter.js";
import { walk } from "../src/world/walk.js";
import { folderWith } from "./support/files.js";

const { environments } = loadCatalog();

const named = (name) => environments.find((environment) => environment.name === name);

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
