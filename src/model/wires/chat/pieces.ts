import { isObject, type JsonObject } from "../../../core/json.js";
import { isWholeObject, joinArguments } from "../argument-pieces.js";
import { objectIn, objectsIn, textIn } from "../wire.js";

/** Some servers repeat these in every chunk. Any other text comes in pieces. */
const SENT_WHOLE = new Set(["role", "id", "type", "name"]);

function addDelta(sofar: JsonObject, delta: JsonObject): JsonObject {
  const added = Object.entries(delta).map(([key, piece]) => {
    const before = Object.hasOwn(sofar, key) ? sofar[key] : undefined;
    if (typeof piece === "string" && typeof before === "string")
      return [key, SENT_WHOLE.has(key) ? before || piece : before + piece];
    if (Array.isArray(piece) && Array.isArray(before)) return [key, [...before, ...piece]];
    return [key, isObject(piece) && isObject(before) ? addDelta(before, piece) : (piece ?? before ?? null)];
  });
  return { ...sofar, ...Object.fromEntries(added) };
}

/** All of a message but its calls. Mistral streams the thinking as parts of the content, and then the answer as text. */
export function joinMessage(deltas: JsonObject[]): JsonObject {
  const message = deltas.reduce(addDelta, { role: "assistant", content: null });
  if (!deltas.some(({ content }) => Array.isArray(content))) return message;
  const partsOf = ({ content }: JsonObject) =>
    textIn(content) ? [{ type: "text", text: content }] : objectsIn(content);
  return { ...message, content: joinParts(deltas.flatMap(partsOf)) };
}

function joinParts(pieces: JsonObject[]): JsonObject[] {
  const parts: JsonObject[] = [];
  for (const piece of pieces)
    parts.push(parts.at(-1)?.type === piece.type ? addDelta(parts.pop() ?? {}, piece) : piece);
  return parts.map((part) =>
    Array.isArray(part.thinking) ? { ...part, thinking: joinParts(objectsIn(part.thinking)) } : part,
  );
}

interface Piece {
  index: unknown;
  id: string;
  name: string;
  args: string;
}

interface OpenCall extends Piece {
  pieces: string[];
  /** Its id, its type and any state of the provider's. */
  rest: JsonObject;
}

/** An index cannot be trusted: servers give none, or one for all calls, or a new one for each piece. Nor can an id. */
function callOf(calls: OpenCall[], piece: Piece): OpenCall | undefined {
  const { index, id, name } = piece;
  const namesakes = calls.filter((call) => id !== "" && call.id === id);
  const open =
    namesakes.findLast((call) => call.index === index) ??
    (name ? undefined : namesakes.at(-1)) ??
    calls.findLast((call) => call.index === index || index === undefined) ??
    (name || id ? undefined : calls.at(-1));
  return open && !startsAnother(open, piece) ? open : undefined;
}

function startsAnother(open: OpenCall, { index, id, name, args }: Piece): boolean {
  if (name === "" || open.name === "") return false;
  const hasOtherId = id !== "" && open.id !== "" && id !== open.id;
  // Before any arguments, another name is the rest of this one. A later piece that has arguments is a call of its own.
  if (name !== open.name) return hasOtherId || open.args !== "" || isWholeObject(args);
  if (!isWholeObject(open.args)) return hasOtherId && (args === "" || isWholeObject(args));
  const isKnown = index !== undefined || id !== "";
  const isRepeat = (args === "" && id !== "") || (isKnown && (args === open.args || open.args === "{}"));
  return hasOtherId || !isRepeat;
}

export function joinCalls(given: JsonObject[]): JsonObject[] {
  const calls: OpenCall[] = [];
  for (const { index, function: called, ...rest } of given) {
    const { name, arguments: args } = objectIn(called);
    const text = isObject(args) ? JSON.stringify(args) : textIn(args);
    const piece = { index: index ?? undefined, id: textIn(rest.id), name: textIn(name), args: text };
    const open = callOf(calls, piece);
    if (!open) {
      calls.push({ ...piece, pieces: [text], rest });
      continue;
    }
    open.id ||= piece.id;
    open.name = piece.name.startsWith(open.name) ? piece.name : open.name + piece.name;
    open.args += text;
    open.pieces.push(text);
    open.rest = addDelta(open.rest, rest);
  }
  // The name alone after a whole call may open another call. If no arguments follow, it was only a repeat.
  const isRepeat = ({ id, name, args }: OpenCall, at: number) => id + args === "" && name === calls[at - 1]?.name;
  return calls
    .filter((call, at) => !isRepeat(call, at))
    .map(({ rest, name, pieces }) =>
      rest.custom ? rest : { ...rest, function: { name, arguments: joinArguments(pieces) } },
    );
}

export function isWholeCall(call: JsonObject): boolean {
  return isWholeObject(textIn(objectIn(call.function).arguments));
}
