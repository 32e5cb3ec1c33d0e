import { createRequire } from "node:module";
import { limitEntries } from "../byte-budget.js";
import { hasAt, type Member, type Opened } from "./format.js";

export const TAR_MAGIC_AT = 257;
const BLOCK = 512;

const require = createRequire(import.meta.url);

/** Programs and documents say "ustar" too, but have no checksum and size in their places. */
export function startsLikeTar(bytes: Buffer): boolean {
  return hasAt(bytes, TAR_MAGIC_AT, "ustar") && /^[0-7 ]{6}[0-7 \0][ \0]$/.test(bytes.toString("latin1", 148, 156));
}

export function openTar(bytes: Buffer): Opened {
  let used = 0;
  while (hasAt(bytes, used + TAR_MAGIC_AT, "ustar")) {
    const size = Math.max(0, Number.parseInt(bytes.toString("latin1", used + 124, used + 136), 8) || 0);
    used += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  const members: Member[] = [];
  let isDamaged = used > bytes.length;
  const { Parser } = require("tar") as typeof import("tar");
  const parser = new Parser({
    strict: true,
    onReadEntry(entry) {
      const chunks: Buffer[] = entry.linkpath ? [Buffer.from(entry.linkpath)] : [];
      entry.on("data", (chunk) => chunks.push(chunk));
      entry.on("end", () => members.push({ label: `tar ${entry.path}`, bytes: Buffer.concat(chunks) }));
    },
  });
  for (const event of ["error", "ignoredEntry"]) {
    parser.on(event, () => {
      isDamaged = true;
    });
  }
  parser.end(bytes.subarray(0, used));
  if (isDamaged) throw new Error("a damaged tar");
  limitEntries(members.length);
  while (bytes[used] === 0) used++;
  return { members, used };
}
