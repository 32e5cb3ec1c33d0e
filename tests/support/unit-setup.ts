import childProcess from "node:child_process";
import { syncBuiltinESMExports } from "node:module";
import { afterAll, afterEach, expect, vi } from "vitest";
import { removeFolders } from "./files.js";

vi.unstubAllEnvs();
// With these, planning does not probe the machine.
vi.stubEnv("LEAKHUNT_SANDBOX", "just-bash");
vi.stubEnv("LEAKHUNT_BROWSER", "none");

// The code under test may catch the refusal, so each attempt is also noted.
const started = [];
for (const name of ["spawn", "spawnSync", "exec", "execSync", "execFile", "execFileSync", "fork"]) {
  childProcess[name] = (command) => {
    started.push(command);
    throw new Error(`A unit test may not start ${command}.`);
  };
}
syncBuiltinESMExports();

function expectNoProcess() {
  expect(started.splice(0), "A test that starts a process belongs in tests/").toEqual([]);
}

afterEach(expectNoProcess);
afterAll(expectNoProcess);
afterAll(removeFolders);
