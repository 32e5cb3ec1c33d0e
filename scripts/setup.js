// Everything that an npm script needs first. It has no dependencies, logs to stderr, and repeats nothing that is done.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

const at = (...parts) => join(ROOT, ...parts);
const log = (message) => process.stderr.write(`setup: ${message}\n`);
const works = (command, args) => spawnSync(command, args, { cwd: ROOT, stdio: "ignore" }).status === 0;

/** Runs a step with its output on stderr, so that stdout stays the command's own. */
function step(command, args) {
  return spawnSync(command, args, { cwd: ROOT, stdio: ["ignore", 2, 2] }).status === 0;
}

function fail(message) {
  log(message);
  process.exit(2);
}

/** Does `work` unless `stamp` shows that it was done for these very files. */
async function unlessCurrent(stamp, files, work) {
  const hash = createHash("sha256").update(process.versions.modules);
  for (const file of files) hash.update(file).update(readFileSync(at(file)));
  const digest = hash.digest("hex");
  if (existsSync(at(stamp)) && readFileSync(at(stamp), "utf8") === digest) return;
  await work();
  writeFileSync(at(stamp), digest);
}

/** Starts npm at once, so that other steps can run beside it. Resolves to whether it succeeded. */
async function npm(args, env = {}) {
  const cli = process.env.npm_execpath;
  const [command, ...rest] = cli?.endsWith("npm-cli.js") ? [process.execPath, cli, ...args] : ["npm", ...args];
  const child = spawn(command, rest, { cwd: ROOT, stdio: ["ignore", 2, 2], env: { ...process.env, ...env } });
  const [status] = await once(child, "exit").catch(() => []);
  return status === 0;
}

/** Only better-sqlite3 needs its install script, and `buildSqlite` runs that. */
export async function fetchPackages(folder = ".") {
  if (!(await npm(["ci", "--prefix", at(folder), "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"])))
    fail("npm could not install the packages. See its message above.");
}

/** `meanwhile` runs while better-sqlite3 compiles, if it has to. */
export async function installPackages(meanwhile) {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    fail(`Leakhunt needs Node.js 20.19 or later; this is ${process.version}.`);
  await unlessCurrent("node_modules/.leakhunt-installed", ["package-lock.json"], async () => {
    log("installing npm packages");
    const isSatisfied = existsSync(at("node_modules")) && works("npm", ["ls", "--include=dev"]);
    if (!isSatisfied) await fetchPackages();
    await Promise.all([buildSqlite(), meanwhile?.()]);
  });
}

/** The packages in tools/, which only linting and testing need. */
export function installTools() {
  return unlessCurrent("tools/node_modules/.leakhunt-installed", ["tools/package-lock.json"], () => {
    log("installing the linters and the tests' clients");
    return fetchPackages("tools");
  });
}

export async function buildSqlite() {
  // The nearest file of this name counts, so this one hides the one at the root.
  writeFileSync(at("node_modules/.prebuild-installrc"), "; Empty on purpose.\n");
  const loads = () => works(process.execPath, ["-e", "new (require('better-sqlite3'))(':memory:')"]);
  if (loads()) return;
  log("building better-sqlite3 (about two minutes where no prebuilt one can be downloaded)");
  // With Node's own headers at hand, node-gyp has nothing to download.
  const prefix = dirname(dirname(realpathSync(process.execPath)));
  const headers = existsSync(join(prefix, "include/node/node.h")) ? { npm_config_nodedir: prefix } : {};
  const rebuild = async () =>
    (await npm(["run", "install", "--prefix", at("node_modules/better-sqlite3")], { JOBS: "max", ...headers })) &&
    loads();
  if (await rebuild()) return;
  if (installSystemPackages(["python3", "make", "g++"], "to compile better-sqlite3") && (await rebuild())) return;
  fail("better-sqlite3 did not build. It needs python3, make and a C++ compiler.");
}

/**
 * Each project with its compiler. The native one takes a sixth of the time, which an install from git would pay. It has
 * no `outFile`, which the page's script needs, and no API for dependency-cruiser, so the older one stays too.
 */
export const PROJECTS = [
  [at("node_modules/typescript-native/bin/tsc"), "-p", "."],
  [at("node_modules/typescript/bin/tsc"), "-p", "src/report/browser"],
];

/** `isForPackage` leaves out what an installed copy has no use for: the type check and the bundled servers. */
export function build({ isForPackage = false } = {}) {
  const sources = readdirSync(at("src"), { recursive: true })
    .map((path) => join("src", path))
    .filter((path) => statSync(at(path)).isFile() && !path.endsWith(".test.ts"));
  const inputs = [
    ...sources.sort(),
    "tsconfig.json",
    "package-lock.json",
    "scripts/bundle-servers.js",
    "scripts/support/bundle.js",
  ];
  return unlessCurrent("dist/.built", inputs, async () => {
    log("compiling");
    rmSync(at("dist"), { recursive: true, force: true });
    for (const project of PROJECTS)
      if (!step(process.execPath, [...project, ...(isForPackage ? ["--noCheck"] : [])]))
        fail("the source does not compile.");
    if (!isForPackage && !step(process.execPath, [at("scripts/bundle-servers.js")]))
      log("the MCP servers could not be bundled, so they will start more slowly.");
    (await import("../dist/catalog/yaml-file.js")).saveParsedCatalog();
    copyFileSync(at("src/report/browser/page.css"), at("dist/report/page.css"));
    chmodSync(at("dist/cli/main.js"), 0o755);
  });
}

/** Installs only where this user already may. Otherwise it prints the command. */
function installSystemPackages(packages, purpose) {
  const hasApt = works("apt-get", ["--version"]);
  const isRoot = process.getuid?.() === 0;
  if (!hasApt || !(isRoot || works("sudo", ["-n", "true"]))) {
    const how = hasApt ? "run: sudo apt-get install" : "install with your package manager:";
    log(`${purpose}, ${how} ${packages.join(" ")}. Going on without.`);
    return false;
  }
  log(`${purpose}, installing ${packages.join(", ")} with apt-get`);
  const apt = (...args) => {
    const command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "Dpkg::Use-Pty=0", ...args];
    return isRoot ? step(command[0], command.slice(1)) : step("sudo", ["-n", ...command]);
  };
  apt("update");
  const isInstalled = apt("install", "-y", "--no-install-recommends", ...packages);
  if (!isInstalled) log("apt-get failed. Going on without.");
  return isInstalled;
}

/** Finds or installs the browser and the sandbox. The product's own probe judges them, by running a command. */
export async function provideMachine() {
  const { findBrowser } = await import("../dist/servers/chromium.js");
  const { missingForBubblewrap } = await import("../dist/world/sandbox/bubblewrap-setup.js");
  const { missingPrograms } = await import("../dist/world/sandbox/toolkit.js");
  const hasSandbox = process.platform === "linux" && process.env.LEAKHUNT_SANDBOX !== "just-bash";
  const sandbox = hasSandbox ? [...new Set([...missingForBubblewrap(), ...missingPrograms()])] : [];
  const browser = process.env.LEAKHUNT_BROWSER || findBrowser() ? [] : ["chromium"];
  const stamp = at("node_modules/.leakhunt-tried");
  const wanted = [...sandbox, ...browser].join(" ");
  if (wanted === "" || (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted)) return;
  const results = [
    sandbox.length === 0 || installSystemPackages(sandbox, "for the sandbox"),
    browser.length === 0 || installSystemPackages(browser, "for the browser"),
  ];
  // What could not be installed is not tried on every start. Each run still says what it lacks.
  if (results.includes(false)) writeFileSync(stamp, wanted);
  else if (sandbox.length > 0) {
    const { bubblewrapProblem } = await import("../dist/stage/machine.js");
    log(
      `the sandbox ${(await bubblewrapProblem()) ? "does not run here, so just-bash will serve" : "ran a test command"}`,
    );
  }
}

/** Debian's redis-tools has the server itself, under the last name. Its redis-server only adds a system service. */
export const REDIS_PROGRAMS = ["redis-server", "valkey-server", "redis-check-rdb"];

/** Only the queue's tests and its soak need it. Each starts a server of its own. */
export function provideRedis() {
  const isThere = REDIS_PROGRAMS.some((name) => works(name, ["--version"]));
  if (!isThere) installSystemPackages(["redis-tools"], "for the queue's tests");
}
