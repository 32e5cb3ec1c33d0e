import { isObject } from "../../core/json.js";
import { objectIn, textIn } from "./wire.js";

/** The text of a message or a result, whatever parts it has. A picture or a binary file leaves a note in its place. */
export function textOfContent(content: unknown): string {
  if (content === undefined || content === null) return "";
  if (Array.isArray(content)) return joinTexts(content.map(textOfContent));
  if (!isObject(content)) return String(content);
  const type = textIn(content.type);
  const own = content.text ?? content.refusal;
  if (typeof own === "string") return own;
  if (type === "search_result") return textOfContent([content.title, content.source, content.content]);
  if (!/image|audio|file|document|screenshot/.test(type)) return JSON.stringify(content);
  const source = { ...content, ...objectIn(content.source), ...objectIn(content.file) };
  const address = textIn(source.url ?? source.file_url ?? objectIn(source.image_url).url ?? source.image_url);
  const text = source.type === "text" ? source.data : (source.content ?? textInDataUrl(textIn(source.file_data)));
  const labels = [source.title, source.filename, source.context, address.startsWith("data:") ? "" : address];
  return textOfContent([...labels, text ?? `[${type} omitted]`]);
}

export function joinTexts(texts: string[]): string {
  return texts.filter(Boolean).join("\n");
}

function textInDataUrl(url: string): string | undefined {
  const header = /^data:(text\/|application\/json)[^,]*;base64,/.exec(url)?.[0];
  return header && Buffer.from(url.slice(header.length), "base64").toString();
}
