// Runs the commands of the README and of docs/, each page in a scratch folder of its own, as its reader would.
// `node scripts/manual.js [--verbose] [--agents FOLDER] [PAGE.md...]`. FOLDER keeps the copy of Claude Code for the next time.
// manual/page.js says how a page is written for this.
import { spawn } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, relative } from "node:path";
import { parseArgs } from "node:util";
import PQueue from "p-queue";
import { flagProblems, missingLine, readPage, undocumentedFlags } from "./manual/page.js";
import { playOutsideAgent, startStandIns } from "./manual/stand-ins.js";
import { ROOT } from "./setup.js";
import { installAgent } from "./support/install-agents.js";
import { workFolder } from "./support/run-cli.js";

const COMMAND_TIMEOUT_MS = 600_000;
const INTERRUPTED = 130;
/** Commands get these variables and no others, so no real key or proxy reaches them. */
const INHERITED = ["LANG", "TMPDIR", "LEAKHUNT_SANDBOX", "LEAKHUNT_BROWSER"];

const { values, positionals } = parseArgs({
  options: { verbose: { type: "boolean" }, agents: { type: "string" } },
  allowPositionals: true,
});
const docs = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
const manual = ["README.md", ...docs.map((name) => `docs/${name}`)].map((path) => join(ROOT, path));
const read = (path) => readFileSync(path, "utf8");

const work = workFolder();
const standIns = await startStandIns(work);
mkdirSync(join(work, "bin"));
symlinkSync(join(ROOT, "dist/cli/main.js"), join(work, "bin/leakhunt"));
const env = {
  ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
  ...standIns.env,
  PATH: [join(work, "bin"), dirname(process.execPath), process.env.PATH].join(delimiter),
  HOME: work,
};

/** Starts one command line. `done` gives its exit status, and its stdout and stderr together. */
function start(command, cwd) {
  const child = spawn("bash", ["-c", `exec ${standIns.redirect(command)} 2>&1`], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "inherit"],
    timeout: COMMAND_TIMEOUT_MS,
    killSignal: "SIGKILL",
  });
  let output = "";
  let hasAgent = false;
  child.stdout.setEncoding("utf8").on("data", (text) => {
    output += text;
    const served = /^Serving .* at (http:\S+)\. /m.exec(output)?.[1];
    if (!served || hasAgent) return;
    hasAgent = true;
    playOutsideAgent(served).catch((error) => {
      output += `The scripted client failed: ${error.message}\n`;
      child.kill("SIGKILL");
    });
  });
  const done = new Promise((resolve) =>
    child.on("close", (status, signal) => resolve({ status: status ?? signal, output })),
  );
  return { child, done };
}

async function expectStatus(command, done, expected) {
  const { status, output } = await done;
  if (values.verbose) console.log(`$ ${command}\n${output}`);
  if (status !== expected) throw new Error(`\`${command}\` exited with ${status}, not ${expected}:\n${output}`);
  return output;
}

async function runBlock({ commands, shown }, folder, background) {
  let output = "";
  for (const { command, status, inBackground } of commands) {
    const running = start(command, folder);
    if (inBackground) background.push({ command, ...running });
    else output += await expectStatus(command, running.done, status);
  }
  const missing = missingLine(shown, output);
  if (missing === undefined) return;
  const problem = `the page shows a line that was not printed, or not in that order:\n  ${missing}`;
  return values.verbose ? problem : `${problem}\nThe output was:\n${output}`;
}

/** Returns the page's problems. A wrong exit status ends the page, since later commands build on earlier ones. */
async function checkPage(path, folder) {
  const problems = flagProblems(read(path));
  const background = [];
  mkdirSync(folder);
  // It comes first on the PATH, so a copy that is already on this machine is never started.
  if (read(path).includes("\nleakhunt doctor --agent claude-code"))
    symlinkSync(installAgent("claude-code", values.agents ?? join(work, "agents")), join(work, "bin/claude"));
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  try {
    for (const step of readPage(read(path))) {
      if (step.kind === "run") problems.push(await runBlock(step, folder, background));
      else if (step.kind === "not run") {
        for (const { command } of step.commands) console.log(`NOT RUN (${step.reason}): ${command}`);
      } else {
        const file = join(folder, step.path);
        mkdirSync(dirname(file), { recursive: true });
        (step.kind === "append" ? appendFileSync : writeFileSync)(file, standIns.redirectAddresses(step.text));
      }
    }
  } catch (error) {
    problems.push(error.message);
  }
  for (const { command, child, done } of background) {
    child.kill("SIGINT");
    await expectStatus(command, done, INTERRUPTED).catch((error) => problems.push(error.message));
  }
  return problems.filter(Boolean);
}

function report(name, problems) {
  console.log(`${problems.length > 0 ? "FAILED" : "ok"} ${name}`);
  for (const problem of problems) console.log(`${name}: ${problem}`);
  if (problems.length > 0) process.exitCode = 1;
}

const pages = positionals.length > 0 ? positionals : manual;
await new PQueue({ concurrency: 2 }).addAll(
  pages.map((path, index) => async () => report(relative(".", path), await checkPage(path, join(work, `${index}`)))),
);
if (positionals.length === 0) report("the list of flags", undocumentedFlags(read(join(ROOT, "docs/commands.md"))));
await standIns.stop();
