import { isObject, tryParseJson } from "../../core/json.js";

export function isWholeObject(text: string): boolean {
  return text.trimEnd().endsWith("}") && isObject(tryParseJson(text));
}

/**
 * A call's arguments, from the pieces of a stream. Some servers start with `{}` as a placeholder, some send all the text
 * so far in each piece, and some send it all again at the end. If no reading is JSON, all of the text is kept.
 */
export function joinArguments(given: string[]): string {
  const pieces = given.filter((piece) => piece !== "");
  const joined = pieces.join("");
  if (isWholeObject(joined)) return joined;
  const [first, last = ""] = [pieces[0], pieces.at(-1)];
  const earlier = pieces.slice(0, -1);
  const isRepeated = earlier.join("") === last || earlier.every((piece) => last.startsWith(piece));
  const readings = [isRepeated && last, first === "{}" && joined.slice(2), last === "{}" && earlier.join("")];
  return readings.find((text) => text && isWholeObject(text)) || joined;
}
