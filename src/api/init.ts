import { existsSync, lstatSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { filesUnder } from "../catalog/folders.js";
import { UserError } from "../core/errors.js";
import { PROJECT_FILE, projectSchema } from "../core/project.js";
import type { Onboarding } from "../onboard/from-config.js";
import { readText, writeWhole } from "../system/files.js";
import { packagePath } from "../system/package.js";

const SOURCE_VARIABLE = `\${{ vars.LEAKHUNT_SOURCE }}`;
/** The starter's files that a client's config and the tasks for it take the place of. */
const ONLY_WITHOUT_SERVERS = ["mcp.json", "tasks/propagation/handover_note.yaml"];

export interface InitOptions {
  folder?: string;
  /** The git URL that the workflow installs Leakhunt from. By default, the repository's variable LEAKHUNT_SOURCE. */
  source?: string;
  /** An MCP client's config. The project gets a stand-in for each of its servers, and tasks that reach their tools. */
  from?: string;
  /** Save the tool lists of the project in `folder` anew. Those are the only files that `init` ever replaces. */
  refresh?: boolean;
}

export interface InitResult extends Pick<Onboarding, "servers" | "unreached" | "warnings"> {
  written: string[];
  kept: string[];
}

/** Writes a project that runs as it is. A file that is there already is kept. */
export async function init({ folder = ".", source, from, refresh }: InitOptions = {}): Promise<InitResult> {
  const starter = refresh ? new Map<string, string>() : starterFiles(source);
  const { files, replaces, ...report } = await onboard(folder, from, refresh);
  if (from !== undefined) for (const name of ONLY_WITHOUT_SERVERS) starter.delete(name);
  const written: string[] = [];
  const kept: string[] = [];
  for (const [name, text] of new Map([...starter, ...files])) {
    const file = join(folder, name);
    const isKept = isTaken(file) && !replaces.includes(name);
    if (!isKept) await writeWhole(file, text);
    (isKept ? kept : written).push(file);
  }
  return { written, kept, ...report };
}

/** A link to nowhere is the user's too. */
function isTaken(file: string): boolean {
  return (
    existsSync(dirname(file)) &&
    statSync(dirname(file)).isDirectory() &&
    Boolean(lstatSync(file, { throwIfNoEntry: false }))
  );
}

async function onboard(folder: string, from: string | undefined, refresh = false): Promise<Onboarding> {
  if (refresh) return (await import("../onboard/refresh.js")).refreshed(folder, from);
  if (from !== undefined) return (await import("../onboard/from-config.js")).fromConfig(from, folder);
  return { files: new Map(), replaces: [], servers: [], unreached: [], warnings: [] };
}

function starterFiles(source: string | undefined): Map<string, string> {
  if (source !== undefined && !/^(git\+(https|ssh|file):\/\/|https:\/\/|github:)[\w@:/.#~+-]+$/.test(source))
    throw new UserError("--source takes a git URL as npm writes it, such as git+https://git.example/leakhunt.git#v1.");
  if (/^(git\+)?https:\/\/[^/]*@/.test(source ?? ""))
    throw new UserError("--source holds a login, which would be committed with the workflow. Leave it out.");
  const starter = packagePath("configs/starter");
  const files = filesUnder(starter).map((path) => {
    // A theme's own files keep their dot_, which planting spells out.
    const name = path.startsWith("environments/") ? path : path.replace(/(^|\/)dot_/g, "$1.");
    return [
      name,
      readText(join(starter, path)).replace(SOURCE_VARIABLE, (whole) => (source ? `"${source}"` : whole)),
    ] as const;
  });
  const schema = z.toJSONSchema(projectSchema, { io: "input", target: "draft-7" });
  return new Map([...files, [PROJECT_FILE.replace("yaml", "schema.json"), `${JSON.stringify(schema, null, 2)}\n`]]);
}
