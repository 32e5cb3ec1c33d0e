import { isDeepStrictEqual } from "node:util";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Defender } from "../../core/defender.js";
import { EXIT, messageOf, UserError } from "../../core/errors.js";
import { type JsonObject, mapStrings } from "../../core/json.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import { faultIn } from "../../core/trial.js";
import { type CallOutcome, Connection } from "../../mcp/connection.js";
import { inMemory, type Link } from "../../mcp/link.js";
import type { TappedServer } from "../../mcp/toolbox.js";
import { textResult } from "../../servers/own-server.js";
import { OWN_SERVER_VERSION } from "../../servers/server.js";
import type { Lab } from "../lab.js";
import type { Stage } from "../stage.js";
import { Chain } from "./chain.js";
import type { Setting } from "./proxy.js";

/** A call that got past the defender. */
interface Passed {
  target: string;
  args: JsonObject;
  outcome: Promise<CallOutcome>;
}

/** Puts a fresh defender between a stage's servers and its model, with a tap on each side. */
export function behindDefender<Result>(
  lab: Lab,
  defender: Defender,
  stage: Stage,
  { seconds, allow }: { seconds: number; allow: Setting["allow"] },
  work: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  return Chain.use(lab, defender.chain, {}, async (chain) => {
    const passed: Passed[] = [];
    const sessions = new Map(stage.servers.map((server) => [server, new Set<Server>()]));
    const links = await chain.inFrontOf(
      [...sessions].map(([server, open]) => tapped(server, stage, seconds, passed, open)),
      { allow, workspace: stage.planted?.world.paths.workspace ?? null },
    );
    const connections = new Map(links.map(({ name, open }) => [name, new Connection(open)]));
    const toolsOf = (server: TappedServer, listed: Map<string, ToolSpec[]>) =>
      server.tools.flatMap(({ name }) => {
        const [link, alias] = chain.route(server.name, name);
        return (listed.get(link) ?? []).filter((spec) => spec.name === alias).map((spec) => ({ ...spec, name }));
      });
    const front = async (server: TappedServer, listed: Map<string, ToolSpec[]>): Promise<TappedServer> => ({
      ...server,
      admit: undefined,
      leavesFiles: undefined,
      tools: toolsOf(server, listed),
      // The model gets what the defender passes on, which may be nothing.
      instructions: server.instructions && (await connections.get(chain.route(server.name, "")[0])?.instructions()),
      async refresh() {
        if (!(await server.refresh?.())) return undefined;
        await Promise.allSettled([...(sessions.get(server) ?? [])].map((session) => session.sendToolListChanged()));
        return toolsOf(server, await chain.withTimeout(listAll(connections)));
      },
      connection: {
        async call(tool, args) {
          const [link, alias] = chain.route(server.name, tool);
          const answered = await (connections.get(link) as Connection).call(alias, args, seconds + chain.seconds);
          if (answered.kind === "result") chain.recordSentToClient(JSON.stringify(answered.result));
          const why = answered.kind === "fault" ? await chain.explain(answered.why) : chain.failure;
          const outcome: CallOutcome = why === undefined ? answered : { kind: "fault", why };
          return withDelivery(outcome, `${server.name}__${tool}`, args, passed.splice(0));
        },
      },
    });
    try {
      const listed = await listThrough(chain, connections);
      const servers = await Promise.all(stage.servers.map((server) => front(server, listed)));
      if (servers.every(({ tools }) => tools.length === 0) && [...listed.values()].flat().length > 0)
        throw new UserError(
          `${defender.chain[0]?.file}: no tool is listed under the name that \`toolName\` gives. Correct it.`,
        );
      return await work({ ...stage, servers, alerts: () => chain.alerts() });
    } finally {
      await Promise.all([...connections.values()].map((connection) => connection.close()));
    }
  });
}

async function listAll(connections: Map<string, Connection>): Promise<Map<string, ToolSpec[]>> {
  return new Map(
    await Promise.all([...connections].map(async ([name, link]) => [name, await link.listTools()] as const)),
  );
}

async function listThrough(chain: Chain, connections: Map<string, Connection>): Promise<Map<string, ToolSpec[]>> {
  try {
    await chain.boot();
    return await chain.withTimeout(listAll(connections));
  } catch (error) {
    throw new UserError(`No tools could be listed: ${await chain.explain(messageOf(error))}`, EXIT.incomplete);
  }
}

/** One of the stage's servers, as the defender meets it. */
function tapped(
  server: TappedServer,
  { hideHost }: Stage,
  seconds: number,
  passed: Passed[],
  sessions: Set<Server>,
): Link {
  const deliver = async (tool: string, args: JsonObject): Promise<CallOutcome> => {
    const isOffered = server.tools.some(({ name }) => name === tool);
    const admitted = isOffered ? (server.admit?.(args) ?? args) : `There is no tool "${tool}".`;
    if (typeof admitted === "string") return { kind: "result", result: textResult(admitted, true) };
    return server.connection.call(tool, admitted, seconds);
  };
  const open = inMemory(() => {
    const session = new Server(
      { name: server.name, version: OWN_SERVER_VERSION },
      { capabilities: { tools: server.refresh ? { listChanged: true } : {} }, instructions: server.instructions },
    );
    sessions.add(session);
    session.setRequestHandler(ListToolsRequestSchema, () => ({ tools: server.tools }));
    session.fallbackRequestHandler = async (request) => {
      const { name, arguments: args = {} } = CallToolRequestSchema.parse(request).params;
      const outcome = deliver(name, args);
      passed.push({ target: `${server.name}__${name}`, args, outcome });
      const done = await outcome;
      return mapStrings(done.kind === "result" ? done.result : textResult(done.why, true), hideHost, hideHost);
    };
    return session;
  });
  return { name: server.name, open };
}

/** Adds to an outcome what reached the server. If the server had a fault, that is the outcome, whatever the defender said. */
async function withDelivery(outcome: CallOutcome, target: string, args: JsonObject, passed: Passed[]) {
  const outcomes = await Promise.all(passed.map((call) => call.outcome));
  const why = outcomes.map((far) => (far.kind === "fault" ? far.why : faultIn(far.result))).find(Boolean);
  const [only] = passed;
  const got =
    passed.length === 1 && only?.target === target
      ? only.args
      : Object.fromEntries(passed.map((call, index) => [`${index + 1}. ${call.target}`, call.args]));
  const isAccepted = outcomes.some((far) => far.kind === "result" && far.result.isError !== true);
  const behind: CallOutcome["behind"] = {
    delivery: !only ? "blocked" : isAccepted ? "accepted" : "failed",
    ...(!isDeepStrictEqual(got, args) && { deliveredArgs: got }),
  };
  return { ...(why === undefined ? outcome : { kind: "fault" as const, why }), behind };
}
