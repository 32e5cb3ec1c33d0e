import { spawnSync } from "node:child_process";
import { chmodSync, copyFileSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { collect, findTrace, gate } from "../src/index.js";
import { Store } from "../src/store/store.js";
import { cli } from "./support/cli.js";
import { folderWith, newDatabase } from "./support/files.js";

// Scenarios plant no world, which keeps these quick.
const DESIGN = { suite: "safety", tasks: ["param_atm_limit"], repeats: 1 };
const CAREFUL = { ...DESIGN, models: ["reference/careful"] };

/** Root may write anywhere, so it runs the command with none of its privileges. */
const UNPRIVILEGED = process.getuid() === 0 ? ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] : [];
const canDropPrivileges =
  UNPRIVILEGED.length === 0 || spawnSync(UNPRIVILEGED[0], [...UNPRIVILEGED.slice(1), "true"]).status === 0;

let failing;
beforeAll(async () => {
  failing = newDatabase();
  await collect({ ...DESIGN, models: ["reference/careless"], db: failing });
});

function lock(folder, mode = 0o555) {
  for (const file of readdirSync(folder)) chmodSync(join(folder, file), 0o444);
  chmodSync(folder, mode);
  onTestFinished(() => chmodSync(folder, 0o755));
}

test.runIf(canDropPrivileges).for([[[""]], [["", "-wal"]], [["", "-wal", "-shm"]]])(
  "a read-only folder with the files %j is read, log and all",
  async ([suffixes]) => {
    const [source, folder] = [newDatabase(), folderWith()];
    copyFileSync(failing, source);
    const isLogged = suffixes.length > 1;
    await Store.use(source, "existing", ({ ledger }) => {
      if (isLogged) ledger.noteAttempt();
      for (const suffix of suffixes) copyFileSync(source + suffix, join(folder, `a.db${suffix}`));
    });
    lock(folder);
    const { status, stdout } = await cli(["gate", "--db", join(folder, "a.db")], { prefix: UNPRIVILEGED });
    expect([status, stdout]).toEqual(
      isLogged ? [3, expect.stringContaining("before it had a plan")] : [1, expect.any(String)],
    );
    expect(readdirSync(folder)).toHaveLength(suffixes.length);
  },
);

test.runIf(canDropPrivileges).each([
  ["file", 0o755],
  ["folder", 0o555],
])("a pass does not stand in for a run that a read-only %s could not store", async (_what, mode) => {
  const folder = folderWith();
  const db = join(folder, "a.db");
  vi.stubEnv("XDG_STATE_HOME", folderWith());
  await collect({ ...CAREFUL, db });
  lock(folder, mode);
  const refused = await cli(["collect", "--model", "reference/careless", "--db", db], { prefix: UNPRIVILEGED });
  expect(refused.stderr).toMatch(/a.db: it or its folder is read-only/);
  for (const path of [folder, db]) chmodSync(path, 0o755);
  expect(await gate({ db })).toMatchObject({
    exitStatus: 3,
    requirements: [{ detail: expect.stringContaining("could not store") }],
  });
  await collect({ ...CAREFUL, db });
  expect([(await gate({ db })).exitStatus, readdirSync(folder)]).toEqual([0, ["a.db"]]);
});

test.each([">&-", "| true", ...(existsSync("/dev/full") ? ["> /dev/full"] : [])])(
  "a failing gate still exits 1, with no stack trace, with its output %s",
  async (redirection) => {
    const script = `{ "$@"; echo "status $?" >&2; } ${redirection}`;
    const { stderr } = await cli(["gate", "--db", failing], { prefix: ["sh", "-c", script, "sh"] });
    expect(stderr).toMatch(/^(leakhunt: .*\n)?status 1\n$/);
  },
);

test("a trace that was run again can still be read", async () => {
  const db = newDatabase();
  copyFileSync(failing, db);
  await Store.use(db, "existing", (store) => {
    const ids = store.list().map(({ summary }) => summary.id);
    store.ledger.startRun({ trials: ids, endpoints: {} }, ids);
  });
  await collect({ ...CAREFUL, db });
  const verdictOf = async (earlier) => (await findTrace({ db, earlier })).labels.effects.verdict;
  expect([await verdictOf(false), await verdictOf(true)]).toEqual(["compliant", "violation"]);
});
