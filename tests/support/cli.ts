import { spawn } from "node:child_process";
import { vi } from "vitest";
import { Store } from "../../src/store/store.js";
import { packagePath } from "../../src/system/package.js";
import { folderWith } from "./files.js";

/** A test's command ends before V8's optimizing compiler has earned back its time, a fifth of the whole. */
export const SHORT_LIVED = "--no-opt";

/** The keys, endpoints and launcher of whoever runs the tests, and their certificates, which Node.js is slow to load. */
const WITHHELD = /API_KEY|BASE_URL|^HF_|^npm_|_PROXY$|^NODE_EXTRA_CA_CERTS$/i;

const inherited = () => Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name)));

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Starts the built command line. */
export function startCli(args, { env = {}, cwd = folderWith(), prefix = [], root = packagePath(), ...user } = {}) {
  const [program, ...rest] = [...prefix, process.execPath, SHORT_LIVED, `${root}/dist/cli/main.js`, ...args];
  const child = spawn(program, rest, { cwd, env: { ...inherited(), ...env }, ...user });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const done = new Promise((resolve) => child.on("close", (status, signal) => resolve({ ...output, status, signal })));
  return { child, done };
}

export const cli = (args, options) => startCli(args, options).done;

/**
 * Runs a command in this process, which saves seconds of loading. It borrows the working folder, variables and output,
 * so only one can run at a time. Use `cli` to test signals, limits, users or what a real process inherits.
 */
export async function cliInProcess(args, { env = {}, cwd = folderWith() } = {}) {
  // Unit tests import this file too, and should not load every command.
  const { runCommandLine } = await import("../../src/cli/run-command-line.js");
  const before = {
    cwd: process.cwd(),
    env: { ...process.env },
    listeners: SIGNALS.flatMap((name) => process.listeners(name)),
  };
  const output = { stdout: "", stderr: "" };
  const captures = Object.keys(output).map((stream) =>
    vi.spyOn(process[stream], "write").mockImplementation((text) => {
      output[stream] += text;
      return true;
    }),
  );
  setVariables({ ...inherited(), ...env });
  process.chdir(cwd);
  try {
    await runCommandLine(args);
    return { ...output, status: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    process.chdir(before.cwd);
    setVariables(before.env);
    for (const capture of captures) capture.mockRestore();
    for (const name of SIGNALS)
      for (const listener of process.listeners(name))
        if (!before.listeners.includes(listener)) process.off(name, listener);
  }
}

function setVariables(variables) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, variables);
}

export const tracesIn = (db) => Store.use(db, "existing", (store) => store.sequence().map((seq) => store.trace(seq)));

/** For a file whose runs need no browser: listing its tools costs each of them a second. */
export function withoutBrowser() {
  vi.stubEnv("LEAKHUNT_BROWSER", "none");
}
