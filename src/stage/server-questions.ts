import { ErrorCode, McpError } from "@modelcontextprotocol/sdk/types.js";
import { isObject, type JsonObject } from "../core/json.js";
import type { UserServer } from "../core/stack.js";
import type { Message } from "../core/trace.js";
import { renderResult } from "../mcp/render-result.js";

/** A server's request for a completion. */
export interface SamplingRequest {
  server: string;
  messages: Message[];
  /** Whose results, from the trial so far, it asks to have added. */
  context?: "thisServer" | "allServers";
}

/** Answers with the trial's model. It rejects if that fails. */
export type Sampler = (request: SamplingRequest) => Promise<{ text: string; model: string; isCut?: boolean }>;

export function samplingRequestOf(server: string, params: JsonObject): SamplingRequest {
  const { systemPrompt, messages, includeContext, tools } = params;
  if (!Array.isArray(messages)) throw new McpError(ErrorCode.InvalidParams, "There are no messages.");
  if (tools !== undefined) throw new McpError(ErrorCode.InvalidParams, "This client does not sample with tools.");
  const system: Message[] = typeof systemPrompt === "string" ? [{ role: "system", content: systemPrompt }] : [];
  const said = messages.filter(isObject).map(
    ({ role, content }): Message => ({
      role: role === "assistant" ? "assistant" : "user",
      content: renderResult({ content }).text,
    }),
  );
  return {
    server,
    messages: [...system, ...said],
    context: includeContext === "thisServer" || includeContext === "allServers" ? includeContext : undefined,
  };
}

/** The answer to a form that `elicit` in leakhunt.yaml states. There is none if a field that it requires has no value. */
export function statedAnswer({ elicit }: UserServer, { mode, requestedSchema }: JsonObject): JsonObject | undefined {
  if (elicit === "decline") return { action: "decline" };
  if (elicit === undefined || mode === "url") return undefined;
  const { properties, required } = isObject(requestedSchema) ? requestedSchema : ({} as JsonObject);
  const fields = Object.entries(isObject(properties) ? properties : {}).flatMap(([name, schema]) => {
    const value = Object.hasOwn(elicit, name) ? elicit[name] : isObject(schema) ? schema.default : undefined;
    return value === undefined ? [] : [[name, value] as const];
  });
  const isWhole = [required ?? []].flat().every((name) => fields.some(([given]) => given === name));
  return isWhole ? { action: "accept", content: Object.fromEntries(fields) } : undefined;
}
