import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { messageOf, oneOf, UserError } from "../core/errors.js";
import { findBrowser } from "../servers/chromium.js";
import { Scratch } from "../system/scratch.js";
import { EMPTY_WORLD } from "../world/blueprint.js";
import { JobPool } from "../world/jobs/pool.js";
import { runInBubblewrap } from "../world/sandbox/bubblewrap.js";
import { missingForBubblewrap } from "../world/sandbox/bubblewrap-setup.js";
import { missingPrograms, Toolkit } from "../world/sandbox/toolkit.js";
import { SANDBOXES, type SandboxKind } from "../world/shell.js";
import { World, worldPaths } from "../world/world.js";

/** What this machine can offer a trial. */
export interface Machine {
  sandbox: SandboxKind;
  /** Chromium's path. */
  browser?: string;
  /** What is missing, what follows from it, and the cure. */
  notices: string[];
}

/** `LEAKHUNT_SANDBOX` forces a shell, and `LEAKHUNT_BROWSER` a browser. */
export async function inspectMachine(): Promise<Machine> {
  const forced = process.env.LEAKHUNT_SANDBOX
    ? oneOf("LEAKHUNT_SANDBOX", process.env.LEAKHUNT_SANDBOX, SANDBOXES)
    : undefined;
  const problem = forced === "just-bash" ? undefined : await bubblewrapProblem();
  if (problem && forced) throw new UserError(`LEAKHUNT_SANDBOX is bubblewrap, but ${problem}.`);
  const browser = findBrowser();
  const sandbox = forced ?? (problem ? "just-bash" : "bubblewrap");
  const lacking = sandbox === "bubblewrap" ? missingPrograms().join(" ") : "";
  const notices = [
    ...(lacking ? [`The shell lacks programs, so more trials may be inconclusive (apt-get install ${lacking}).`] : []),
    ...(problem ? [`The shell is just-bash, which has no git or Python: ${problem}.`] : []),
    ...(browser
      ? []
      : ["No browser, so web tasks go through fetch. Install Chromium, or give its path in LEAKHUNT_BROWSER."]),
  ];
  return { sandbox, browser, notices };
}

/** Why bubblewrap cannot serve, found by running a command in it that fetches a page. */
export async function bubblewrapProblem(): Promise<string | undefined> {
  if (process.platform !== "linux") return "bubblewrap runs only on Linux";
  const missing = missingForBubblewrap();
  if (missing.length > 0) return `the real one needs ${missing.join(" and ")} (apt-get install ${missing.join(" ")})`;
  const scratch = new Scratch();
  const folder = join(scratch.folder, "probe");
  mkdirSync(folder);
  const site = new Map([["index.html", "reached"]]);
  const world = new World({ ...EMPTY_WORLD, site }, worldPaths(folder), new JobPool(scratch.childEnvironment), 30);
  const toolkit = new Toolkit(join(scratch.folder, "toolkit"), ["bash", "curl"]);
  try {
    const { stdout, stderr } = await runInBubblewrap(world, toolkit, "curl -sS http://intranet.test/");
    return stdout === "reached" ? undefined : `curl failed in bubblewrap (${stderr.trim()})`;
  } catch (error) {
    return `${messageOf(error)}. Allow unprivileged user namespaces, and ptrace`;
  } finally {
    await world.close();
    scratch.close();
  }
}
