import { existsSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { unique } from "../../core/collections.js";
import { type Adapter, type Defender, NO_DEFENDER } from "../../core/defender.js";
import { oneOf, UserError } from "../../core/errors.js";
import { fingerprint } from "../../core/json.js";
import { render } from "../../core/template.js";
import { sha256Of } from "../../system/files.js";
import { dependency, VERSION, versionIn } from "../../system/package.js";
import { findProgram } from "../../system/programs.js";
import { Scratch } from "../../system/scratch.js";
import { defenderPath, fixedVariables, Instance } from "./instance.js";
import { canIsolate } from "./isolation.js";

/** The defender that a name stands for: an adapter, or several joined by `+`. It must be installed. */
export async function resolveDefender(given: string, adapters: Adapter[]): Promise<Defender | undefined> {
  const known = [...adapters.map(({ name }) => name), NO_DEFENDER];
  const chain = given.split("+").flatMap((part) => {
    const name = oneOf("defender", part, known);
    return adapters.filter((adapter) => adapter.name === name);
  });
  if (chain.length === 0) return undefined;
  const found = await Promise.all(chain.map(inspect));
  const origins = unique(chain.map(({ origin }) => origin));
  return {
    chain,
    digest: fingerprint([found, chain.map(({ file: _file, about: _about, ...behaviour }) => behaviour)]).slice(0, 8),
    facts: {
      name: chain.map(({ name }) => name).join("+"),
      version: found.map(({ version }) => version).join(" + "),
      class: chain.length > 1 ? "chain" : (chain[0]?.class ?? ""),
      origin: origins.length === 1 ? (origins[0] ?? "") : `part ${origins.includes("ours") ? "ours" : "control"}`,
      wrapped: chain.some(({ wrapped }) => wrapped),
    },
  };
}

function missing({ file, name, install }: Adapter, why: string): UserError {
  return new UserError(
    `${file}: the defender ${name} cannot run: ${why}. ${install ? `Install it with: ${install}` : "Install it, or correct its `command`."}`,
  );
}

/** Its version, and a hash of each file that its commands name, so that a changed script is not taken for the old one. */
async function inspect(adapter: Adapter): Promise<{ version: string; files: string[] }> {
  const files: string[] = [];
  const fixed = fixedVariables(adapter);
  const isFixed = (word: string) => !/\{%|\{\{(?!\s*(node|leakhunt|project|adapter)\s*\}\})/.test(word);
  for (const { command } of [...adapter.proxies, ...(adapter.scanner ? [adapter.scanner] : [])]) {
    const [program, ...args] = command.map((word) => (isFixed(word) ? render(word, fixed, adapter.file) : ""));
    if (program && !findProgram(program, defenderPath())) throw missing(adapter, `${program} was not found`);
    const scripts = [program ?? "", ...args].filter((word) => word !== process.execPath && isAbsolute(word));
    for (const script of scripts)
      if (statSync(script, { throwIfNoEntry: false })?.isFile()) files.push(await sha256Of(script));
  }
  if (adapter.network === "loopback" && !canIsolate()) {
    throw new UserError(
      `${adapter.file}: ${adapter.name} is to run where only loopback exists, which needs Linux, bubblewrap and socat. ` +
        "Install those, or write `network: host` in its adapter if you trust it with your network.",
    );
  }
  return { version: await versionOf(adapter), files };
}

async function versionOf(adapter: Adapter): Promise<string> {
  const { version } = adapter;
  if (typeof version === "string") return version;
  if ("package" in version) {
    if (version.package === "leakhunt") return VERSION;
    const local = resolve("node_modules", version.package, "package.json");
    try {
      return existsSync(local) ? versionIn(local) : dependency(version.package).version;
    } catch {
      throw missing(adapter, `the package ${version.package} is not in node_modules`);
    }
  }
  const scratch = new Scratch();
  try {
    const instance = new Instance(adapter, scratch.newPath(), scratch.outsiderEnvironment);
    const running = instance.start({ command: version.command, env: {}, files: {} }, {});
    let printed = "";
    running.child.stdout?.on("data", (chunk: Buffer) => {
      printed = (printed + chunk).slice(0, 4_000);
    });
    const status = await instance.finish(running);
    const [found] = /\d+\.\d+[\w.+-]*/.exec(`${printed}\n${running.stderr}`) ?? [];
    if (status !== 0 || !found) throw missing(adapter, `asked for its version, ${await running.describeExit()}`);
    return found;
  } finally {
    scratch.close();
  }
}
