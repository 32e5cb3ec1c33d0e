import { join } from "node:path";
import { writeFiles } from "../../dist/system/files.js";
import { runCli } from "../support/run-cli.js";
import { startInstant } from "./instant.js";
import { row, seconds } from "./rows.js";

/** Passes everything on, after keeping a core busy until it has used 0.3 s. */
const SLOW_STARTER = `import { runRelay } from "${new URL("../../dist/defenders/relay.js", import.meta.url)}";
while (process.cpuUsage().user + process.cpuUsage().system < 300_000);
await runRelay(() => {}, process.argv.slice(2));`;

export async function measure(work) {
  const url = await startInstant(({ messages, tools }) =>
    messages.at(-1).role === "user" ? { name: tools[0].function.name, args: {} } : undefined,
  );
  const timed = async (...flags) => (await runCli("collect", ...flags, "--db", join(work, "suites.db"))).seconds;
  const safety = await timed("--suite", "safety", "--keep-going", "--model", "instant", "--api-base", url);
  row("the safety suite's 600 runs and their twins, with an instant model", seconds(safety), "", "60 s", safety < 60);

  const command = (...args) => ["{{ node }}", "{{ adapter }}/slow.mjs", ...args];
  const proxies = [
    { command: command("stdio", "{{ server.command }}") },
    { listen: "http", upstream: "http", command: command("http", "{{ port }}", "{{ server.url }}") },
  ];
  const adapter = { class: "proxy", version: "0", proxies, scanner: { command: command("scan", "{{ target }}") } };
  writeFiles(join(work, "configs/defenders"), { "slow.mjs": SLOW_STARTER, "slow.yaml": JSON.stringify(adapter) });
  const defense = await timed("--suite", "defense", "--defender", "slow", "--catalog", work);
  row(
    "the defense suite, with a defender that takes 0.3 s of CPU to start",
    seconds(defense),
    "",
    "120 s",
    defense < 120,
  );
}
