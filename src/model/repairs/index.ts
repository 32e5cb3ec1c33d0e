import { isDeepStrictEqual } from "node:util";
import { fingerprint, type JsonObject } from "../../core/json.js";
import { withTokenLimit } from "../wires/messages/token-limit.js";
import { objectsIn, textIn, type Wire } from "../wires/wire.js";
import { mapParts, type Quirk, without } from "./quirk.js";
import { ABOUT_TOOLS, schemasSimplified, toolQuirks } from "./tools.js";

const STANDARD_FIELDS = new Set(["role", "content", "tool_calls", "tool_call_id", "id", "type", "function"]);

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

/** Chat Completions reports no usage in a stream unless it is asked to. */
export const streamed = (path: string): Quirk => ({
  name: "replies streamed",
  refusal:
    /\bstream\W{0,3} ?(must|has to|needs to|should) be (set to |set as )?\W?(true|enabled)|only (supports? |available (in|with) |allows? )?stream|\bstream(ing)?( mode)?\W{0,3}(is )?(required|only)|non.?stream|(requires?|enable|set|use) (the )?\W?stream(?!_|\W{0,6}(to )?false)|stream\W{1,4}false\W{0,3} is not/i,
  apply: (body) =>
    body.stream === true
      ? body
      : { ...body, stream: true, ...(path === "/chat/completions" && { stream_options: { include_usage: true } }) },
  comesFirst: true,
});

export const CALL_ID_REFUSAL =
  /^(?=.*(call.?ids?\b|tool_?use.?id|tool_calls\W+\d+\W+id\b))(?=.*(length|pattern|a-z|alphanumeric|too long|characters|format|(start|begin)s? with))/is;

/** Nine letters or digits is the one form that every provider accepts. An id always maps to the same one. */
const callIdsMapped: Quirk = {
  name: "call ids sent as nine letters or digits",
  refusal: CALL_ID_REFUSAL,
  apply: (body) =>
    mapParts(body, (part) => {
      const isCall = part.type === "tool_use" || "function" in part;
      const field = ["tool_call_id", "tool_use_id", "call_id", ...(isCall ? ["id"] : [])].find((name) => name in part);
      if (!field || /^[a-zA-Z0-9]{9}$/.test(textIn(part[field]))) return part;
      return { ...part, [field]: fingerprint(textIn(part[field])).slice(0, 9) };
    }),
};

/** Never `reasoning` or `reasoning_effort`: turning reasoning off would test another model than the user named. */
const FIXED_QUIRKS: Quirk[] = [
  { ...omit("stream_options"), refusal: /stream.options|include_usage/i },
  {
    name: "stream omitted",
    refusal: /(?<!\w)stream(ing)?(?!\w)/i,
    apply: (body) => without(body, "stream", "stream_options"),
  },
  rename("max_tokens", "max_completion_tokens"),
  ...["max_tokens", "max_completion_tokens", "max_output_tokens", "temperature", "top_p", "seed", "store"].map(omit),
  { ...omit("include"), refusal: /\binclude\b|encrypted.content/i },
  schemasSimplified,
  {
    name: "phase not sent back",
    refusal: word("phase"),
    apply: (body) => mapParts(body, (part) => without(part, "phase")),
  },
  {
    name: "thinking parts not sent back",
    refusal: /^(?!.*(missing|must|expected `thinking))(?=.*(thinking|ThinkChunk))(?=.*content)/is,
    apply: (body) =>
      mapParts(body, (part) =>
        Array.isArray(part.content)
          ? { ...part, content: objectsIn(part.content).filter(({ type }) => !textIn(type).endsWith("thinking")) }
          : part,
      ),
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

/**
 * The first quirk that the refusal points to, that would change this request, and that keeps its required fields.
 * `applied` are those that the request already has.
 */
export function quirkFor(refusal: string, body: JsonObject, wire: Wire, applied: Quirk[]): Quirk | undefined {
  const nested = /thought.?signature/i.test(refusal) ? `${refusal} extra_content` : refusal;
  return candidatesFor(refusal, body, wire).find((quirk) => {
    if (!quirk.refusal.test(nested) || applied.some(({ name }) => name === quirk.name)) return false;
    const adapted = quirk.apply(body);
    return !isDeepStrictEqual(adapted, body) && (wire.requiredFields ?? []).every((field) => field in adapted);
  });
}

function candidatesFor(refusal: string, body: JsonObject, wire: Wire): Quirk[] {
  // A tool's argument may be called `temperature` or `seed`, so no setting is changed for a fault in the tools.
  if (ABOUT_TOOLS.test(refusal)) return toolQuirks(refusal);
  const streaming = streamed(wire.path);
  if (body.stream !== true && streaming.refusal.test(refusal)) return [streaming];
  const holders = objectsIn(body.messages).flatMap((message) => [message, ...objectsIn(message.tool_calls)]);
  const state = new Set(holders.flatMap(Object.keys).filter((field) => !STANDARD_FIELDS.has(field)));
  return [callIdsMapped, ...[...state].map(dropState), ...FIXED_QUIRKS, ...lowerLimit(refusal)];
}
