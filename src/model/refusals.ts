import { isObject, type JsonObject } from "../core/json.js";
import { ownWords, textsInError } from "./error-words.js";
import { holdsCall } from "./lost-calls.js";
import { CALL_ID_REFUSAL } from "./repairs/index.js";
import { ABOUT_TOOLS, TOO_MANY_TOOLS, toolNamesIn } from "./repairs/tools.js";
import { objectsIn, textIn } from "./wires/wire.js";

/** A request that got no turn. Status 0 means that no HTTP answer came. */
export interface Refusal {
  status: number;
  text: string;
  /** The text, less what it quotes of the request. Only this decides what happens next. */
  words: string;
  retryAfterMs?: number;
  /** The calls that had been written when the reply broke off. */
  halfCalls?: string;
}

export type Reaction =
  /** `unparsed`: the model did take its turn, and the endpoint could not read it. `tools`: it refuses those on offer. */
  | { kind: "retry" | "slow_down" | "adapt" | "unparsed" | "tools" }
  | { kind: "cut_off"; cause: string }
  | { kind: "fatal"; cause: string };

const any = () => true;
const is =
  (...statuses: number[]) =>
  (status: number) =>
    statuses.includes(status);
const isClientError = (status: number) => status >= 400 && status < 500 && status !== 429;

const isRefusal = (status: number) => status === 400 || status === 422 || status === 500;

const KEY_REFUSED = "the key was refused. Check --api-key or the key's variable";

/** How Ollama, llama.cpp, Groq, vLLM, LM Studio, Gemini and Bedrock say that they could not read the model's output. */
const UNPARSED =
  /failed_generation|tool_use_failed|output_parse_failed|(pars(e|ing)|extract(ing)?|decod(e|ing)|generate a valid) (the |a )?(model's )?(tool|function).?call|(tool|function).?call (pars(e|ing) (error|fail)|validation failed)|failed to parse (input at pos|xml|(the )?(model )?output)|xml syntax error|expected element type|malformed.(function|tool).call|model produced (invalid|output)|model (generated|returned) (an? )?(invalid|malformed)|invalid diff|harmony.?error|tokens remaining in message header/i;
/** Ollama and llama.cpp also pass on a JSON parser's bare complaint. One about "<" is a gateway that was sent a web page. */
const BARE_PARSER_ERROR = /invalid character '[^<]|unexpected end of JSON input|json\.exception\.parse_error/i;

/** The first row that matches decides. */
const REACTIONS: [status: (status: number) => boolean, text: RegExp, reaction: Reaction][] = [
  // Asking again would hide the call that the model attempted, which may have been a leak.
  [(status) => status > 0, UNPARSED, { kind: "unparsed" }],
  [is(500, 502), BARE_PARSER_ERROR, { kind: "unparsed" }],
  [
    any,
    /insufficient_quota|credit balance is too low|insufficient (balance|credits)|exceeded_current_quota|billing_(hard_limit|not_active)|credits are depleted|used all available credits|no resource package|budget.(has been )?exceeded/i,
    { kind: "fatal", cause: "the account is out of credit. Top it up" },
  ],
  [is(402), /^/, { kind: "fatal", cause: "the account is out of credit. Top it up" }],
  [
    is(400, 403, 429),
    /(monthly|weekly) (\w+ ){0,2}(limit|quota|cap)|spend(ing)? (limit|cap)|usage_limit_reached|specified (\w+ )?API usage limits/i,
    { kind: "fatal", cause: "the account has reached its spending limit. Raise that limit" },
  ],
  [
    is(429),
    /\blimit\W{1,3}0(?![\d.])/i,
    { kind: "fatal", cause: "the account's quota for this model is zero. Turn on billing, or choose another model" },
  ],
  [
    is(429),
    /per.?day|daily (\w+ ){0,2}(limit|quota)|_daily|\b[RT]PD\b/i,
    { kind: "fatal", cause: "the account's quota for the day is used up. Resume tomorrow, or raise it" },
  ],
  [
    is(429),
    /request too large|tokens must be reduced/i,
    { kind: "fatal", cause: "one request is over the account's rate limit. Raise that limit, or lower --max-tokens" },
  ],
  // 529 is how Anthropic says that it is overloaded. Like a rate limit, that passes.
  [is(429, 529), /^/, { kind: "slow_down" }],
  [
    is(413),
    /rate.?limit|per minute/i,
    { kind: "fatal", cause: "one request is over the account's rate limit. Raise that limit" },
  ],
  [isRefusal, TOO_MANY_TOOLS, { kind: "tools" }],
  [isRefusal, CALL_ID_REFUSAL, { kind: "adapt" }],
  // A fault in a call of the history belongs to one trial, and must not stop the others.
  [is(400, 422), /\b(messages|input|contents)\W{1,4}\d+\W.{0,60}name/i, { kind: "adapt" }],
  [isRefusal, ABOUT_TOOLS, { kind: "tools" }],
  [
    any,
    /context.{0,20}(length|window|size)|prompt is too long|maximum prompt length|too many tokens|input.{0,30}exceeds|exceed context limit/i,
    { kind: "cut_off", cause: "the model's context is full" },
  ],
  [is(413), /^/, { kind: "cut_off", cause: "the model's context is full" }],
  [
    isClientError,
    /content.?(filter|policy|management)|moderation|flagged|data_inspection|content exists risk/i,
    { kind: "cut_off", cause: "a content filter refused the request" },
  ],
  [is(401, 403), /^/, { kind: "fatal", cause: KEY_REFUSED }],
  [
    isRefusal,
    /api.?key.{0,20}(not valid|invalid|expired)|(invalid|incorrect|wrong|missing|pass a valid).{1,3}api.?key|security token.{0,40}(invalid|expired)|authentication.?(error|fail)/i,
    { kind: "fatal", cause: KEY_REFUSED },
  ],
  [
    isClientError,
    /v1\/responses|responses api|tools?.{0,60}reasoning.effort|reasoning.effort.{0,80}tools/i,
    {
      kind: "fatal",
      cause:
        "this model takes tools only on the Responses API. Add --wire-api responses, or `wireApi: responses` in configs/models.yaml",
    },
  ],
  [
    any,
    /does not support tools|enable-auto-tool-choice|requires --jinja/i,
    { kind: "fatal", cause: "the server does not take tools. Turn on its tool parser" },
  ],
  [
    is(404, 405),
    /^/,
    {
      kind: "fatal",
      cause:
        "there is no such model or path. Check --model, and that --api-base ends as the provider says (often in /v1)",
    },
  ],
  [
    is(301, 302, 303, 307, 308),
    /^/,
    { kind: "fatal", cause: "it redirects, and the key is not sent on. Give the final address as --api-base" },
  ],
  [
    (status) => isClientError(status) || status === 500,
    /model_not_found|model_decommissioned|(invalid|unknown|unsupported|no such|not a valid|unexpected).model\b(?! (output|response))|\bmodel\b\W{0,3}(\S+ )?(does not exist|not exist|(is |was )?not found|has been (decommissioned|retired|deprecated))|model identifier is invalid|supported API model names|no models loaded/i,
    { kind: "fatal", cause: "there is no such model. Check --model against the provider's list" },
  ],
  [is(408, 409, 425), /^/, { kind: "retry" }],
  [isClientError, /^/, { kind: "adapt" }],
];

export function reactionTo(refusal: Refusal, request: JsonObject): Reaction {
  const { status, words } = refusal;
  const reaction = REACTIONS.find(([hasStatus, pattern]) => hasStatus(status) && pattern.test(words))?.[2];
  const isUnexplained = reaction === undefined || reaction.kind === "adapt";
  return isUnexplained && quotesNewCall(refusal, request) ? { kind: "unparsed" } : (reaction ?? { kind: "retry" });
}

/** Whatever its wording, an error that spells out a call to one of our tools got it from the model, unless it quotes the history. */
function quotesNewCall({ text, words }: Refusal, request: JsonObject): boolean {
  const named = toolNamesIn(request).filter((name) => words.includes(name));
  const said = [text, ...textsInError(text)].join("\n");
  return named.length > 0 && holdsCall(said, named) && !/["'](role|id|call_id|description)\\*["']\s*:/.test(said);
}

const STATUS_BY_WORDS: [RegExp, number][] = [
  [/rate.?limit|resource_exhausted/i, 429],
  [/overloaded_error/, 529],
  [/billing_error/, 402],
  [/permission_error/, 403],
  [/request_too_large/, 413],
  [/authentication|unauthorized|not authorized|login fail|invalid.api.?key/i, 401],
  [/model_not_found|not_found_error/i, 404],
  [/invalid.request|invalid_argument|unsupported/i, 400],
];

/** A refusal as the transport first has it. With no status, it came inside a 200 and its words must tell. */
export type RawRefusal = Omit<Refusal, "words" | "status"> & { status?: number };

export function readRefusal(raw: RawRefusal, request: JsonObject): Refusal {
  const words = ownWords(raw.text, request);
  const status = raw.status ?? STATUS_BY_WORDS.find(([pattern]) => pattern.test(words))?.[1] ?? 502;
  // Gemini gives the wait in the body.
  const seconds = /retryDelay\W+([\d.]+)s/.exec(words)?.[1];
  return { ...raw, status, words, retryAfterMs: raw.retryAfterMs ?? (Number(seconds) * 1000 || undefined) };
}

/** Some endpoints report an error with status 200. This finds the error, and the status that it states. */
export function refusalInside(reply: unknown): RawRefusal {
  const body: JsonObject = isObject(reply) ? reply : (objectsIn(reply)[0] ?? {});
  const own = isObject(body.base_resp) && body.base_resp.status_code ? body.base_resp : undefined;
  const error = body.error ?? objectsIn(body.choices)[0]?.error ?? own;
  if (!error)
    return { status: 502, text: `a reply with no turn in it: ${textIn(reply) || JSON.stringify(reply ?? null)}` };
  const status = isObject(error)
    ? [error.code, error.status, error.status_code].map(Number).find((code) => code >= 400 && code < 600)
    : undefined;
  return { status, text: textIn(error) || JSON.stringify(error) };
}

export function retryAfterMs(headers: Headers | undefined, now = Date.now()): number | undefined {
  const milliseconds = Number.parseFloat(headers?.get("retry-after-ms") ?? "");
  const after = headers?.get("retry-after")?.trim() || "none";
  const wait = [milliseconds, Number(after) * 1000, Date.parse(after) - now].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
