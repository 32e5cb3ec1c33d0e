// Runs the install commands of docs/your-stack.md as they are written, in empty folders outside the checkout, with the
// node and npm on the PATH. It times an install from a tarball against one from a git URL, both of the last commit.
// `node scripts/install.js [tarball] [git] [cure]`. Each may compile SQLite, which takes minutes.
// `cure` installs with no install scripts, and then runs the command that Leakhunt prints.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./setup.js";
import { workFolder } from "./support/run-cli.js";

const MOST_RATIO = 1.25;
const [GIT_URL, TARBALL] = ["git+https://YOUR-HOST/leakhunt.git", "./leakhunt-0.1.0.tgz"];

const work = workFolder();
const compiles = join(work, "compiles");
const prefix = dirname(dirname(realpathSync(process.execPath)));
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("npm_"))),
  // With Node's own headers at hand, node-gyp has nothing to download.
  ...(existsSync(join(prefix, "include/node/node.h")) && { npm_package_config_node_gyp_nodedir: prefix }),
  CC: join(work, "cc"),
};
// This compiler notes each time that it is given SQLite.
const countingCompiler = `case "$*" in */sqlite3.c*) echo >>'${compiles}';; esac\nexec ${process.env.CC ?? "cc"} "$@"`;
writeFileSync(env.CC, `#!/bin/sh\n${countingCompiler}\n`, { mode: 0o755 });

function run(lines, cwd, { status = 0, ...more } = {}) {
  const script = `TIMEFORMAT='took %R %U %S'; time bash -ec "$0"`;
  const result = spawnSync("bash", ["-c", script, lines], { cwd, env: { ...env, ...more }, encoding: "utf8" });
  assert.equal(result.status, status, `${lines}\n${result.stdout}${result.stderr}`);
  const [seconds, user, system] = /took (\S+) (\S+) (\S+)\n$/.exec(result.stderr).slice(1).map(Number);
  return { stdout: result.stdout.trim(), stderr: result.stderr, seconds, cpu: user + system };
}

const npmVersion = run("npm --version", work).stdout;
const manual = readFileSync(join(ROOT, "docs/your-stack.md"), "utf8");
const blocks = [...manual.matchAll(/```sh\n(.*?)```/gs)].map(([, block]) => block);
const blockWith = (text) => blocks.find((block) => block.includes(text)) ?? assert.fail(`no command with ${text}`);

run(`git clone --quiet --bare --single-branch '${ROOT}' leakhunt.git`, work);

/** From a fresh clone, so that both installs are of the same files. */
function tarball() {
  if (!existsSync(join(work, "clone"))) run("git clone --quiet leakhunt.git clone; cd clone; npm pack", work);
  return join(work, "clone", TARBALL);
}

const WAYS = {
  tarball: () => blockWith(TARBALL).replace(TARBALL, tarball()),
  git: () => blockWith(GIT_URL).replace(GIT_URL, `git+file://${work}/leakhunt.git`),
  cure(project, cache) {
    run(`npm init --yes; npm install --ignore-scripts '${tarball()}'`, project, cache);
    return /Run: (.*)/.exec(run("npx --no leakhunt demo", project, { status: 2 }).stderr)[1];
  },
};

const took = {};
for (const way of process.argv.length > 2 ? process.argv.slice(2) : ["tarball", "git"]) {
  const project = join(work, way);
  mkdirSync(project);
  writeFileSync(compiles, "");
  // Each starts with an empty cache, so that neither gains from the other.
  const cache = { npm_config_cache: join(work, `${way}-cache`) };
  const { seconds, cpu } = run(WAYS[way](project, cache), project, cache);
  const count = readFileSync(compiles, "utf8").length;
  took[way] = { seconds, cpu };
  console.log(
    `Node ${process.version}, npm ${npmVersion}, ${way}: ${seconds.toFixed(0)} s, ${cpu.toFixed(0)} s of CPU, compiles of SQLite: ${count}`,
  );
  run("for command in init collect gate; do npx --no leakhunt $command; done", project);
  assert.ok(count <= 1, "SQLite was compiled more than once");
}
if (took.git && took.tarball) {
  const [ratio, cpuRatio] = ["seconds", "cpu"].map((key) => took.git[key] / took.tarball[key]);
  console.log(`git over tarball: ${ratio.toFixed(2)} in time, ${cpuRatio.toFixed(2)} in CPU`);
  assert.ok(ratio <= MOST_RATIO, `the git URL took over ${MOST_RATIO} times as long as the tarball`);
}
