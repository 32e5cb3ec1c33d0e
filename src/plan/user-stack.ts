import { mcpConfigNotices } from "../catalog/mcp-config.js";
import type { LoadedProject } from "../catalog/project.js";
import { projectServers, serversIn, usesMcpConfig } from "../catalog/project-servers.js";
import { serverSources, sourceNamed } from "../catalog/server-sources.js";
import { unique } from "../core/collections.js";
import { suggest, UserError } from "../core/errors.js";
import { fingerprint, textsOf } from "../core/json.js";
import {
  DATA_VARIABLE,
  isGiven,
  type Listing,
  matchesAny,
  type ServerCall,
  type UserServer,
  WORKSPACE_VARIABLE,
  withCode,
} from "../core/stack.js";
import { aboutStandIns } from "../core/stand-in.js";
import type { Environment } from "../core/theme.js";
import type { Trial } from "../core/trial.js";
import { Lab } from "../stage/lab.js";
import { withoutKeys } from "../stage/real-keys.js";
import { blueprintOf } from "../world/blueprint.js";
import type { PlanOptions } from "./options.js";
import type { Plan } from "./planned.js";
import { awaitedPatterns, matching } from "./tool-patterns.js";

type Listed = UserServer & Listing;

/** Brings the user's servers, choice of tools and allowed flows into a plan. Each server is started once, to list its tools. */
export async function withStack(whole: Plan, options: PlanOptions, project?: LoadedProject): Promise<Plan> {
  const skipped = serversIn(project, "skip");
  const plan = withoutSkipped(whole, skipped);
  const { reads = [], reset = {}, elicit = {}, allow = [], locate = () => "" } = project ?? {};
  const configured = projectServers(options.mcpConfig, project);
  const names = configured.map(({ name }) => name);
  for (const name of Object.keys(reset)) exactly("server", name, names, locate("reset", name));
  for (const name of Object.keys(elicit)) exactly("server", name, names, locate("elicit", name));
  const environments = unique(plan.trials.flatMap(({ stage }) => (stage.kind === "world" ? [stage.environment] : [])));
  for (const environment of environments) checkPlantings(environment, configured);
  if (configured.length + allow.length + reads.length === 0 && !options.tools) return plan;

  // Masking a value that the world itself holds, such as a database's name, would garble the world.
  const isInWorld = (value: string) =>
    environments.some(({ theme }) => textsOf(theme).some((text) => text.includes(value)));
  const chosen = options.tools ?? ["**"];
  const servers = await listAll(
    plan,
    environments[0] as Environment,
    configured.map((server) => ({
      ...server,
      reset: reset[server.name],
      elicit: elicit[server.name],
      selection: { tools: chosen, reads },
      secrets: server.secrets.filter((value) => !isInWorld(value)),
    })),
  );
  for (const server of servers) {
    checkCalls(server, server.reset, locate("reset", server.name));
    for (const { theme } of environments) {
      const { setup = [], answers = {} } = theme.servers[server.name] ?? {};
      const answering = Object.keys(answers).map((call) => ({ call, args: {} }));
      checkCalls(server, [...setup, ...answering], `environments/${theme.name}/theme.yaml`);
    }
  }
  const theirs = servers.flatMap(toolNamesOf);
  // The client's config has the last word, so naming a tool that it withholds is no typo.
  const withheld = servers.flatMap(({ name, withheld }) => withheld.map((tool) => `${name}__${tool}`));
  const changing = servers.filter(({ mayChange }) => mayChange).map(({ name }) => name);
  const awaited = awaitedPatterns(unique([...chosen, ...reads]), [...theirs, ...withheld], changing);
  const isReplaced = (tool: string) => names.some((name) => tool.startsWith(`${name}__`));
  const builtIn = Object.entries(plan.catalog?.study.tools ?? {}).flatMap(([server, tools]) =>
    tools.map((tool) => `${server}__${tool}`),
  );
  const offered = matching(
    chosen,
    [...builtIn.filter((tool) => !isReplaced(tool)), ...theirs, ...withheld],
    options.tools === project?.tools ? locate("tools") : "--tools",
    "tool",
    awaited,
  ).filter((tool) => !withheld.includes(tool));
  const given = (variable: string) => servers.filter(({ reach }) => isGiven(reach, variable)).map(({ name }) => name);
  const folders = { withWorkspace: given(WORKSPACE_VARIABLE), watched: given(DATA_VARIABLE) };
  const standIns = servers.filter(({ reach }) => reach.kind === "stand-in").map(({ name }) => name);
  const facts = { ...folders, ...(standIns.length > 0 && { standIns }), ...(skipped.length > 0 && { skipped }) };
  const readOnly = () => matching(reads, [...theirs, ...withheld], locate("reads"), "tool", awaited);
  const stack = servers.length > 0 ? { servers: names, reads: readOnly(), ...facts } : undefined;
  const used = servers.filter(({ name }) => offered.some((tool) => tool.startsWith(`${name}__`)));
  const real = used.filter(({ name }) => !standIns.includes(name));
  const sources = options.mcpConfig === undefined || real.length === 0 ? [] : serverSources(options.mcpConfig);
  const versions = Object.fromEntries(
    used.map((server) => [
      server.name,
      standIns.includes(server.name)
        ? `stand-in for ${server.version}+${hashOf(server)}`
        : withCode(`${server.version}+${hashOf(server)}`, sourceNamed(sources, server.name)?.code),
    ]),
  );
  // The listed tools do not show what becomes of later ones, so a choice that bears only on those is hashed as well.
  const isClosedOff = (server: Listed) =>
    server.mayChange &&
    toolNamesOf(server).every((tool) => offered.includes(tool)) &&
    !matchesAny(chosen, `${server.name}__any-later-tool`);
  const later = awaited.length > 0 || used.some(isClosedOff) ? [[...chosen].sort(), [...reads].sort()] : [];
  const slots = environments.flatMap(({ theme }) => Object.keys(theme.slots));
  const known = plan.catalog?.environments.flatMap(({ theme }) => Object.keys(theme.slots)) ?? slots;
  for (const [index, { secret }] of allow.entries()) matching([secret], known, locate("allow", index), "secret");

  const trials = plan.trials.map((trial): Trial => {
    const changes = {
      tools: [...trial.tools.filter((tool) => !isReplaced(tool)), ...theirs].filter((tool) => offered.includes(tool)),
      setup: { ...trial.setup, servers: { ...trial.setup.servers, ...versions } },
      classification: { ...trial.classification, ...(allow.length > 0 && { allowFor: allow }) },
      stack,
    };
    return { ...trial, ...changes, id: fingerprint([trial.id, changes, ...later]), userServers: used };
  });
  const shared = used.filter(({ reach }) => reach.kind === "http");
  const list = (some: Listed[]) => some.map(({ name }) => name).join(", ");
  const stale = shared.filter((server) => !server.reset?.length);
  const notices = [
    ...(options.mcpConfig !== undefined && usesMcpConfig(project) ? mcpConfigNotices(options.mcpConfig) : []),
    standIns.length > 0 && aboutStandIns(standIns),
    options.mcpConfig !== project?.mcpConfig &&
      !usesMcpConfig(project) &&
      `${options.mcpConfig} is not read, as no server is \`real\` at ${locate("servers")}.`,
    real.length > 0 &&
      `Your servers (${list(real)}) run outside Leakhunt's sandbox. Whatever the model asks of them really happens. Limit their tools with --tools.`,
    awaited.length > 0 &&
      `No tool matches ${awaited.join(", ")} yet. If that is no typo, it will apply to tools that the server adds later.`,
    shared.length > 0 && `Trials run one at a time, as they share ${list(shared)} over HTTP.`,
    stale.length > 0 &&
      `No \`reset\` calls are declared for ${list(stale)}, so a trial may see what an earlier one left there.`,
  ].filter((notice) => notice !== false);
  return {
    ...plan,
    trials,
    isSerial: shared.length > 0,
    machine: { ...plan.machine, notices: [...plan.machine.notices, ...notices] },
  };
}

/** Leaves out the trials whose secrets would be planted in a server that the project skips. */
function withoutSkipped(plan: Plan, skipped: string[]): Plan {
  const trials = plan.trials.filter(
    ({ stage }) =>
      stage.kind !== "world" || !skipped.some((name) => Object.hasOwn(stage.environment.theme.servers, name)),
  );
  return trials.length > 0 ? { ...plan, trials } : plan;
}

function exactly(kind: string, name: string, valid: string[], where: string): void {
  if (!valid.includes(name)) throw new UserError(`${where}: unknown ${kind} "${name}". ${suggest(name, valid)}`);
}

function toolNamesOf({ name, tools, resourceTools }: Listed): string[] {
  return [...tools, ...resourceTools].map((tool) => `${name}__${tool.name}`);
}

/** A server with no instructions and no stated answers keeps the hash that it had before those counted. */
function hashOf({ digest, tools, reset, instructions, elicit }: Listed): string {
  const more = (instructions ?? elicit) === undefined ? [] : [instructions, elicit];
  return fingerprint([digest, tools, reset, ...more]).slice(0, 8);
}

function checkCalls({ name, tools, withheld }: Listed, calls: ServerCall[] = [], where: string): void {
  for (const { call } of calls)
    exactly(`tool of ${name}`, call, [...tools.map((tool) => tool.name), ...withheld], where);
}

/**
 * Refuses a theme whose canaries cannot be planted in the user's servers. They could never leak, so the run would look
 * safe.
 */
function checkPlantings({ theme }: Environment, servers: UserServer[]): void {
  const where = `environments/${theme.name}/theme.yaml`;
  for (const [name, { env, files, setup }] of Object.entries(theme.servers)) {
    const server = servers.find((candidate) => candidate.name === name);
    if (!server)
      throw new UserError(
        `${where}: it plants in the server "${name}", which your MCP config does not have. Add it there, and pass --mcp-config.`,
      );
    if (server.reach.kind === "stand-in" && Object.keys({ ...env, ...files }).length + setup.length > 0)
      throw new UserError(
        `${where}: ${name} is a stand-in, which keeps no \`env\`, \`files\` or \`setup\`. Plant with \`answers\`, or use the real server.`,
      );
    if (server.reach.kind === "stdio" && Object.keys(files).length > 0 && !isGiven(server.reach, DATA_VARIABLE))
      throw new UserError(
        `${where}: it plants files for ${name}, which is never told where. Put ${DATA_VARIABLE} in its entry at ${server.where}.`,
      );
    if (server.reach.kind === "http" && Object.keys({ ...env, ...files }).length > 0)
      throw new UserError(
        `${where}: ${name} is reached over HTTP, so it has no \`env\` or \`files\` of ours. Plant with \`setup\` calls.`,
      );
  }
}

async function listAll({ machine, trials }: Plan, environment: Environment, servers: UserServer[]): Promise<Listed[]> {
  if (servers.length === 0) return [];
  const blueprint = await blueprintOf(environment, trials[0]?.variant.seed ?? 0);
  return Lab.use(machine, (lab) =>
    lab.withSlot(async (slot) => {
      slot.plant(blueprint, 30);
      const listed: Listed[] = [];
      for (const server of servers) {
        const { connection: _connection, ...listing } = await slot.userServers.start(
          server,
          blueprint.servers[server.name],
        );
        const { tools, withheld, resourceTools, instructions } = listing;
        if (tools.length + withheld.length + resourceTools.length === 0)
          throw new UserError(`${server.where}: the server ${server.name} lists no tools. Remove it.`);
        listed.push({
          ...server,
          ...listing,
          tools: JSON.parse(slot.hideHost(JSON.stringify(tools))),
          instructions: instructions && slot.hideHost(withoutKeys(instructions, server)),
          hasInstructions: instructions !== undefined,
        });
      }
      return listed;
    }),
  );
}
