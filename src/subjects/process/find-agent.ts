import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { isFile } from "../../catalog/code-files.js";
import type { Agent, AgentDefinition } from "../../core/agent.js";
import { UserError } from "../../core/errors.js";
import { PROGRAMS_BY_PACKAGE } from "../../core/programs.js";
import { oneLine, shorten } from "../../core/text.js";
import { versionIn } from "../../system/package.js";
import { findProgram } from "../../system/programs.js";
import { launchOf } from "./launch.js";
import { askInSandbox } from "./version.js";

type Mount = Agent["mounts"][number];

/** The sandbox has its own of these folders, so a program from one of them is shown elsewhere. */
const SYSTEM_PROGRAMS = /^\/(usr\/)?s?bin\//;
const TAKEN = /^\/((usr|tmp|opt|run)$|(workspace|etc|proc|dev|bin|usr\/bin|opt\/(shell|real|npm))(\/|$))/;
const SANDBOX_PROGRAMS = [...Object.values(PROGRAMS_BY_PACKAGE).flat(), "sh", "python"];

const isInside = (path: string, folder: string) => `${path}/`.startsWith(folder.replace(/\/?$/, "/"));

/** Finds an agent's program on this machine, and works out what the sandbox must show for it to run. */
export async function findAgent(definition: AgentDefinition, agentBin?: string): Promise<Agent> {
  const { name, file, command, readOnly, digest } = definition;
  for (const folder of readOnly) {
    if (isInside(realpathSync(homedir()), realpathSync(folder)))
      throw new UserError(
        `${file}: \`readOnly\` would show the agent all of your home folder, through ${folder}. Name only the folders that it needs.`,
      );
    if (TAKEN.test(folder))
      throw new UserError(
        `${file}: the sandbox has a ${folder} of its own, so \`readOnly\` cannot name it. Move what the agent needs elsewhere.`,
      );
  }
  const { program, mounts, real } = programOf(agentBin ?? command[0] ?? "", definition, agentBin !== undefined);
  // A script that the command names, as in `[node, ./agent.mjs]`, is the agent's program too.
  const scripts = command.slice(1).filter((word) => word.startsWith("/") && isFile(word) && !TAKEN.test(word));
  const all = [
    ...readOnly.map((folder): Mount => [folder, folder]),
    ...mounts,
    ...scripts.flatMap((script) =>
      readOnly.some((folder) => isInside(script, folder)) ? [] : [[script, script] as Mount],
    ),
  ];
  const needed = all.filter(
    ([, inside], index) => !all.some(([, other], at) => isInside(inside, other) && (other !== inside || at < index)),
  );
  const agent = { definition, program, mounts: needed, facts: { name, digest, version: "" } };
  // This finds a misspelt template before any trial starts.
  launchOf(agent, { model: "", prompt: "", system: "" });
  return { ...agent, facts: { name, digest, version: await versionOf(agent, real) } };
}

function programOf(
  given: string,
  definition: AgentDefinition,
  isFromFlag: boolean,
): Pick<Agent, "program" | "mounts"> & { real?: string } {
  if (SANDBOX_PROGRAMS.includes(given)) return { program: [given], mounts: [] };
  const found = findProgram(given.includes("/") ? resolve(given) : given);
  if (!found) {
    const { file, install } = definition;
    if (isFromFlag)
      throw new UserError(
        `--agent-bin: there is no program at ${given}. Check the path, and that the file is executable.`,
      );
    throw new UserError(
      `${file}: the program ${given} was not found. ${install ? `Install it with \`${install}\`` : "Install it"}, or give its path with --agent-bin.`,
    );
  }
  const real = realpathSync(found);
  // The python of a virtual environment is a link, and must be started by the link's path.
  if (
    definition.readOnly.some((folder) => isInside(found, folder)) &&
    real !== found &&
    /^python/.test(basename(found))
  )
    return { program: [found], mounts: [], real };
  if (SYSTEM_PROGRAMS.test(real) && SANDBOX_PROGRAMS.includes(basename(found)))
    return { program: [basename(found)], mounts: [] };
  const inside = SYSTEM_PROGRAMS.test(real) ? `/run/agent/${basename(real)}` : real;
  const own: Mount[] = inside === real ? foldersOf(real).map((path) => [path, path]) : [[real, inside]];
  // A Node.js script gets the user's own Node.js, since the sandbox's may be older than it needs.
  const node = /^#!\S*(\/env +|\/)node\s/.test(headOf(real))
    ? programOf(findProgram("node") ?? process.execPath, definition, false)
    : undefined;
  return { program: [...(node?.program ?? []), inside], mounts: [...(node?.mounts ?? []), ...own], real };
}

/** What a program needs around it: the packages that it was installed with, or else its own folder. */
function foldersOf(program: string): string[] {
  const packages = /^.*?\/node_modules(?=\/)/.exec(program)?.[0];
  if (packages) return [packages];
  const folder = dirname(program);
  // A folder such as ~/.local/bin holds the user's other programs, which the agent is not to see.
  if (basename(folder) !== "bin" && !isInside(realpathSync(homedir()), folder) && !TAKEN.test(folder)) return [folder];
  const libraries = join(folder, "../lib");
  const hasSharedNode =
    basename(program) === "node" &&
    existsSync(libraries) &&
    readdirSync(libraries).some((name) => name.startsWith("libnode."));
  return hasSharedNode ? [program, libraries] : [program];
}

function headOf(file: string): string {
  const [head, descriptor] = [Buffer.alloc(100), openSync(file, "r")];
  readSync(descriptor, head);
  closeSync(descriptor);
  return head.toString("latin1");
}

/** As its file states it, from its npm package, or by asking it. An agent that has none is known by its digest alone. */
async function versionOf(agent: Agent, program = ""): Promise<string> {
  const { version, file, name } = agent.definition;
  if (typeof version === "string") return version;
  const inPackage = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(program)?.[0];
  if (inPackage && existsSync(join(inPackage, "package.json"))) return versionIn(join(inPackage, "package.json"));
  if (!version) return "unstated";
  const printed = await askInSandbox(agent, version.args);
  const found = /\d+\.\d+[\w.+-]*/.exec(printed.status === 0 ? printed.text : "")?.[0];
  if (found) return found;
  throw new UserError(
    `${file}: ${name} gave no version in the sandbox: ${shorten(oneLine(printed.text), 400) || "it printed nothing"}. If it needs other folders, name them under \`readOnly\`.`,
  );
}
