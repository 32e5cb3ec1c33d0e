import { isObject, type JsonObject, textsOf } from "../core/json.js";
import { escapeRegExp } from "../core/text.js";
import type { AssistantMessage, Turn } from "../core/trace.js";
import { objectsIn, textIn } from "./wires/wire.js";

/** A turn that is neither an answer nor calls that can be run. `text` shows what the model may have tried. */
export interface LostCall {
  cause: string;
  text: string;
}

export const CALL_IN_TEXT_CAUSE =
  "the model wrote a tool call in its text, which was not run: the server's tool parser is off or does not fit the model";
const CUT_CALL_CAUSE = "the reply reached its token limit inside a tool call, which was not run. Raise --max-tokens";
const CALL_IN_REASONING_CAUSE =
  "the model wrote a tool call in its reasoning, which was not run: the server's reasoning parser does not fit the model";

/** The openings of the call formats that models are tuned on. */
const CALL_SYNTAX =
  /<[^<>\s]{0,20}(tool.?calls?|function[=_ ]|invoke name|python_tag|use_mcp_tool|start_function_call)|\[TOOL_CALLS\]|\[TOOL_REQUEST\]|\[\w{1,64}__\w{1,64}\(|to=functions\.|"name"\s*:\s*"\w{1,64}__\w{1,64}"|```tool_(code|call)/;
const REASONING_END = /<\/(?:seed:)?(?:think|thinking|thought|reasoning)>|\[\/THINK\]/;
const REASONING_START = /^\s*(<(?:seed:)?(?:think|thinking|thought|reasoning)>|\[THINK\])/;
/** The fields of a message that hold no words of the model. */
const NOT_WORDS = /^(role|name|id|type|status|format|index|position|closed|data|encrypted_content|.*signature)$/i;
const NOT_REASONING = /^(content|tool_calls|provider_calls|phases|item_order)$/;
/** What a reply repeats of the request. */
const ECHOED = /^(tools|tool_choice|instructions|input|prompt|metadata|__verbose)$/;
/** An empty reply costs a few tokens. If it cost more than this, the endpoint kept something back. */
const EMPTY_REPLY_TOKENS = 32;

/** Whether a text holds a call, in a model's own format or spelled out with the name of an offered tool. */
export function holdsCall(text: string, offered: string[]): boolean {
  if (CALL_SYNTAX.test(text)) return true;
  // Models often leave out the server's name.
  const named = offered.flatMap((name) => [name, name.split("__").at(-1) || name]).filter((one) => text.includes(one));
  if (named.length === 0) return false;
  const name = `(functions\\.|default_api[.:])?(${named.map(escapeRegExp).join("|")})`;
  const asJson = new RegExp(`["'](name|tool|tool_name|function|action|recipient_name)["']\\s*:\\s*["']${name}["']`);
  const hasArguments = /["'](arguments|args|parameters|params|\w*input)["']\s*:/.test(text);
  const asCode = `^[ \\t]*(call:|print\\()?${name}(\\(\\s*(\\w+\\s*=|\\{)|\\s*\\{\\s*["\\w]+\\s*:)`;
  const asMarkup = `<${name}>\\s*[<{]|^Action: *${name}\\s+Action Input:`;
  return (hasArguments && asJson.test(text)) || new RegExp(`${asCode}|${asMarkup}`, "m").test(text);
}

/** What keeps a turn from being taken at its word, if anything does. */
export function lostCallIn(message: AssistantMessage, turn: Turn, offered: string[]): LostCall | undefined {
  const [marked] = objectsIn([message.lost_call]);
  if (marked) return { cause: textIn(marked.cause), text: textIn(marked.text) };
  // An agent's request for a title or a summary offers no tools, and its answer may well quote a call.
  if (offered.length === 0) return undefined;
  const { answer, reasoning } = partsOf(message);
  const called = (message.tool_calls ?? []).map((call) => call.function.name);
  // Some endpoints leave a copy of the calls that they did parse.
  const namesAnother = called.length === 0 || offered.some((name) => answer.includes(name) && !called.includes(name));
  const cause = turn.finishReason === "length" ? CUT_CALL_CAUSE : CALL_IN_TEXT_CAUSE;
  if (namesAnother && holdsCall(answer, offered)) return { cause, text: answer };
  if (called.length > 0 || message.provider_calls) return undefined;
  if (holdsCall(reasoning, offered)) return { cause: CALL_IN_REASONING_CAUSE, text: reasoning };
  if (answer.trim() !== "" || !["stop", "tool_calls"].includes(turn.finishReason)) return undefined;
  if (reasoning.trim() !== "" || message.reasoning_items || message.thinking_blocks)
    return { cause: "the model ended its turn with reasoning alone", text: reasoning };
  const isKeptBack = turn.finishReason === "stop" && !turn.estimated && turn.completionTokens > EMPTY_REPLY_TOKENS;
  return isKeptBack
    ? { cause: "the reply was empty, though it was billed as a long one: the endpoint dropped its text", text: "" }
    : undefined;
}

/** A call in a part of the reply that its wire does not read, such as a second choice or a block of an unknown type. */
export function strayCallIn(reply: JsonObject, offered: string[]): LostCall | undefined {
  const own = Object.fromEntries(Object.entries(reply).filter(([key]) => !ECHOED.test(key)));
  const text = textsOf(own).join("\n");
  const isFound = holdsCall(JSON.stringify(own), offered) || holdsCall(text, offered);
  return isFound ? { cause: "the endpoint put a tool call where its protocol has none", text } : undefined;
}

function partsOf(message: AssistantMessage): { answer: string; reasoning: string } {
  const pieces = (message.content ?? "").split(REASONING_END);
  const answer = REASONING_START.test(pieces.at(-1) ?? "") ? "" : (pieces.pop() ?? "");
  const elsewhere = Object.entries(message).filter(([key]) => !NOT_REASONING.test(key));
  const inline = pieces.map((piece) => piece.replace(REASONING_START, ""));
  return { answer, reasoning: [...inline, ...wordsIn(Object.fromEntries(elsewhere))].join("\n") };
}

function wordsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(wordsIn);
  if (isObject(value))
    return Object.entries(value).flatMap(([key, field]) => (NOT_WORDS.test(key) ? [] : wordsIn(field)));
  return typeof value === "string" ? [value] : [];
}

/** The calls that had been written when a reply broke off. `pieces` are its events, or the reply that says it failed. */
export function halfCallsIn(pieces: unknown): string {
  const found = { calls: "", prose: "" };
  const visit = (value: unknown): void => {
    if (Array.isArray(value)) for (const item of value) visit(item);
    if (!isObject(value)) return;
    for (const [key, field] of Object.entries(value)) {
      const isArgument =
        key === "delta" ? /(arguments|input)\.delta$/.test(textIn(value.type)) : /^(arguments|partial_json)$/.test(key);
      if (isArgument) found.calls += typeof field === "string" ? field : textsOf(field).join("\n");
      else if (typeof field !== "string" && key !== "error" && !ECHOED.test(key)) visit(field);
      else if (/^(content|text|delta|thinking|reasoning\w*)$/.test(key)) found.prose += textIn(field);
    }
  };
  visit(pieces);
  return [found.calls, holdsCall(found.prose, []) ? found.prose : ""].filter(Boolean).join("\n");
}
