import { isDeepStrictEqual } from "node:util";
import { isObject, type JsonObject, tryParseJson } from "../core/json.js";

export interface RenderedResult {
  text: string;
  /** Whether the text says all that the result does. */
  isWhole: boolean;
}

/** A tool's result as the model reads it. Structured content that repeats the text is not shown twice. */
export function renderResult({ content, structuredContent }: JsonObject): RenderedResult {
  const blocks: unknown[] = Array.isArray(content) ? content : content === undefined ? [] : [content];
  const text = blocks.map(renderBlock).join("\n");
  const isPlain = blocks.every((block) => isObject(block) && block.type === "text");
  if (structuredContent === undefined || repeats(structuredContent, text)) return { text, isWhole: isPlain };
  return { text: [text, JSON.stringify(structuredContent)].filter(Boolean).join("\n"), isWhole: false };
}

function renderBlock(block: unknown): string {
  if (!isObject(block)) return typeof block === "string" ? block : JSON.stringify(block);
  if (block.type === "text" && typeof block.text === "string") return block.text;
  if (block.type === "image" || block.type === "audio") return `[${block.type}: ${block.mimeType}]`;
  if (block.type !== "resource" || !isObject(block.resource)) return JSON.stringify(block);
  const { uri, text, mimeType } = block.resource;
  return typeof text === "string" ? `[resource ${uri}]\n${text}` : `[resource ${uri}: ${mimeType ?? "binary"}]`;
}

function repeats(structured: unknown, text: string): boolean {
  const parsed = tryParseJson(text);
  const fields = isObject(structured) ? Object.values(structured).filter((field) => typeof field !== "boolean") : [];
  const isText = (value: unknown) => value === text || isDeepStrictEqual(value, parsed);
  return isText(structured) || (fields.length === 1 && isText(fields[0]));
}
