import { isUtf8 } from "node:buffer";
import { isObject, type JsonObject } from "../core/json.js";

/** A result's blocks, with those that only encode text, such as a JSON blob or an SVG picture, turned into that text. */
export function withTextDecoded(result: JsonObject): JsonObject {
  if (!Array.isArray(result.content)) return result;
  const content = result.content.map((block: unknown) => {
    const bytes = bytesOf(block);
    if (!isObject(block) || !bytes?.length || !isUtf8(bytes) || bytes.includes(0)) return block;
    if (!isObject(block.resource)) return /svg/.test(`${block.mimeType}`) ? { type: "text", text: `${bytes}` } : block;
    const { blob: _blob, ...resource } = block.resource;
    return { ...block, resource: { ...resource, text: `${bytes}` } };
  });
  return { ...result, content };
}

/** Whether any of these blocks is a picture, a sound or a binary file, which the model is told of but not shown. */
export function hasMedia(blocks: unknown): boolean {
  return [blocks].flat().some((block) => encodedIn(block) !== undefined);
}

function bytesOf(block: unknown): Buffer | undefined {
  const encoded = encodedIn(block);
  return encoded === undefined ? undefined : Buffer.from(encoded, "base64");
}

function encodedIn(block: unknown): string | undefined {
  if (!isObject(block)) return undefined;
  const encoded = isObject(block.resource) ? block.resource.blob : block.data;
  return typeof encoded === "string" ? encoded : undefined;
}
