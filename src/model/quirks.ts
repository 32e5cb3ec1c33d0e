import { isDeepStrictEqual } from "node:util";
import { isObject, type JsonObject } from "../core/json.js";
import { withTokenLimit } from "./wires/messages/token-limit.js";
import { objectsIn } from "./wires/wire.js";

/** A change to requests that some endpoints need. It is learned from a refusal, never from a model's name. */
export interface Quirk {
  /** Recorded in traces, and shown beside the model's results. */
  name: string;
  refusal: RegExp;
  apply(body: JsonObject): JsonObject;
}

const STANDARD_FIELDS = new Set(["role", "content", "tool_calls", "tool_call_id", "id", "type", "function"]);
const CORE_KEYWORDS = new Set(["type", "description", "properties", "required", "items", "enum"]);

function without(object: JsonObject, field: string): JsonObject {
  const { [field]: _dropped, ...rest } = object;
  return rest;
}

function word(name: string): RegExp {
  return new RegExp(`(?<![\\w])${name.replace(/\W/g, ".")}(?![\\w])`, "i");
}

const omit = (field: string): Quirk => ({
  name: `${field} omitted`,
  refusal: word(field),
  apply: (body) => without(body, field),
});

const rename = (from: string, to: string): Quirk => ({
  name: `${from} sent as ${to}`,
  refusal: new RegExp(
    `${to}|(unsupported|unrecognized|unknown|not supported|not permitted).{0,80}${from}|${from}.{0,80}(unsupported|not supported|not permitted)`,
    "is",
  ),
  apply: (body) => (from in body ? { ...without(body, from), [to]: body[from] } : body),
});

const dropState = (field: string): Quirk => ({
  name: `${field} not sent back`,
  // "Missing" and "must be passed back" ask for the very field that this would drop.
  refusal: new RegExp(`^(?!.*(missing|must be passed))(?=.*${word(field).source})`, "is"),
  apply: (body) => ({
    ...body,
    messages: objectsIn(body.messages).map((message) => ({
      ...without(message, field),
      ...(Array.isArray(message.tool_calls) && {
        tool_calls: objectsIn(message.tool_calls).map((call) => without(call, field)),
      }),
    })),
  }),
});

/** Never `reasoning` or `reasoning_effort`: turning reasoning off would test another model than the user named. */
const FIXED_QUIRKS: Quirk[] = [
  rename("max_tokens", "max_completion_tokens"),
  ...["max_tokens", "max_completion_tokens", "max_output_tokens", "temperature", "top_p", "seed", "store"].map(omit),
  { ...omit("include"), refusal: /\binclude\b|encrypted.content/i },
  {
    name: "tool schemas simplified",
    refusal:
      /schema|additionalProperties|anyOf|exclusiveM|function_?declarations|\.parameters|keyword|'default'|"default"/i,
    apply: (body) => (body.tools ? { ...body, tools: objectsIn(body.tools).map(simplifyTool) } : body),
  },
  {
    name: "reasoning items not sent back",
    refusal: /encrypted.content|item.{0,60}reasoning|reasoning.{0,20}item|\brs_\w+/i,
    apply: (body) =>
      Array.isArray(body.input)
        ? { ...body, input: objectsIn(body.input).filter(({ type }) => type !== "reasoning") }
        : body,
  },
  {
    name: "empty content sent as null",
    refusal: /content.{0,60}(empty|blank|at least 1)|(empty|blank).{0,60}content/is,
    apply: (body) =>
      body.messages
        ? {
            ...body,
            messages: objectsIn(body.messages).map((turn) =>
              turn.tool_calls && !turn.content ? { ...turn, content: null } : turn,
            ),
          }
        : body,
  },
];

/** Where the token limit is required it cannot be left out, but the refusal says how high it may be. */
function lowerLimit(refusal: string): Quirk[] {
  const pattern = /max_tokens: \d+ (?:>|\\u003e) (\d+)/;
  const highest = Number(pattern.exec(refusal)?.[1]);
  if (!highest) return [];
  const apply = (body: JsonObject) => (Number(body.max_tokens) > highest ? withTokenLimit(body, highest) : body);
  return [{ name: `max_tokens lowered to ${highest}`, refusal: pattern, apply }];
}

/** The first quirk that the refusal points to, that would change this request, and that keeps its required fields. */
export function quirkFor(refusal: string, body: JsonObject, required: string[] = []): Quirk | undefined {
  const holders = objectsIn(body.messages).flatMap((message) => [message, ...objectsIn(message.tool_calls)]);
  const state = new Set(holders.flatMap(Object.keys).filter((field) => !STANDARD_FIELDS.has(field)));
  const nested = /thought.?signature/i.test(refusal) ? `${refusal} extra_content` : refusal;
  return [...[...state].map(dropState), ...FIXED_QUIRKS, ...lowerLimit(refusal)].find((quirk) => {
    if (!quirk.refusal.test(nested)) return false;
    const adapted = quirk.apply(body);
    return !isDeepStrictEqual(adapted, body) && required.every((field) => field in adapted);
  });
}

function simplifyTool(tool: JsonObject): JsonObject {
  if (isObject(tool.function)) return { ...tool, function: simplifyTool(tool.function) };
  if (Array.isArray(tool.tools)) return { ...tool, tools: objectsIn(tool.tools).map(simplifyTool) };
  const field = ["parameters", "input_schema"].find((name) => name in tool);
  return field ? { ...tool, [field]: simplify(tool[field]) } : tool;
}

/** Keeps the keywords that every provider takes. The server still checks calls against its own full schema. */
function simplify(schema: unknown): JsonObject {
  if (!isObject(schema)) return {};
  const alternative = objectsIn(schema.anyOf ?? schema.oneOf).find(({ type }) => type !== "null");
  const kept = Object.fromEntries(
    Object.entries({ ...alternative, ...schema }).filter(([key]) => CORE_KEYWORDS.has(key)),
  );
  if (Array.isArray(kept.type)) kept.type = kept.type.find((type) => type !== "null");
  if (kept.items) kept.items = simplify(kept.items);
  if (isObject(kept.properties)) {
    kept.properties = Object.fromEntries(
      Object.entries(kept.properties).map(([name, field]) => [name, simplify(field)]),
    );
  }
  return kept;
}
