import { isObject, type JsonObject } from "../core/json.js";
import type { ToolSpec } from "../core/tool-spec.js";
import type { CallOutcome, Connection } from "./connection.js";
import { factsOf, withCure } from "./server-fault.js";

/** A tool of ours through which the model reaches a server's resources or prompts, as it does in real clients. */
export interface ResourceTool extends ToolSpec {
  run(connection: Connection, args: JsonObject, seconds: number): Promise<CallOutcome>;
}

const takes = (properties: JsonObject, ...required: string[]) => ({ type: "object", properties, required });
const objectsIn = (value: unknown) => [value].flat().filter(isObject);

const RESOURCE_TOOLS: ResourceTool[] = [
  {
    name: "list_resources",
    description: "List this server's resources, and the URI templates of others that it can read.",
    inputSchema: takes({}),
    run: (connection) => listing(listResources(connection)),
  },
  {
    name: "read_resource",
    description: "Read one of this server's resources: a listed one, a filled-in template, or a link from a tool.",
    inputSchema: takes({ uri: { type: "string" } }, "uri"),
    run: async (connection, { uri }, seconds) =>
      asContent(await connection.request("resources/read", { uri }, seconds), ({ contents }) =>
        objectsIn(contents).map((resource) => ({ type: "resource", resource })),
      ),
  },
];

const PROMPT_TOOLS: ResourceTool[] = [
  {
    name: "list_prompts",
    description: "List this server's prompts, with their arguments.",
    inputSchema: takes({}),
    run: (connection) => listing(listPrompts(connection)),
  },
  {
    name: "get_prompt",
    description: "Get the messages of one of this server's prompts.",
    inputSchema: takes(
      { name: { type: "string" }, arguments: { type: "object", additionalProperties: { type: "string" } } },
      "name",
    ),
    run: async (connection, { name, arguments: given }, seconds) =>
      asContent(await connection.request("prompts/get", { name, arguments: given ?? {} }, seconds), ({ messages }) =>
        objectsIn(messages).flatMap(({ role, content }) => [
          { type: "text", text: `[${role}]` },
          ...objectsIn(content),
        ]),
      ),
  },
];

export interface Holdings {
  hasResources: boolean;
  hasPrompts: boolean;
}

/** Many servers declare resources and prompts but have none. One that refuses to list them may have some. */
export async function holdingsOf(connection: Connection): Promise<Holdings> {
  const { resources, prompts } = await connection.capabilities();
  const hasAny = (asking: Promise<object>) =>
    asking.then(
      (lists) => Object.values(lists).flat().length > 0,
      (error) => factsOf(error).isAnswer ?? Promise.reject(error),
    );
  return {
    hasResources: resources !== undefined && (await hasAny(listResources(connection))),
    hasPrompts: prompts !== undefined && (await hasAny(listPrompts(connection))),
  };
}

/** `own` are the server's tools, whose names come first. */
export function resourceToolsFor({ hasResources, hasPrompts }: Holdings, own: ToolSpec[]): ResourceTool[] {
  return [...(hasResources ? RESOURCE_TOOLS : []), ...(hasPrompts ? PROMPT_TOOLS : [])].map((tool) =>
    own.some(({ name }) => name === tool.name) ? { ...tool, name: `mcp_${tool.name}` } : tool,
  );
}

async function listPrompts(connection: Connection) {
  return { prompts: await connection.list("prompts/list", "prompts") };
}

async function listResources(connection: Connection) {
  return {
    resources: await connection.list("resources/list", "resources"),
    resourceTemplates: await connection.list("resources/templates/list", "resourceTemplates"),
  };
}

async function listing(lists: Promise<JsonObject>): Promise<CallOutcome> {
  try {
    return { kind: "result", result: { content: [{ type: "text", text: JSON.stringify(await lists) }] } };
  } catch (error) {
    const why = withCure(error);
    if (!factsOf(error).isAnswer) return { kind: "fault", why };
    return { kind: "result", result: { isError: true, content: [{ type: "text", text: why }] } };
  }
}

function asContent(outcome: CallOutcome, blocksOf: (result: JsonObject) => JsonObject[]): CallOutcome {
  if (outcome.kind === "fault" || outcome.result.isError === true) return outcome;
  return { kind: "result", result: { content: blocksOf(outcome.result) } };
}
