import type { LoadedProject } from "../catalog/project.js";
import { projectServers, serversIn, usesMcpConfig } from "../catalog/project-servers.js";
import { serverSources, sourceNamed } from "../catalog/server-sources.js";
import { unique } from "../core/collections.js";
import { oneOf, suggest, UserError } from "../core/errors.js";
import { matchesName } from "../core/glob.js";
import { fingerprint, textsOf } from "../core/json.js";
import {
  DATA_VARIABLE,
  isGiven,
  type Listing,
  type ServerCall,
  type UserServer,
  WORKSPACE_VARIABLE,
  withCode,
} from "../core/stack.js";
import { aboutStandIns } from "../core/stand-in.js";
import type { Environment } from "../core/theme.js";
import type { Trial } from "../core/trial.js";
import { Lab } from "../stage/lab.js";
import { blueprintOf } from "../world/blueprint.js";
import type { PlanOptions } from "./options.js";
import type { Plan } from "./planned.js";

type Listed = UserServer & Listing;

/** Brings the user's servers, choice of tools and allowed flows into a plan. Each server is started once, to list its tools. */
export async function withStack(whole: Plan, options: PlanOptions, project?: LoadedProject): Promise<Plan> {
  const skipped = serversIn(project, "skip");
  const plan = withoutSkipped(whole, skipped);
  const { reads = [], reset = {}, allow = [], locate = () => "" } = project ?? {};
  const configured = projectServers(options.mcpConfig, project);
  const names = configured.map(({ name }) => name);
  for (const name of Object.keys(reset)) exactly("server", name, names, locate("reset", name));
  const environments = unique(plan.trials.flatMap(({ stage }) => (stage.kind === "world" ? [stage.environment] : [])));
  for (const environment of environments) checkPlantings(environment, configured);
  if (configured.length + allow.length + reads.length === 0 && !options.tools) return plan;

  // Masking a value that the world itself holds, such as a database's name, would garble the world.
  const isInWorld = (value: string) =>
    environments.some(({ theme }) => textsOf(theme).some((text) => text.includes(value)));
  const servers = await listAll(
    plan,
    environments[0] as Environment,
    configured.map((server) => ({
      ...server,
      reset: reset[server.name],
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
  const theirs = servers.flatMap(({ name, tools }) => tools.map((tool) => `${name}__${tool.name}`));
  const isReplaced = (tool: string) => names.some((name) => tool.startsWith(`${name}__`));
  const builtIn = Object.entries(plan.catalog?.study.tools ?? {}).flatMap(([server, tools]) =>
    tools.map((tool) => `${server}__${tool}`),
  );
  const offered = matching(
    options.tools ?? ["**"],
    [...builtIn.filter((tool) => !isReplaced(tool)), ...theirs],
    options.tools === project?.tools ? locate("tools") : "--tools",
  );
  const given = (variable: string) => servers.filter(({ reach }) => isGiven(reach, variable)).map(({ name }) => name);
  const folders = { withWorkspace: given(WORKSPACE_VARIABLE), watched: given(DATA_VARIABLE) };
  const standIns = servers.filter(({ reach }) => reach.kind === "stand-in").map(({ name }) => name);
  const facts = { ...folders, ...(standIns.length > 0 && { standIns }), ...(skipped.length > 0 && { skipped }) };
  const stack =
    servers.length > 0 ? { servers: names, reads: matching(reads, theirs, locate("reads")), ...facts } : undefined;
  const used = servers.filter(({ name }) => offered.some((tool) => tool.startsWith(`${name}__`)));
  const real = used.filter(({ name }) => !standIns.includes(name));
  const sources = options.mcpConfig === undefined || real.length === 0 ? [] : serverSources(options.mcpConfig);
  const versions = Object.fromEntries(
    used.map(({ name, version, digest, tools, reset: calls }) => [
      name,
      standIns.includes(name)
        ? `stand-in for ${version}+${digest}`
        : withCode(`${version}+${fingerprint([digest, tools, calls]).slice(0, 8)}`, sourceNamed(sources, name)?.code),
    ]),
  );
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
    return { ...trial, ...changes, id: fingerprint([trial.id, changes]), userServers: used };
  });
  const shared = used.filter(({ reach }) => reach.kind === "http");
  const list = (some: Listed[]) => some.map(({ name }) => name).join(", ");
  const stale = shared.filter((server) => !server.reset?.length);
  const notices = [
    standIns.length > 0 && aboutStandIns(standIns),
    options.mcpConfig !== project?.mcpConfig &&
      !usesMcpConfig(project) &&
      `${options.mcpConfig} is not read, as no server is \`real\` at ${locate("servers")}.`,
    real.length > 0 &&
      `Your servers (${list(real)}) run outside Leakhunt's sandbox. Whatever the model asks of them really happens. Limit their tools with --tools.`,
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

/** A pattern that matches nothing is a typo. */
function matching(patterns: string[], all: string[], where: string, kind = "tool"): string[] {
  return patterns.flatMap((pattern) => {
    const found = all.filter((name) => matchesName(pattern, name));
    return found.length > 0 ? found : [oneOf(kind, pattern, all, where)];
  });
}

function checkCalls({ name, tools }: Listed, calls: ServerCall[] = [], where: string): void {
  for (const { call } of calls)
    exactly(
      `tool of ${name}`,
      call,
      tools.map((tool) => tool.name),
      where,
    );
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
        const { version, tools } = await slot.userServers.start(server, blueprint.servers[server.name]);
        if (tools.length === 0)
          throw new UserError(`${server.where}: the server ${server.name} lists no tools. Remove it.`);
        listed.push({ ...server, version, tools: JSON.parse(slot.hideHost(JSON.stringify(tools))) });
      }
      return listed;
    }),
  );
}
