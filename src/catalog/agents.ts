import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, extname, isAbsolute, join, resolve } from "node:path";
import { z } from "zod";
import type { AgentDefinition } from "../core/agent.js";
import { NO_AGENT } from "../core/agent.js";
import { groupBy, unique } from "../core/collections.js";
import { oneOf, UserError } from "../core/errors.js";
import { fingerprint, isObject, overlay } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import { filesSchema } from "../core/schemas.js";
import { toolRoleSchema } from "../core/tool-role.js";
import { readText } from "../system/files.js";
import { codeDigest, isFile, pythonModuleAt } from "./code-files.js";
import { filesUnder } from "./folders.js";
import { YamlFile } from "./yaml-file.js";

const YAML = /\.ya?ml$/i;
const SCRIPT = /^[^{]*\.([cm]?[jt]s|py|sh)$/;
const word = z
  .union(
    [z.string(), z.number(), z.boolean()],
    'write a text or a number, or "" for nothing. A template needs quotes, as in "{{ prompt }}"',
  )
  .transform(String);
const paths = z.array(z.string().min(1)).default([]);
const pathInHome = z
  .string()
  .transform((path) => path.replace(/^(~|\.|\/tmp|\$HOME|\{\{ *home *\}\})\/|\/+$/g, ""))
  .refine((path) => /^[^/]/.test(path), "write a path in the agent's home folder, such as .cache or ~/.cache");
const ownRole = z
  .strictObject(toolRoleSchema.shape)
  .refine(
    ({ kind, command, code }) => kind !== "shell" || (command ?? code) !== undefined,
    "a shell needs `command`, with the name of the argument that holds it",
  );

const agentFileSchema = z
  .strictObject({
    about: z.string().optional(),
    install: z.string().optional(),
    extends: z.string().optional(),
    command: z.array(word, "write a list, such as [node, /opt/mine/agent.mjs]").min(1).optional(),
    /** Added to the end of the command. */
    args: z.array(word).default([]),
    readOnly: paths,
    env: z.record(z.string().regex(/^[A-Za-z_]\w*$/, "this is not a variable's name"), word).default({}),
    files: z
      .record(
        filesSchema.keyType,
        z.union([z.string(), z.strictObject({ from: z.string().min(1) })], "write the file's text, or { from: PATH }"),
      )
      .default({}),
    state: z.array(pathInHome).default([]),
    version: z.union([word, z.strictObject({ args: z.array(word) })]).optional(),
    tools: z.record(z.string(), ownRole).default({}),
    idleSeconds: z.number().positive().max(86_400).optional(),
  })
  .refine(
    (file) => (file.command ?? file.extends) !== undefined,
    "an agent needs a `command`, or `extends` with the name of another",
  );

/** Whether `--agent` was given a file, and not the name of an agent in a catalog. */
export const isAgentFile = (given: string) => YAML.test(given) || given.includes("/");

/** The name that traces and tables know an agent by. */
export const agentName = (given: string) => (isAgentFile(given) ? basename(given, extname(given)) : given);

/** The files of the agents in these catalogs, by name. */
export function agentFilesIn(folders: readonly string[]): Map<string, string> {
  const files = folders.flatMap((folder) => {
    const root = join(folder, "configs/agents");
    return filesUnder(root)
      .filter((path) => YAML.test(path) && !path.includes("/"))
      .map((path) => join(root, path));
  });
  return new Map(files.map((file) => [agentName(file), file]));
}

/** Undefined stands for Leakhunt's own loop. */
export function loadAgents(given: string[], folders: readonly string[]): (AgentDefinition | undefined)[] {
  const files = unique(given.map((one) => (one.toLowerCase() === NO_AGENT ? undefined : fileOf(one, ".", folders))));
  const agents = files.map((file) => (file === undefined ? undefined : loadAgent(file, folders)));
  for (const [name, same] of groupBy(agents, (agent) => agent?.name ?? NO_AGENT))
    if (same.length > 1)
      throw new UserError(
        `Two agents are called ${name}: ${same.map((agent) => agent?.file ?? "the loop").join(" and ")}. Rename one file.`,
      );
  return agents;
}

function fileOf(given: string, folder: string, folders: readonly string[], where?: string): string {
  if (isAgentFile(given)) return folder === "." ? given : resolve(folder, given);
  const files = agentFilesIn(folders);
  return files.get(oneOf("agent", given, [...files.keys()], where)) as string;
}

function loadAgent(path: string, folders: readonly string[], extenders: string[] = []): AgentDefinition {
  const file = new YamlFile(path);
  // A key whose lines are all commented out is as good as absent.
  const own = file.parse(agentFileSchema, isObject(file.value) ? overlay({}, file.value) : file.value);
  const name = agentName(path);
  if (!/^\w[\w.-]*$/.test(name) || name.toLowerCase() === NO_AGENT)
    throw new UserError(`${path}: "${name}" cannot name an agent. Rename the file, in letters, digits and -.`);
  const folder = resolve(dirname(path));
  const onHost = (given: string) => resolve(folder, given.replace(/^~(?=\/|$)/, homedir()));
  const base =
    own.extends === undefined ? undefined : baseOf(own.extends, file, folders, [...extenders, resolve(path)]);

  const readOnly = own.readOnly.map(onHost);
  for (const [index, mounted] of readOnly.entries())
    if (!existsSync(mounted))
      throw new UserError(`${file.locate(["readOnly", index])}: there is no ${mounted}. Check the path.`);
  const [files, copiedFiles] = [{ ...base?.files }, { ...base?.copiedFiles }];
  for (const [target, content] of Object.entries(own.files)) {
    const inHome = target.replace(/^~\//, "");
    delete files[inHome];
    delete copiedFiles[inHome];
    if (typeof content === "string") files[inHome] = content;
    else copiedFiles[inHome] = readText(onHost(content.from));
  }
  const names = Object.keys({ ...files, ...copiedFiles });
  const both = names.find((one) => names.some((other) => other.startsWith(`${one}/`)));
  if (both) throw new UserError(`${file.locate(["files"])}: ${both} is both a file and a folder. Rename one.`);
  // A word that starts with ./ or ~/ is a path from this file, so that a project can be moved.
  const words = [...(own.command ?? []), ...own.args];
  const isPath = (one: string) => /^(\.\.?|~)\//.test(one);
  const resolved = words.map((one) => (isPath(one) ? onHost(one) : one));
  const lost = words
    .slice(own.command ? 1 : 0)
    .find((one) => isPath(one) && SCRIPT.test(one) && !existsSync(onHost(one)));
  if (lost)
    throw new UserError(
      `${file.locate([own.args.includes(lost) ? "args" : "command"])}: there is no ${onHost(lost)}. Check the path.`,
    );
  const module = words.includes("-m") ? words[words.indexOf("-m") + 1] : undefined;
  const modules = readOnly.flatMap((root) =>
    [root, join(root, "src")].flatMap((base) => (module ? pythonModuleAt(base, module) : [])),
  );
  const code = codeDigest([...resolved.filter((one) => isAbsolute(one) && isScript(one)), ...modules], {
    withPrompts: true,
  });
  const { about, install, readOnly: _readOnly, extends: _extends, ...behaviour } = own;
  return {
    name,
    file: path,
    about,
    install: install ?? base?.install,
    command: [...(own.command ? [] : (base?.command ?? [])), ...resolved],
    env: { ...base?.env, ...own.env },
    files,
    copiedFiles,
    readOnly: [...(base?.readOnly ?? []), ...readOnly],
    state: [...(base?.state ?? []), ...own.state],
    version: own.version ?? base?.version,
    tools: { ...base?.tools, ...own.tools },
    idleSeconds: own.idleSeconds ?? base?.idleSeconds,
    digest: fingerprint([base?.digest, { ...behaviour, files }, copiedFiles, code]).slice(0, 8),
  };
}

/** A compiled program is known by its version, and is too large to hash each time. */
function isScript(path: string): boolean {
  return isFile(path) && statSync(path).size <= LIMITS.catalogFileBytes;
}

function baseOf(given: string, file: YamlFile, folders: readonly string[], extenders: string[]): AgentDefinition {
  const where = file.locate(["extends"]);
  // A catalog's claude-code.yaml may extend the shipped agent that it replaces.
  const others = folders.filter(
    (folder) =>
      !agentFilesIn([folder]).has(given) || !extenders.includes(resolve(agentFilesIn([folder]).get(given) ?? "")),
  );
  const path = fileOf(given, resolve(dirname(file.file)), others, where);
  if (extenders.includes(resolve(path))) throw new UserError(`${where}: this agent extends itself. Name another.`);
  return loadAgent(path, folders, extenders);
}
