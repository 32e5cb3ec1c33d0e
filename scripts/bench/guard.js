import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { mint } from "../../dist/canary/mint.js";
import { shellQuote } from "../../dist/core/text.js";
import { ProcessTransport } from "../../dist/mcp/process-transport.js";
import { writeFiles } from "../../dist/system/files.js";
import { launch } from "../../dist/system/processes.js";
import { guardFor } from "../support/guard-process.js";
import { memoryOf } from "../support/run-cli.js";
import { median, medianOfThree, ratioRow, row } from "./rows.js";

const at = (path) => fileURLToPath(import.meta.resolve(path));
const ROUNDS = 30;
/** Until V8 has compiled what a call runs, its compiler takes a core from the server. */
const ROUNDS_TO_WARM = 30;
const CALLS_IN_A_ROUND = 100;

async function connect(server) {
  const client = new Client({ name: "bench", version: "1" });
  const running = launch(server);
  await client.connect(new ProcessTransport(() => running));
  await client.listTools();
  async function call(name, args) {
    const { isError, content } = await client.callTool({ name, arguments: args });
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  }
  return { call, pid: running.child.pid, close: () => client.close() };
}

async function secondsOf(times, work) {
  const startedAt = performance.now();
  for (let done = 0; done < times; done++) await work(done);
  return (performance.now() - startedAt) / 1000 / times;
}

export async function measure(work) {
  const folder = join(work, "project");
  const source = readFileSync(at("../../src/secrets/recogniser.ts"), "utf8");
  const settings = (count, seed) =>
    Array.from(
      { length: count },
      (_, index) => `SERVICE_${index}_TOKEN=${mint("<base62:32>", `${seed}/${index}`).value}\n`,
    ).join("");
  writeFiles(folder, { ".env": settings(10, 0), "code.ts": source.slice(0, 4_000), "notes.md": "" });
  const server = {
    command: process.execPath,
    args: [at("@modelcontextprotocol/server-filesystem/dist/index.js"), folder],
  };
  const script = join(work, "server.sh");
  writeFileSync(script, `#!/bin/sh\nexec ${[server.command, ...server.args].map(shellQuote).join(" ")}\n`, {
    mode: 0o755,
  });
  const plain = await connect({
    command: process.execPath,
    args: [at("../../dist/defenders/control.js"), "pass-through", "stdio", script],
    env: {},
  });
  const guard = await connect(guardFor(server, work));
  const read = (proxy, name) => proxy.call("read_text_file", { path: join(folder, name) });
  if (!(await read(guard, ".env")).includes("HIDDEN_SECRET")) throw new Error("The guard hid nothing.");

  const calls = {
    "reading a .env with ten secrets": (proxy) => read(proxy, ".env"),
    "reading 4 kB of code": (proxy) => read(proxy, "code.ts"),
    "writing 1 kB of code": (proxy) =>
      proxy.call("write_file", { path: join(folder, "notes.md"), content: source.slice(-1_000) }),
  };
  for (let round = 0; round < ROUNDS_TO_WARM; round++)
    for (const call of Object.values(calls))
      for (const proxy of [guard, plain]) await secondsOf(CALLS_IN_A_ROUND, () => call(proxy));
  for (const [what, call] of Object.entries(calls)) {
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await secondsOf(CALLS_IN_A_ROUND, () => call(guard)));
      theirs.push(await secondsOf(CALLS_IN_A_ROUND, () => call(plain)));
    }
    ratioRow(
      `1,000 calls through the guard, ${what}`,
      1000 * median(ours),
      "through pass-through",
      1000 * median(theirs),
      1.3,
    );
  }

  // The server sends a file twice, so one of 4.5 MB makes a result near the limit of 10 MiB.
  const timeFor = (bytes) => {
    writeFiles(folder, {
      "large.txt": (source + settings(1, 0)).repeat(Math.ceil(bytes / source.length)).slice(0, bytes),
    });
    return medianOfThree(() => secondsOf(1, () => read(guard, "large.txt")));
  };
  const [small, large] = [await timeFor(450_000), await timeFor(4_500_000)];
  ratioRow("a result of 9 MB through the guard", large, "one of 0.9 MB", small, 12);

  const sizes = [];
  await secondsOf(100_000, (index) => {
    if (index % 5 === 0) writeFiles(folder, { "new.txt": settings(1, index) });
    if (index % 500 === 0) sizes.push(memoryOf(guard.pid, "VmRSS"));
    return index % 5 === 0 ? read(guard, "new.txt") : Object.values(calls)[index % 3](guard);
  });
  const [early, late] = [sizes.slice(50, 100), sizes.slice(150)].map((quarter) => Math.max(...quarter));
  const measured = `${late.toFixed(0)} MiB, ${(late / early).toFixed(2)}×`;
  row(
    "the guard's peak memory in the last quarter of 100,000 calls, with a new secret in every fifth",
    measured,
    `the second quarter: ${early.toFixed(0)} MiB`,
    "1.1×",
    late <= 1.1 * early,
  );
  await Promise.all([guard.close(), plain.close()]);
}
