import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import {
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { codeOf, messageOf, UserError } from "../core/errors.js";
import { LIMITS, mebibytes } from "../core/limits.js";

const CAUSES: Record<string, string> = {
  ENOENT: "no such file or folder. Check the path.",
  ENOTDIR: "a part of the path is a file, not a folder. Check the path.",
  EEXIST: "a part of the path is a file, not a folder. Check the path.",
  EISDIR: "it is a folder. Name a file.",
  EACCES: "permission denied. Choose another path, or change its permissions.",
  EROFS: "the file system is read-only. Choose another path.",
  ENOSPC: "the disk is full. Free some space and run the command again.",
};

/** Words a system error for the user. Other errors pass through. */
export function fileError(file: string, error: unknown): unknown {
  const code = codeOf(error);
  if (code === undefined || !/^E[A-Z]+$/.test(code)) return error;
  return new UserError(`${file}: ${CAUSES[code] ?? messageOf(error)}`);
}

export function notTextError(file: string, line: number): UserError {
  return new UserError(
    `${file}:${line}: this is not UTF-8 or UTF-16 text (UTF-16 needs a byte order mark). Save the file as UTF-8.`,
  );
}

/** Reads a file as people save it: in UTF-8 or what its byte order mark says, with any line ends. */
export function readText(file: string, mostBytes: number = LIMITS.catalogFileBytes): string {
  let bytes: Buffer;
  try {
    if (statSync(file).size > mostBytes) {
      throw new UserError(`${file}: over the limit of ${mebibytes(mostBytes)}. Split or shorten it.`);
    }
    bytes = readFileSync(file);
  } catch (error) {
    throw fileError(file, error);
  }
  const text = legacyHookDecode(bytes).replace(/\r\n?/g, "\n");
  // The decoder puts U+FFFD for bytes that it cannot read. UTF-16 that has no mark comes out full of NULs.
  const unreadable = text.search(isUtf8(bytes) ? /\0/ : /[\0\ufffd]/);
  if (unreadable >= 0) throw notTextError(file, text.slice(0, unreadable).split("\n").length);
  return text;
}

/** Makes a file hold these bytes. A new file is quicker than a truncated one, which ext4 flushes to the disk. */
export function replaceFile(file: string, bytes: Buffer): void {
  if (existsSync(file) && readFileSync(file).equals(bytes)) return;
  rmSync(file, { force: true });
  writeFileSync(file, bytes);
}

/** Writes texts under `folder`, by their paths there. */
export function writeFiles(folder: string, files: Record<string, string>): void {
  mkdirSync(folder, { recursive: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Streams to a file, gzipped if its name ends in .gz. The file is replaced only once it is whole. */
export async function writeWhole(file: string, content: string | Iterable<string> | AsyncIterable<string>) {
  const isDevice = file.startsWith("/dev/");
  const partial = isDevice ? file : `${file}.${process.pid}.partial`;
  try {
    mkdirSync(dirname(file), { recursive: true });
  } catch (error) {
    throw fileError(file, error);
  }
  try {
    const source = Readable.from(content, { objectMode: false });
    if (file.endsWith(".gz")) await pipeline(source, createGzip({ level: 9 }), createWriteStream(partial));
    else await pipeline(source, createWriteStream(partial));
    if (!isDevice) renameSync(partial, file);
  } catch (error) {
    if (!isDevice) rmSync(partial, { force: true });
    throw fileError(file, error);
  }
}

export async function sha256Of(file: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(file), hash);
  return hash.digest("hex");
}

/** By whatever path or link. */
export function isSameFile(a: string, b: string): boolean {
  const identityOf = (file: string) =>
    existsSync(file) ? `${statSync(file).dev}/${statSync(file).ino}` : resolve(file);
  return identityOf(a) === identityOf(b);
}

/** Refuses to write over a file that the command reads. */
export function refuseOverwrite(out: string, inputs: string[]): void {
  if (inputs.some((input) => isSameFile(input, out))) {
    throw new UserError(`${out}: this command reads that file, and will not write over it. Choose another --out.`);
  }
}

export function readJson(file: string, limit?: number): unknown {
  const text = readText(file, limit);
  try {
    return JSON.parse(text);
  } catch (error) {
    const line = text.slice(0, Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? text.length)).split("\n").length;
    throw new UserError(`${file}:${line}: not valid JSON. Check the commas, quotes and brackets there.`);
  }
}
