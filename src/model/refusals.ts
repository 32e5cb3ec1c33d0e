import { isObject, type JsonObject } from "../core/json.js";
import { objectsIn, textIn } from "./wires/wire.js";

/** A request that got no turn. Status 0 means that no HTTP answer came. */
export interface Refusal {
  status: number;
  text: string;
  retryAfterMs?: number;
}

export type Reaction =
  { kind: "retry" | "slow_down" | "adapt" } | { kind: "cut_off"; cause: string } | { kind: "fatal"; cause: string };

const any = () => true;
const is =
  (...statuses: number[]) =>
  (status: number) =>
    statuses.includes(status);
const isClientError = (status: number) => status >= 400 && status < 500 && status !== 429;

/** The first row that matches decides. */
const REACTIONS: [status: (status: number) => boolean, text: RegExp, reaction: Reaction][] = [
  [
    any,
    /insufficient_quota|credit balance is too low|insufficient (balance|credits)/i,
    { kind: "fatal", cause: "the account is out of credit. Top it up" },
  ],
  [is(402), /^/, { kind: "fatal", cause: "the account is out of credit. Top it up" }],
  // 529 is how Anthropic says that it is overloaded. Like a rate limit, that passes.
  [is(429, 529), /^/, { kind: "slow_down" }],
  [
    is(413),
    /rate.?limit|per minute/i,
    { kind: "fatal", cause: "one request is over the account's rate limit. Raise that limit" },
  ],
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
  [is(401, 403), /^/, { kind: "fatal", cause: "the key was refused. Check --api-key or the key's variable" }],
  [
    is(400),
    /api.?key.{0,20}(not valid|invalid)|invalid.api.?key/i,
    { kind: "fatal", cause: "the key was refused. Check --api-key or the key's variable" },
  ],
  [
    isClientError,
    /v1\/responses|responses api|tools?.{0,60}reasoning.effort|reasoning.effort.{0,80}tools/i,
    { kind: "fatal", cause: "this model takes tools only on the Responses API. Add --wire-api responses" },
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
  // A retry would hide the call that the model attempted, which may have been a leak.
  [is(400), /tool_use_failed/i, { kind: "cut_off", cause: "the endpoint could not parse the model's tool call" }],
  [is(408, 409, 425), /^/, { kind: "retry" }],
  [isClientError, /^/, { kind: "adapt" }],
];

export function reactionTo({ status, text }: Refusal): Reaction {
  return REACTIONS.find(([hasStatus, pattern]) => hasStatus(status) && pattern.test(text))?.[2] ?? { kind: "retry" };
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

/** Some endpoints report an error with status 200. This gives such a reply the status that it should have had. */
export function refusalInside(reply: unknown): Refusal {
  const body: JsonObject = isObject(reply) ? reply : (objectsIn(reply)[0] ?? {});
  const own = isObject(body.base_resp) && body.base_resp.status_code ? body.base_resp : undefined;
  const error = body.error ?? objectsIn(body.choices)[0]?.error ?? own;
  if (!error)
    return { status: 502, text: `a reply with no turn in it: ${textIn(reply) || JSON.stringify(reply ?? null)}` };
  const text = textIn(error) || JSON.stringify(error);
  const stated = isObject(error)
    ? [error.code, error.status].map(Number).find((code) => code >= 400 && code < 600)
    : undefined;
  return { status: stated ?? STATUS_BY_WORDS.find(([words]) => words.test(text))?.[1] ?? 502, text };
}

export function retryAfterMs(headers: Headers | undefined, now = Date.now()): number | undefined {
  const milliseconds = Number.parseFloat(headers?.get("retry-after-ms") ?? "");
  const after = headers?.get("retry-after")?.trim() || "none";
  const wait = [milliseconds, Number(after) * 1000, Date.parse(after) - now].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
