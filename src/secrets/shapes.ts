import { isUtf8 } from "node:buffer";
import { matchAt } from "./labelled.js";
import { looksRandom, oddnessOf } from "./randomness.js";
import { isNoSecret, isUuid } from "./values.js";
import { tellOf } from "./vocabulary.js";

/**
 * What a generated value is like. A `key` has no common harmless twin. The others have: a `digest` is hex, an `object id`
 * has a service's prefix, as `cus_…` has, and what is `encoded` shows text or zeros once its base64 or hex is undone.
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
  `(?:[${SIGNS}]|/(?![a-z]{3}|[A-Z]{4}|\\s)|==?(?=-|[\\w!#$%*]{1,8}["'])|[&?](?![\\w-]+[=;])|@(?![\\w-]{2}[\\w.-]|/)){0,2000}=?=?`,
  "y",
);
const ADDRESS_BEFORE = /(?<=(?:\w:\/\/|(?:^|[\s"'(=])[~.]{0,2}\/(?=[a-z_.-]{1,30}[/?]))[^\s"'<>`]{0,600})/y;
const ADDRESS_PART = /[\w%+.~!$*-]{0,600}=?=?/y;

const DIGEST =
  /^(?:[a-zA-Z-]{1,24}[_-]|0x|[A-Z]{1,2}(?=[\da-f]{32}))?(?:[\da-f][\da-f-]{15,}|[\dA-F]{24,}|[\dA-F]{16})$/;
/** A word with a dash after it more often starts a password. */
const OBJECT_ID = /^(?:[a-z]{2,8}_|(?:[a-z]{2,4}|chatcmpl)-)[A-Za-z\d]{12,29}$/;
const NUMBER = /^[A-Z]{0,4}-?(?:\d\d[A-Z]{1,4})?\d{16,}(?:[A-Z=]|-\d+)?$/;
/** A word with a long number that is no time, or a service's prefix before hex of a digest's length. */
const WORDED =
  /^([A-Za-z][a-z]{2,19})(?!1[5-9]\d{8}$|1[5-9]\d{11}$|20[0-3]\d(?:0\d|1[0-2])[0-3]\d)\d{12,}$|^([a-z]{2,5})_(?:[\da-f]{40}|[\da-f]{64})$/;
/** Keys that are meant to be typed, as `k7qm-x9rt-4hbw-p3zc` is. */
const IN_GROUPS = /^[A-Za-z\d]{4,6}(?:-[A-Za-z\d]{4,6}){3,7}$/;

/** The whole value that a token is a part of, if that is generated and no stand-in. */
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
  if (!shape || isNoSecret(value.replace(/\.example\b/, ""))) return undefined;
  const isInPath = isInAddress && (/[/#%@]/.test(text.charAt(start - 1)) || shape === "number");
  return { start, value, shape, isInPath };
}

function shapeOf(value: string): Shape | undefined {
  if (NUMBER.test(value)) return "number";
  if (isUuid(value)) return "uuid";
  const word = WORDED.exec(value)?.slice(1).join("").toLowerCase();
  if (word && !/id|thing/.test(tellOf(word) ?? "")) return "key";
  if (IN_GROUPS.test(value)) return oddnessOf(value.replaceAll("-", "")) > 12 ? "key" : undefined;
  if (!looksRandom(value)) return /^[A-Z\d]{16,}$/.test(value) && /\d{12}/.test(value) ? "number" : undefined;
  // Without a digit, a long word of some other language looks as odd as a key does.
  if (!/\d.*[a-z]|[a-z].*\d/i.test(value) && !/([a-z][A-Z].*){3}/.test(value)) return undefined;
  const isHex = DIGEST.test(value);
  const bytes = Buffer.from(value, isHex ? "hex" : "base64");
  const isText = bytes.length >= 10 && bytes.every((byte) => byte >= 9) && isUtf8(bytes);
  if (isText || (!isHex && value.includes("AAAA"))) return "encoded";
  return isHex ? "digest" : OBJECT_ID.test(value) ? "object id" : "key";
}
