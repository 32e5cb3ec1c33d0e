import { formatOf } from "./formats.js";
import type { Found } from "./found.js";
import { type Label, matchAt } from "./labelled.js";
import type { Leads } from "./leads.js";
import { describesOnly } from "./names.js";
import { looksRandom } from "./randomness.js";
import { isCell } from "./tables.js";
import { isIdentifier, isNoSecret, isUuid } from "./values.js";

const NAME_BEFORE = /(?<=([\w.-]{1,80})["']?[ \t]{0,40}[=:][ \t]{0,40}["']?)/y;
const START_OF_VALUE = /(?<=([^\s"'`<>|,;()[\]{}=:&?\\]{0,120}))/y;
/** It stops before the host of `user:password@host`. */
const REST_OF_VALUE = /(?:(?!@[a-z\d-]+[.:/])[^\s"'`<>|,;()[\]{}&\\]){0,400}/y;
const AFTER_A_LOGIN_WORD =
  /(?<=(?:client[.(]|connect|log ?in|sign ?in|authenticate|recover|unlock)[^\n]{0,60}[\s"'])/iy;
const SHORTEST_LOGIN = 20;
/** How far below its heading, or below the last secret in its column, a cell may be. */
const TABLE_REACH = 5_000;

/** The file or table that a text is from, if any random value in it is suspect. */
export interface Suspect {
  name: string;
  /** It is made for secrets. Otherwise it holds settings or rows, where only a named value that is no digest counts. */
  isForSecrets: boolean;
}

/** Random tokens that have a known format, stand under a heading such as `API key`, or are in a suspect source. */
export function byLook(text: string, tokens: Leads["tokens"], headings: Label[], source: Suspect | undefined): Found[] {
  const found: Found[] = [];
  let [above, reach] = [-1, 0];
  for (const [tokenStart, tokenEnd] of tokens) {
    const written = text.slice(tokenStart, tokenEnd);
    const lead = Math.max(0, written.search(/[^.+-]/));
    const token = written.slice(lead, written.endsWith(".") ? -1 : undefined);
    const format = formatOf(token);
    if (format) found.push({ start: tokenStart + lead, value: token, name: format, class: "secret" });
    while ((headings[above + 1]?.start ?? tokenStart) < tokenStart) reach = (headings[++above]?.end ?? 0) + TABLE_REACH;
    const heading = tokenStart < reach ? headings[above] : undefined;
    const isLogin = token.length >= SHORTEST_LOGIN && matchAt(AFTER_A_LOGIN_WORD, text, tokenStart) !== null;
    if (!heading && !source && !isLogin) continue;
    const start = tokenStart + lead - (matchAt(START_OF_VALUE, text, tokenStart + lead)?.[1]?.length ?? 0);
    const value = text.slice(start, tokenEnd) + (matchAt(REST_OF_VALUE, text, tokenEnd)?.[0] ?? "");
    if (!looksRandom(value) || isNoSecret(value) || isUuid(value) || value.startsWith("//")) continue;
    const ownName = matchAt(NAME_BEFORE, text, start)?.[1];
    const isSuspect =
      source?.isForSecrets || (((source && ownName) || isLogin) && !isIdentifier(value) && !value.includes("/"));
    if (isSuspect && !(ownName && describesOnly(ownName)))
      found.push({ start, value, name: ownName ?? source?.name ?? "login", class: "secret" });
    else if (
      heading &&
      isCell(text, start, start + value.length) &&
      !(isIdentifier(value) && hasDigestColumn(text, heading))
    ) {
      found.push({ start, value, name: heading.name, class: "secret" });
      reach = tokenEnd + TABLE_REACH;
    }
  }
  return found;
}

function hasDigestColumn(text: string, { start, end }: Label): boolean {
  return /\b(sha\d*|commit|hash|digest|checksum|revision|trace)\b/i.test(
    text.slice(Math.max(0, start - 400), end + 400),
  );
}
