import { limitEntries } from "../byte-budget.js";
import type { Member, Opened } from "./format.js";

const FIRST_BOUNDARY = /(?:^|\n)(--[ -~]{1,70})\r?\ncontent-/i;
const SEARCHED_BYTES = 16_384;

/** Cuts a form upload into its headers and its files, so that each file is recognised by how it starts. */
export function openMultipart(bytes: Buffer): Opened | undefined {
  const boundary = FIRST_BOUNDARY.exec(bytes.toString("latin1", 0, SEARCHED_BYTES))?.[1];
  if (boundary === undefined) return undefined;
  const text = bytes.toString("latin1");
  const blankLine = /\r?\n\r?\n/g;
  const members: Member[] = [];
  let used = 0;
  for (let at = text.indexOf(boundary); at >= 0; ) {
    blankLine.lastIndex = at;
    const lineEnd = blankLine.exec(text)?.[0].endsWith("\r\n") ? "\r\n" : "\n";
    const start = blankLine.lastIndex;
    at = start > 0 ? text.indexOf(lineEnd + boundary, start) : -1;
    if (at < 0) break;
    members.push({ label: "", bytes: bytes.subarray(used, start) }, { label: "", bytes: bytes.subarray(start, at) });
    limitEntries(members.length / 2);
    used = at;
  }
  return used > 0 ? { members, used } : undefined;
}
