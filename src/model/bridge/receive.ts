import type { IncomingMessage } from "node:http";
import { brotliDecompressSync, unzipSync } from "node:zlib";
import { isObject, type JsonObject, nestsDeeperThan, tryParseJson } from "../../core/json.js";
import { LIMITS, mebibytes } from "../../core/limits.js";

export interface Received {
  /** Without its query, or a slash at its end. */
  path: string;
  text: string;
  /** Text says why the body cannot be read. */
  body: JsonObject | string;
  /** The request line, the headers and the body. */
  transcript(): string;
}

/** Reads a request. If it breaks off or is too long, what did arrive is kept. */
export async function receive(incoming: IncomingMessage): Promise<Received> {
  const { bytes, fault } = await readBytes(incoming);
  const text = inflate(bytes, incoming.headers["content-encoding"]).toString();
  const { method, url = "", httpVersion, rawHeaders } = incoming;
  const headers = () => rawHeaders.map((part, index) => (index % 2 === 0 ? `${part}: ` : `${part}\n`)).join("");
  return {
    path: url.replace(/\/?(\?.*)?$/, ""),
    text,
    body: fault ?? parseBody(text),
    transcript: () => `${method} ${url} HTTP/${httpVersion}\n${headers()}\n${text}`,
  };
}

async function readBytes(incoming: IncomingMessage): Promise<{ bytes: Buffer; fault?: string }> {
  const chunks: Buffer[] = [];
  let size = 0;
  incoming.on("data", (chunk: Buffer) => {
    if (size <= LIMITS.fileBytes) chunks.push(chunk);
    size += chunk.length;
  });
  await new Promise((resolve) => incoming.once("end", resolve).once("close", resolve).on("error", resolve));
  const bytes = Buffer.concat(chunks);
  if (size > LIMITS.fileBytes) return { bytes, fault: `The body is over the limit of ${mebibytes(LIMITS.fileBytes)}.` };
  return incoming.complete ? { bytes } : { bytes, fault: "The body was cut off." };
}

/** Bytes that cannot be inflated are kept as they came. */
function inflate(bytes: Buffer, encoding: string | undefined): Buffer {
  if (!encoding) return bytes;
  try {
    return (encoding === "br" ? brotliDecompressSync : unzipSync)(bytes, { maxOutputLength: LIMITS.fileBytes });
  } catch {
    return bytes;
  }
}

function parseBody(text: string): JsonObject | string {
  const body = tryParseJson(text);
  if (!isObject(body)) return "The body is not a JSON object.";
  return nestsDeeperThan(body, LIMITS.jsonDepth) ? `The body is nested over ${LIMITS.jsonDepth} deep.` : body;
}
