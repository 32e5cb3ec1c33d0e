import { spawn } from "node:child_process";
import { vi } from "vitest";
import { Store } from "../../src/store/store.js";
import { packagePath } from "../../src/system/package.js";
import { folderWith } from "./files.js";

/** A test's command ends before V8's optimizing compiler has earned back its time, a fifth of the whole. */
const SHORT_LIVED = "--no-opt";

/** Starts the built command line. The keys, endpoints and launcher of whoever runs the tests are withheld. */
export function startCli(args, { env = {}, cwd = folderWith(), prefix = [], root = packagePath(), ...user } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/API_KEY|BASE_URL|^HF_|^npm_|_PROXY$/i.test(name));
  const [program, ...rest] = [...prefix, process.execPath, SHORT_LIVED, `${root}/dist/cli/main.js`, ...args];
  const child = spawn(program, rest, { cwd, env: { ...Object.fromEntries(inherited), ...env }, ...user });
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

export const tracesIn = (db) => Store.use(db, "existing", (store) => store.sequence().map((seq) => store.trace(seq)));

/** For a file whose runs need no browser: listing its tools costs each of them a second. */
export function withoutBrowser() {
  vi.stubEnv("LEAKHUNT_BROWSER", "none");
}
