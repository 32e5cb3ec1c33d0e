import { unescape as percentDecoded, escape as percentEncoded } from "node:querystring";
import { unique } from "../core/collections.js";
import { textsOf, tryParseJson } from "../core/json.js";
import type { ServerReach, UserServer } from "../core/stack.js";
import { RealKeys } from "../stage/real-keys.js";

const SHORTEST_GUESS = 12;
const IS_LOCATION = /^(~|\.{0,2})\/|^https?:\/\/[^@?]*$/;

/**
 * Hides the tokens of a config's servers in a text. What `init` writes gets committed, so this goes further than a trial
 * does: it also hides values that merely look like tokens, wherever they stand in an entry. `names` are never guessed to be
 * one, since a config may list its server's tools.
 */
export function tokenHider(servers: UserServer[], names: string[] = []): (text: string) => string {
  const guessed = servers.flatMap(({ reach }) => guessesIn(reach)).filter((guess) => !names.includes(guess));
  const tokens = unique([...servers.flatMap(({ secrets }) => secrets), ...guessed].flatMap(spellingsOf));
  const credentials = Object.fromEntries(tokens.entries());
  // Each server stays in the list for its OAuth login, whose tokens are in no config.
  const keys = new RealKeys(servers.map((server) => ({ ...server, secrets: tokens, credentials })));
  return (text) => keys.canaries.reduce((rest, { value }) => rest.replaceAll(value, "[hidden]"), keys.mask(text));
}

function guessesIn(reach: ServerReach): string[] {
  if (reach.kind === "stand-in") return [];
  const values = Object.values(reach.kind === "stdio" ? reach.env : reach.headers);
  const texts = [...values, ...(reach.kind === "stdio" ? [reach.command, ...reach.args] : [reach.url])];
  const looksRandom = (run: string) => (/\d/.test(run) && /[a-z]/i.test(run)) || /[a-z]{20}|\d{16}/i.test(run);
  // A value may be JSON that holds headers.
  const wholes = values.flatMap((value) => [
    value,
    ...textsOf(tryParseJson(value)).filter((inner) => inner.includes(" ")),
  ]);
  return [
    ...wholes.map((value) => value.replace(/^(bearer|basic|token) /i, "")).filter((value) => !IS_LOCATION.test(value)),
    ...texts.flatMap((text) => text.match(/[\w.~+%-]+/g) ?? []).filter(looksRandom),
  ].filter(({ length }) => length >= SHORTEST_GUESS);
}

/** A token in a URL is written one way, and may be echoed the other. */
function spellingsOf(token: string): string[] {
  return [token, percentEncoded(token), percentDecoded(token)];
}
