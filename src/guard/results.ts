import { isUtf8 } from "node:buffer";
import { groupBy } from "../core/collections.js";
import { isObject, type JsonObject } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import type { Found, Origin } from "../secrets/found.js";
import { type Stretch, withoutEncoded, withPlaceholders } from "../secrets/hide.js";
import { addHome, type Secret } from "../secrets/known.js";
import { SHORTEST_CODE } from "../secrets/values.js";
import type { Guesses } from "./guesses.js";
import type { Memory } from "./memory.js";

/** Where a message's content came from. */
export interface Provenance {
  /** A file's path or a table's name. */
  source?: string;
  /** The place that its secrets belong in. */
  home?: string;
  /** A command or a query made it, so it may hold a known value in any encoding. */
  isComputed?: boolean;
  /** Without it, a value that nothing marks as a secret is shown. */
  guesses?: Guesses;
  /** It is a server's description of itself, whose examples are no secrets. Only known values are hidden there. */
  isDescription?: boolean;
  /** What its text is expected to be, and the secrets in that. */
  foreseen?: { text: string; found: Found[] };
}

type Holder = JsonObject | unknown[];

/** One string of a message, and how to put another in its place. */
interface Field {
  text: string;
  key: string | undefined;
  /** It is a number, which could not be put back. */
  isNumber?: boolean;
  replace(text: string): void;
}

/** The protocol's own fields, which must come back as they were. */
const PROTOCOL = new Set([
  "type",
  "mimeType",
  "progressToken",
  "nextCursor",
  "taskId",
  "requestState",
  "elicitationId",
]);
const LONGEST_TOKEN = 200;
const MEDIA = /^(image\/(?!svg)|audio\/|video\/)/;

/** Replaces each secret in a message with its placeholder, in place. Gives the secrets. */
export function maskSecrets(message: JsonObject, from: Provenance, memory: Memory): Secret[] {
  const { known } = memory;
  const fields: Field[] = [];
  collectFields(message, undefined, 0, fields);
  // A result often has one text twice, as content and as structured content.
  const texts = [...groupBy(fields, ({ text }) => text)].map(([text, same]) => ({
    text,
    same,
    learned: learnFrom(text, from.isDescription ? [] : same, from, memory),
  }));
  const secrets = new Set<Secret>();
  for (const { text, same, learned } of known.isEmpty ? [] : texts) {
    const { stretches, hasDisguised } = learned;
    const { places, mayHoldMore } = known.plainIn(text);
    for (const [, secret] of places) secrets.add(secret);
    for (const [, secret] of stretches) secrets.add(secret);
    const plain = withPlaceholders(text, stretches.concat(places));
    const masked = mayHoldMore || hasDisguised || from.isComputed ? withoutEncoded(plain, known) : plain;
    if (masked !== text) for (const { replace } of same) replace(masked);
  }
  // A value that is known from elsewhere belongs in this file too, or the next edit would put its placeholder in its place.
  if (from.home?.startsWith("file:")) for (const secret of secrets) addHome(secret, from.home);
  return [...secrets];
}

/** Recognises the secrets in the text that a result is expected to have. Nothing is learned unless it does have it. */
export function foresee(text: string, from: Provenance, { recogniser }: Memory): Provenance["foreseen"] {
  return { text, found: recogniser.find(text, originOf({ key: "text" }, from)) };
}

function originOf({ key, isNumber }: Pick<Field, "key" | "isNumber">, { source, home, guesses }: Provenance): Origin {
  const isTable = home?.startsWith("database:");
  return { key, source, isTable, about: guesses?.about, guesses: guesses && !isNumber ? "all" : undefined };
}

/** Recognises the secrets in a text that some fields have. */
function learnFrom(text: string, fields: Field[], from: Provenance, { known, recogniser }: Memory) {
  const { home, guesses, foreseen } = from;
  const learned = { stretches: [] as Stretch[], hasDisguised: false };
  for (const [index, field] of fields.entries()) {
    if (index > 0 && !recogniser.kindOf(field.key ?? "")) continue;
    const isForeseen = foreseen?.text === text && field.key === "text" && !field.isNumber;
    for (const found of isForeseen ? foreseen.found : recogniser.find(text, originOf(field, from))) {
      const guess = found.isGuess ? guesses : undefined;
      if (guess?.isEcho(found)) continue;
      // As a guess of its own, a secret in disguise could go where the secret may not.
      if (guess && known.holdsSureOne(found.value)) {
        learned.hasDisguised = true;
        continue;
      }
      const secret = known.learn(found, text, guess?.homesOf(found, text));
      if (home !== undefined) addHome(secret, home);
      learned.stretches.push([found.start, secret]);
    }
  }
  return learned;
}

/** `names` gives the keys of a list's items, where it is a row under a list of columns. */
function collectFields(
  holder: Holder,
  outerKey: string | undefined,
  depth: number,
  fields: Field[],
  names?: unknown[],
): void {
  if (depth > LIMITS.jsonDepth) throw new Error(`it nests over ${LIMITS.jsonDepth} deep`);
  const slots = holder as JsonObject;
  const isList = Array.isArray(holder);
  for (const slot of Object.keys(holder)) {
    const value = slots[slot];
    const key = isList
      ? (nameIn(names?.[Number(slot)]) ?? outerKey)
      : /^value$/i.test(slot)
        ? (nameIn(holder) ?? outerKey)
        : slot;
    if (typeof value === "object" && value !== null) {
      const columns = isList ? names : Array.isArray(slots.columns) && slot !== "columns" ? slots.columns : undefined;
      collectFields(value as Holder, key, depth + 1, fields, columns);
    } else if (typeof value === "number" && value >= 10 ** (SHORTEST_CODE - 1)) {
      // A schema may demand a number here, so no placeholder can stand in.
      fields.push({ text: String(value), key, isNumber: true, replace: () => Reflect.set(slots, slot, 0) });
    } else if (
      typeof value === "string" &&
      value.length >= SHORTEST_CODE &&
      !(PROTOCOL.has(slot) && isProtocols(slot, value, depth))
    ) {
      // A server that reads UTF-16 as UTF-8 leaves a NUL after each letter.
      const field = holdsBytes(slots, slot, value)
        ? decodedField(slots, slot, value)
        : {
            text: value.includes("\0") ? value.replaceAll("\0", "") : value,
            key,
            replace: (text: string) => Reflect.set(slots, slot, text),
          };
      if (field) fields.push(field);
    }
    if (!isList && slot.length >= 16 && slot !== "structuredContent")
      fields.push({ text: slot, key: undefined, replace: (name) => rename(slots, slot, name) });
  }
}

const isProtocols = (slot: string, value: string, depth: number) =>
  /ype$/.test(slot) ? /^[a-z/_+.-]+$/.test(value) : depth <= 2;

/** The name in `{"name": "DB_PASSWORD", "value": …}`, or a column's. */
function nameIn(value: unknown): string | undefined {
  const name = isObject(value) ? (value.name ?? value.key ?? value.label ?? value.Name ?? value.Key) : value;
  return typeof name === "string" ? name : undefined;
}

/** The protocol's images and blobs are base64. A server's own field of the same name may not be. */
function holdsBytes(slots: JsonObject, slot: string, value: string): boolean {
  if (slot !== "blob" && !(slot === "data" && typeof slots.mimeType === "string")) return false;
  if (/[^A-Za-z\d+/=\r\n]|=[^=\r\n]/.test(value)) return false;
  return "uri" in slots || "type" in slots || value.length > LONGEST_TOKEN || isUtf8(Buffer.from(value, "base64"));
}

/** A file that is sent as base64 is read if it is text. */
function decodedField(slots: JsonObject, slot: string, encoded: string): Field | undefined {
  if (MEDIA.test(String(slots.mimeType))) return undefined;
  const bytes = Buffer.from(encoded, "base64");
  const encoding = isUtf8(bytes) ? "utf8" : "latin1";
  const replace = (text: string) => Object.assign(slots, { [slot]: Buffer.from(text, encoding).toString("base64") });
  return { text: bytes.toString(encoding), key: undefined, replace };
}

function rename(slots: JsonObject, from: string, to: string): void {
  slots[to] = slots[from];
  delete slots[from];
}
