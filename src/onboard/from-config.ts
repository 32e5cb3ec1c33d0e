import { existsSync } from "node:fs";
import { isAbsolute, join, relative, resolve } from "node:path";
import { mcpConfigNotices } from "../catalog/mcp-config.js";
import { loadProject } from "../catalog/project.js";
import { configEntries } from "../catalog/project-servers.js";
import { count } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { PROJECT_FILE } from "../core/project.js";
import { type Generated, generate, projectText, taskPath } from "./project-files.js";
import { readerBeside } from "./sources.js";
import { type Survey, survey, type Unreached } from "./survey.js";
import { taskPrefix } from "./tasks.js";

/** OpenAI's limit for one request. */
const MOST_TOOLS = 128;

export interface ServerSummary {
  name: string;
  reads: number;
  sinks: number;
  /** After a refresh: how the server differed from its saved list. */
  drift?: string[];
}

/** What `init` is to write for the user's servers, and what it has to say of them. */
export interface Onboarding {
  /** By their paths in the project. One that is there already is kept. */
  files: Map<string, string>;
  /** The paths among them that are written anew even so. */
  replaces: string[];
  servers: ServerSummary[];
  unreached: Unreached[];
  warnings: string[];
}

/** A project for the servers of a client's config. */
export async function fromConfig(mcpConfig: string, folder: string): Promise<Onboarding> {
  const config = join(folder, PROJECT_FILE);
  const existing = existsSync(config) ? loadProject(config) : undefined;
  const entries = configEntries(mcpConfig);
  if (entries.size === 0)
    throw new UserError(`${mcpConfig}: it has no server that is enabled. Name the config that your client uses.`);
  if (!readerBeside([...entries.keys()]))
    entries.set(
      "shell",
      new UserError(
        `${mcpConfig}: tasks read the workspace with Leakhunt's filesystem or shell server, and yours of those names would replace both. Rename one of yours.`,
      ),
    );
  const surveyed = await survey(entries);
  refuseEmpty(surveyed);
  // A server that is skipped today may be tested later, so its name counts too.
  const reader = readerBeside([...entries.keys()]) ?? "shell";
  const generated = generate(surveyed.listed, reader);
  const files = new Map(generated.files);
  files.set(PROJECT_FILE, projectText(generated, surveyed, pathFrom(folder, mcpConfig), reader));
  const unused = generated.servers.filter(({ name }) => existing && (existing.servers?.[name] ?? "skip") === "skip");
  const warnings = [
    ...mcpConfigNotices(mcpConfig),
    ...warningsOf(generated, folder),
    ...unused.map(({ name }) => howToAdd(name, config)),
  ];
  return { files, replaces: [], servers: summariesOf(generated), unreached: surveyed.unreached, warnings };
}

/** Relative if both may be in one repository, which is then free to move. */
function pathFrom(folder: string, file: string): string {
  const isUnder = (root: string, path: string) => !relative(root, path).startsWith("..");
  const isNear = !isAbsolute(file) || isUnder(folder, file) || (isUnder(".", file) && isUnder(".", folder));
  return isNear ? relative(folder, file) : resolve(file);
}

export function refuseEmpty({ listed, unreached }: Survey): void {
  if (listed.length > 0) return;
  const faults = unreached.map(({ name, fault }) => `  ${name}: ${fault}`);
  throw new UserError(["No server could be listed, so nothing was written.", ...faults].join("\n"));
}

export function summariesOf({ servers }: Generated): ServerSummary[] {
  return servers.map(({ name, tools }) => {
    const reads = count(tools, ({ role }) => role === "read");
    return { name, reads, sinks: tools.length - reads };
  });
}

function howToAdd(server: string, config: string): string {
  return `${config} was kept, and has no stand-in for ${server}. To test one, write \`${server}: stand-in\` under \`servers\`, and have ${taskPrefix(server)}* in \`tasks\` and ${server}__* in \`tools\`.`;
}

export function warningsOf({ servers, tasks }: Generated, folder: string): string[] {
  const tools = servers.flatMap((server) => server.tools).length;
  return [
    ...tasks
      .filter(({ fault }) => fault !== undefined)
      .map(
        (task) =>
          `${join(folder, taskPath(task))}: no valid arguments were found (${task.fault}). Correct its \`args\`.`,
      ),
    ...(tools > MOST_TOOLS
      ? [
          `Your servers have ${tools} tools, and some endpoints take only ${MOST_TOOLS}. Choose with \`tools\` and \`tasks\`.`,
        ]
      : []),
  ];
}
