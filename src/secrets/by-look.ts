import { formatOf } from "./formats.js";
import type { Found } from "./found.js";
import { type Label, matchAt, nameBefore } from "./labelled.js";
import type { Leads } from "./leads.js";
import { describesOnly } from "./names.js";
import { looksRandom } from "./randomness.js";
import { isCell } from "./tables.js";
import { isIdentifier, isNoSecret, isUuid } from "./values.js";

const START_OF_VALUE = /(?<=([^\s"'`<>|,;()[\]{}=:&?\\]{0,120}))/y;
/** It stops before the host of `user:password@host`. */
const REST_OF_VALUE = /(?:(?!@[a-z\d-]+[.:/])[^\s"'`<>|,;()[\]{}&\\]){0,400}/y;
/** How far below its heading, or below the last secret in its column, a cell may be. */
const TABLE_REACH = 5_000;

/**
 * Random tokens that have a known format, or stand under a heading such as `API key`. `secretSource` is the name of the
 * text's file or table if that is for secrets, and then any will do.
 */
export function byLook(text: string, tokens: Leads["tokens"], headings: Label[], secretSource?: string): Found[] {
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
    if (!heading && secretSource === undefined) continue;
    const start = tokenStart + lead - (matchAt(START_OF_VALUE, text, tokenStart + lead)?.[1]?.length ?? 0);
    const whole = text.slice(start, tokenEnd) + (matchAt(REST_OF_VALUE, text, tokenEnd)?.[0] ?? "");
    const value = whole.replace(/\.$/, "");
    if (value.startsWith("//") || !looksRandom(value) || isNoSecret(value) || isUuid(value)) continue;
    const name = nameBefore(text, start);
    if (secretSource !== undefined && !(name && describesOnly(name)))
      found.push({ start, value, name: name ?? secretSource, class: "secret" });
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
