import { type ByteBudget, limitEntries } from "../byte-budget.js";
import { expandZlib } from "./deflate.js";
import type { Member, Opened } from "./format.js";
import { afterNumbers } from "./xz.js";

const TYPES: Record<number, string> = { 1: "commit", 2: "tree", 3: "blob", 4: "tag", 6: "delta", 7: "delta" };
const HASH_BYTES = 20;

/** Deltas stay unapplied: what they add is in them literally, and what they copy is in their base. */
export function openPack(bytes: Buffer, budget: ByteBudget): Opened {
  const members: Member[] = [];
  let at = 12;
  while (members.length < bytes.readUInt32BE(8)) {
    const type = (bytes.readUInt8(at) >> 4) & 7;
    at = afterNumbers(bytes, at, type === 6 ? 2 : 1) + (type === 7 ? HASH_BYTES : 0);
    const [inner, used] = expandZlib(bytes.subarray(at), budget);
    at += used;
    limitEntries(members.push({ label: `git ${TYPES[type]}`, bytes: inner }));
  }
  return { members, used: at + HASH_BYTES };
}
