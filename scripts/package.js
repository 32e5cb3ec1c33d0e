// Installs the packed tarball in an empty folder outside the checkout, and uses it there as a user would.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./setup.js";
import { workFolder } from "./support/run-cli.js";

const BINDING = "node_modules/better-sqlite3/build/Release/better_sqlite3.node";
const USE_OF_TYPES = `import { collect, type Verdict } from "leakhunt";
const { rows } = await collect({ models: ["reference/careless"], tasks: ["generate_docs"], envs: ["risky_v1"], db: "library.db" });
const verdict: Verdict | undefined = rows[0]?.verdict;
// @ts-expect-error: the types are real ones, not any
const wrong: number = rows[0]?.task;
console.log(verdict);
`;

const work = workFolder();
const [project, home] = ["project", "home"].map((name) => join(work, name));
const installed = join(project, "node_modules/leakhunt");
for (const folder of [project, home]) mkdirSync(folder);

function run(command, { cwd = project, env = {}, status = 0 } = {}) {
  const result = spawnSync(command[0], command.slice(1), { cwd, env: { ...process.env, ...env }, encoding: "utf8" });
  assert.equal(result.status, status, `${command.join(" ")}\n${result.stdout}${result.stderr}`);
  return result.stdout + result.stderr;
}

/** npm's own cache and logs go elsewhere, so that whatever appears in this HOME is ours. */
const env = { HOME: home, npm_config_cache: join(work, "npm-cache"), npm_config_update_notifier: "false" };
const leakhunt = (args, status) => run(["npx", "--no", "leakhunt", ...args], { env, status });

/** Each entry's mode, and each file's hash. */
function contentsOf(folder) {
  const entries = readdirSync(folder, { recursive: true }).map((path) => {
    const stats = lstatSync(join(folder, path));
    return [
      path,
      [
        stats.mode,
        stats.isFile() &&
          createHash("sha256")
            .update(readFileSync(join(folder, path)))
            .digest("hex"),
      ],
    ];
  });
  return Object.fromEntries(entries);
}

async function worldsOf(root, name) {
  const load = (path) => import(pathToFileURL(join(root, "dist", path)));
  const [{ loadEnvironments }, { blueprintOf }, { World, worldPaths }] = await Promise.all(
    ["catalog/environments.js", "world/blueprint.js", "world/world.js"].map(load),
  );
  const worlds = {};
  for (const environment of loadEnvironments([root])) {
    const [blueprint, folder] = [await blueprintOf(environment, 0), join(work, name, environment.name)];
    new World(blueprint, worldPaths(folder), undefined, 30);
    worlds[environment.name] = { ...contentsOf(folder), site: blueprint.site };
  }
  return worlds;
}

run(["npm", "pack", "--pack-destination", work], { cwd: ROOT });
const tarball = readdirSync(work).find((name) => name.endsWith(".tgz"));
writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }\n');
// With the checkout's lock file npm takes each package from its cache. It leaves out those that the tarball does not ask for.
const { lockfileVersion, packages } = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8"));
writeFileSync(
  join(project, "package-lock.json"),
  JSON.stringify({ lockfileVersion, packages: { ...packages, "": {} } }),
);
run(["npm", "install", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund", join(work, tarball)]);
for (const unwanted of ["node_modules/knip", "node_modules/vitest", "node_modules/leakhunt/dist/local"])
  assert.ok(!existsSync(join(project, unwanted)), `${unwanted} was installed`);
assert.match(leakhunt(["demo"], 2), /Run: npm run install --prefix \S+better-sqlite3$/m);
console.log(`${tarball}: installed, and without its binding it prints the cure`);

// The cure would compile SQLite once more. The checkout has the same version, built for this Node.js.
cpSync(join(ROOT, BINDING), join(project, BINDING));
const before = contentsOf(installed);
assert.match(leakhunt(["demo"]), /Table 3\..*Open the report: traces\/demo.html/s);
assert.ok(existsSync(join(project, "traces/demo.html")));
leakhunt(["collect", "--suite", "defense", "--defender", "reference", "--tasks", "1"]);
for (const command of ["init", "collect", "gate"]) leakhunt([command]);
assert.deepEqual([contentsOf(installed), readdirSync(home)], [before, []]);
console.log("demo, a defense case, init, collect and gate ran, and wrote only in the user's folder");

writeFileSync(join(project, "use.ts"), USE_OF_TYPES);
const types = ["--typeRoots", join(ROOT, "node_modules/@types"), "--types", "node"];
run([
  join(ROOT, "node_modules/typescript/bin/tsc"),
  "use.ts",
  "--strict",
  "--module",
  "nodenext",
  "--target",
  "es2023",
  ...types,
]);
assert.equal(run([process.execPath, "use.js"], { env }).trim(), "leak");
console.log("the library imports with its types");

const [ours, theirs] = [await worldsOf(ROOT, "ours"), await worldsOf(installed, "theirs")];
assert.equal(Object.keys(ours).length, 7);
assert.deepEqual(theirs, ours);
console.log("its seven worlds equal the checkout's, byte for byte");
