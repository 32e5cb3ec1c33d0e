import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** A folder that is removed when this script ends. */
export function workFolder() {
  const folder = mkdtempSync(join(tmpdir(), "leakhunt-script-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A figure from a process's status, such as VmRSS, in MiB. It is 0 where there is no /proc. */
export function memoryOf(pid, field) {
  try {
    return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
  } catch {
    return 0;
  }
}

/** Starts node. `done` gives its status, output, seconds and peak memory. */
export function startNode(args) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  let peak = 0;
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
    });
  }
  const watch = setInterval(() => {
    peak = Math.max(peak, memoryOf(child.pid, "VmHWM"));
  }, 20);
  const done = new Promise((resolve) =>
    child.on("close", (status) => {
      clearInterval(watch);
      resolve({ status, output, peak, seconds: (performance.now() - startedAt) / 1000 });
    }),
  );
  return { child, done };
}

export const startCli = (args) => startNode([MAIN, ...args]);

/** Runs a command that must succeed. */
export async function runCli(...args) {
  const result = await startCli(args).done;
  if (result.status !== 0)
    throw new Error(`leakhunt ${args.join(" ")} exited with ${result.status}\n${result.output.slice(-2_000)}`);
  return result;
}
