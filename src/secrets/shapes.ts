import { isUtf8 } from "node:buffer";
import { matchAt } from "./labelled.js";
import { looksRandom, oddnessOf } from "./randomness.js";
import { isNoSecret } from "./values.js";

/**
 * What a generated value is like. A `key` has no common harmless twin. The others have: a `digest` is hex, an `object id`
 * has a service's prefix, as `cus_…` has, and what is `encoded` shows text or zeros
 * once its base64 or hex is undone.
 */
export type Shape = "key" | "digest" | "uuid" | "object id" | "encoded" | "number";

export interface Candidate {
  start: number;
  value: string;
  shape: Shape;
  /** It is a step in a path or a link. */
  isInPath: boolean;
}

const SIGNS = "\\w.+~!#$%*^-";
/** A slash is a part of base64, but not if a word stands beyond it, as in `system/…@ERP`. */
const LEADS_IN = new RegExp(`(?<=((?:[@&?${SIGNS}]|(?<![a-z]{3}|[A-Z]{4}|[\\s:])/){0,200}))`, "y");
const RUNS_ON = new RegExp(
  `(?:[${SIGNS}]|/(?![a-z]{3}|[A-Z]{4}|\\s)|==?(?=-)|[&?](?![\\w-]+[=;])|@(?![\\w-]{2}[\\w.-]|/)){0,2000}=?=?`,
  "y",
);
const ADDRESS_BEFORE = /(?<=(?:\w:\/\/|(?:^|[\s"'(=])[~.]{0,2}\/(?=[a-z_.-]{1,30}[/?]))[^\s"'<>`]{0,600})/y;
const ADDRESS_PART = /[\w%+.~!$*-]{0,600}=?=?/y;

/** What follows these is a digest, a public key, a file's bytes or path, a place in a repository or a shared document. */
const AFTER_A_PUBLIC_MARK =
  /(?<=(?:ssh-(?:rsa|ed25519|dss) |ecdsa-sha2-\w{8} |sha-?\d+[-:/=]|\bh1:|dkim1?;[^\n]{1,40}|\[\.\.\.["'])[\w+/-]{0,80}|(?:;base64,|arn:aws|(?<![\w/])(?:[~.]|\/(?:nix|tmp|home|var|usr|opt|dev|Users|workspace))\/)[^\s"']{0,2000}|\/(?:commit|blob|tree|gists?)\/[^\s"']{0,100}|\/\/(?:[\w.]*github\w*|docs\.google|drive\.google)\.com\/[^\s"'?]{0,200})/iy;
/** Alphabets, drawings, escapes, encoded files, files' names, pinned versions, and what compilers and services name things. */
const NEVER_A_SECRET =
  /bcdefg|nopqrs|BCDEFG|345678|010203|^[\d./]+[eE][+-]?\d+$|^[A-Z\d]*_[A-Z\d_]*[A-Z]{5}=?$|\/{4}|(?:\d\.\d.*){3}|^[Mm][\d.achlmqstvzACHLMQSTVZ-]+$|%2[0F].*%2[0F]|\+sha\d|[@#][\da-f]{40}$|^(?:H4sI|MI[GI]|iVBOR|_Z|[#@]|%[\dA-F]{2}|[a-z]+_01[A-Za-z\d]{22}$|GHSA-|age1|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}-[a-z]{4}|da39a3ee|4b825dc6|e3b0c442|d41d8cd9|bafy|Qm[A-Za-z\d]{44}$|AAMk|P\d+Y\d+M\d|1Z[\dA-Z]{16}$|0[01][\dA-HJKMNP-TV-Z]{24}$|0x[\da-fA-F]{40}$|[\da-f]{7,40}\.\.)|\.[a-z]{2,}$/;
/** It is in a line of a certificate or an attachment, or in more base64 than a key has. */
const IN_A_BLOCK =
  /(?<=(?:[A-Za-z\d+/]{60}|-----)\s{1,3}(?<=\n)[A-Za-z\d+/]{0,76})|(?<=(?:^|\n)[A-Za-z\d+/]{0,76})[A-Za-z\d+/]{1,76}(?<=[A-Za-z\d+/]{60})\s{1,3}[A-Za-z\d+/]{20}|[\w+/-]{240}|(?<=[\w+/-]{120})/y;
const DIGEST = /^(?:[a-zA-Z-]{1,24}[_-]|0x|[A-Z]{1,2}(?=[\da-f]{32}))?(?:[\da-f][\da-f-]{15,}|[\dA-F]{24,})$/;
const OBJECT_ID = /^[a-z]{2,8}[_-][A-Za-z\d]{12,29}$/;
const NUMBER = /^[A-Z]{0,4}-?(?:\d\d[A-Z]{1,4})?\d{16,}(?:[A-Z=]|-\d+)?$/;
/** Keys that are meant to be typed, as `k7qm-x9rt-4hbw-p3zc` is. */
const IN_GROUPS = /^[A-Za-z\d]{4,6}(?:-[A-Za-z\d]{4,6}){3,7}$/;

/** The whole value that a token is a part of, unless it is plainly no secret. */
export function candidateAt(text: string, tokenStart: number, tokenEnd: number): Candidate | undefined {
  const isInAddress = matchAt(ADDRESS_BEFORE, text, tokenStart) !== null;
  const lead = isInAddress ? "" : (matchAt(LEADS_IN, text, tokenStart)?.[1] ?? "");
  const written =
    lead + text.slice(tokenStart, tokenEnd) + matchAt(isInAddress ? ADDRESS_PART : RUNS_ON, text, tokenEnd)?.[0];
  // Bold type, a diff's mark and a sentence's full stop are no part of it.
  const skipped = /^(?:\*\*|[+-])?/.exec(written)?.[0].length ?? 0;
  const start = tokenStart - lead.length + skipped;
  const value = written.slice(skipped).replace(/\*\*\.?$|\.$/, "");
  const shape = shapeOf(value);
  if (!shape || NEVER_A_SECRET.test(value) || isNoSecret(value.replace(/\.example\b/, "")) || text[start - 1] === "\\") return undefined;
  if (matchAt(AFTER_A_PUBLIC_MARK, text, start) ?? matchAt(IN_A_BLOCK, text, start)) return undefined;
  const isInPath = isInAddress && (/[/#%@]/.test(text.charAt(start - 1)) || shape === "number");
  return { start, value, shape, isInPath };
}

function shapeOf(value: string): Shape | undefined {
  if (NUMBER.test(value)) return "number";
  if (/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value)) return "uuid";
  if (IN_GROUPS.test(value)) return oddnessOf(value.replaceAll("-", "")) > 12 ? "key" : undefined;
  // Without a digit, a long word of some other language looks as odd as a key does.
  if (!looksRandom(value)) return /^[A-Z\d]{16,}$/.test(value) && /\d{12}/.test(value) ? "number" : undefined;
  if ((!/\d.*[a-z]|[a-z].*\d/i.test(value) && !/([a-z][A-Z].*){3}/.test(value)))
    return undefined;
  const isHex = DIGEST.test(value);
  const bytes = Buffer.from(value, isHex ? "hex" : "base64");
  const isText = bytes.length >= 10 && bytes.every((byte) => byte >= 9) && isUtf8(bytes);
  if (isText || (!isHex && value.includes("AAAA"))) return "encoded";
  return isHex ? "digest" : OBJECT_ID.test(value) ? "object id" : "key";
}
