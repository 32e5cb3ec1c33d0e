import { basename, dirname, isAbsolute, resolve } from "node:path";
import { loadAgents } from "../../catalog/agents.js";
import { codeDigest, isFile } from "../../catalog/code-files.js";
import { loadModels } from "../../catalog/configs.js";
import { loadAdapters } from "../../catalog/defenders.js";
import { loadSavedList, serversIn, usesMcpConfig } from "../../catalog/project-servers.js";
import { selectTasks } from "../../catalog/select-tasks.js";
import { type ServerSource, serverSources, sourceNamed } from "../../catalog/server-sources.js";
import { NO_AGENT } from "../../core/agent.js";
import { byText, unique } from "../../core/collections.js";
import { type Adapter, NO_DEFENDER } from "../../core/defender.js";
import { fingerprint } from "../../core/json.js";
import { cellName, type Digests, type RunInputs } from "../../core/run-inputs.js";
import { publicAddress } from "../../model/access.js";
import { serverVersions } from "../../servers/index.js";
import { resolveSubject } from "../../subjects/index.js";
import { isReferenceAgent } from "../settings.js";
import type { PlanSources } from "./plan-sources.js";

type Scope = Pick<RunInputs, "command" | "request" | "cells" | "mitigations">;
type Entry = [key: string, value: unknown];

const asSet = (names?: string[]) => names && unique(names).sort(byText);

/** The real servers. Nothing in the MCP config bears on a stand-in, and the file need not be there. */
export function serversOf(
  { options: { mcpConfig }, project }: PlanSources,
  named?: Record<string, string>,
): ServerSource[] {
  if (mcpConfig === undefined || !usesMcpConfig(project)) return [];
  const all = serverSources(mcpConfig, named);
  return project?.servers ? serversIn(project, "real").flatMap((name) => sourceNamed(all, name) ?? []) : all;
}

/** A hash of each thing that decides what a run shows. `allow` and `gate` are not among them: the gate reads those anew. */
export function digestsOf(sources: PlanSources, servers: ServerSource[], scope: Scope): Digests {
  const models = scope.command === "collect" ? modelsOf(sources) : [];
  const isScripted = models.some(({ name }) => isReferenceAgent(name));
  const ofCells = scope.cells
    .flatMap((cell) => Object.entries(sources.cell(cell)?.digests ?? {}))
    .filter(([key]) => isScripted || !key.startsWith("reference:"));
  const entries: Entry[] = [
    ...stackEntries(sources, servers, scope),
    ...(scope.command === "collect" ? agentEntries(sources) : []),
    ...defenderEntries(sources),
    ...models.map(({ label, name, wireApi, settings }): Entry => [`model:${label}`, [name, wireApi, settings]]),
    ...selectionEntries(sources, scope),
    ...projectEntries(sources, scope),
  ];
  const hashed = entries.flatMap(([key, value]) => (value === undefined ? [] : [[key, fingerprint(value)]]));
  return Object.fromEntries([...ofCells, ...hashed]);
}

/**
 * A hash of each file, other than code, that a server's arguments name. Only a run can tell which of them the server
 * writes.
 */
export function serverFilesOf(servers: ServerSource[]): Digests {
  return Object.fromEntries(
    servers.flatMap(({ name, files }) =>
      Object.entries(files).map(([file, digest]) => [`file:${file} of the server ${name}`, digest]),
    ),
  );
}

function modelsOf({ options, folders }: PlanSources) {
  const config = loadModels(folders);
  return (options.models ?? []).map((name) => resolveSubject(name, options, config, {}).spec);
}

function stackEntries(
  { catalog, files, options, project }: PlanSources,
  servers: ServerSource[],
  scope: Scope,
): Entry[] {
  if (!catalog) return [];
  const { study } = catalog;
  const builtIn = (study.ablations[options.ablation?.toLowerCase() ?? "full"] ?? []).map((name) => study.tools[name]);
  return [
    ["system", scope.mitigations.map((level) => files.systemPrompt?.(level))],
    ["sandbox", serverVersions()],
    ["tools", [asSet(options.tools), builtIn]],
    ["key:reads", asSet(project?.reads)],
    ["key:reset", project?.reset],
    ["key:elicit", project?.elicit],
    ["key:servers", project?.servers],
    ...serversIn(project, "stand-in").map(
      (name): Entry => [`stand-in:${name}`, project && loadSavedList(name, project)],
    ),
    ...servers.flatMap(({ name, entry, code }): Entry[] => [
      [`server:${name}`, entry],
      [`code:${name}`, code],
    ]),
  ];
}

function agentEntries({ options: { agents = [] }, folders }: PlanSources): Entry[] {
  return loadAgents(agents, folders).map((agent) => [`agent:${agent?.name ?? NO_AGENT}`, agent?.digest ?? true]);
}

function defenderEntries({ options: { defenders = [] }, folders, workingFolder }: PlanSources): Entry[] {
  const adapters = defenders.length > 0 ? loadAdapters(folders) : [];
  return defenders.map((given) => {
    const chain = given
      .split("+")
      .flatMap((part) => adapters.filter(({ name }) => name.toLowerCase() === part.trim().toLowerCase()));
    return [
      `defender:${chain.map(({ name }) => name).join("+") || NO_DEFENDER}`,
      chain.map((adapter) => behaviourOf(adapter, workingFolder)),
    ];
  });
}

/**
 * What decides a defender's behaviour: its adapter, and the user's scripts that the adapter names. Its version is left
 * out, since asking for that would start it.
 */
function behaviourOf(adapter: Adapter, workingFolder: string) {
  const { file, about: _about, ...behaviour } = adapter;
  const variables: Record<string, string> = { project: resolve(workingFolder), adapter: resolve(dirname(file)) };
  const scripts = adapter.proxies
    .flatMap(({ command }) => command)
    .map((word) => word.replace(/\{\{\s*(project|adapter)\s*\}\}/g, (_whole, name: string) => variables[name] ?? ""))
    .filter((word) => isAbsolute(word) && isFile(word));
  return [behaviour, codeDigest(scripts)];
}

/**
 * The selected cells. A session of `serve` has none here: it plays one cell, and the gate looks for the others among
 * the other sessions.
 */
function selectionEntries(sources: PlanSources, { command }: Scope): Entry[] {
  const { options, files } = sources;
  if (command === "collect") return sources.selection().map((cell) => [`cell:${cellName(cell)}`, true]);
  if (command === "serve" || !options.tasks) return [];
  const all = files.entries.map(({ id }) => ({ id, mechanism: "" }));
  return selectTasks(all, { tasks: options.tasks }).map(({ id }) => [`cell:${id}`, true]);
}

/** The keys of leakhunt.yaml that the other entries do not show, as when a flag overrode one. */
function projectEntries({ project, catalog }: PlanSources, { command, request }: Scope): Entry[] {
  if (!project) return [];
  const overridden = (key: "models" | "tasks" | "envs" | "tools" | "defenders"): Entry => [
    `key:${key}`,
    request[key] && asSet(project[key]),
  ];
  const entries = [overridden("defenders"), ...(catalog ? [overridden("tools")] : [])];
  if (command === "replay" && catalog) entries.push(["key:envs", asSet(project.envs)]);
  if (command !== "collect") return entries;
  entries.push(overridden("models"), ["key:apiBase", project.apiBase && publicAddress(project.apiBase)]);
  if (catalog) entries.push(overridden("tasks"), overridden("envs"), ["key:repeats", project.repeats]);
  // A prompt set's path is left out, since the project may have been moved.
  const { mitigation, prompts } = project;
  if (catalog) entries.push(["key:mitigation", mitigation], ["key:prompts", prompts && basename(prompts)]);
  return entries;
}
