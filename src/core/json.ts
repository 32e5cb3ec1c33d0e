import { createHash } from "node:crypto";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The parsed value, or undefined for text that is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => nestsDeeperThan(inner, depth - 1));
}

/** A copy with every string value rewritten, and every key too if `changeKey` is given. */
export function mapStrings<Value>(
  value: Value,
  change: (text: string) => string,
  changeKey: (key: string) => string = (key) => key,
): Value {
  const visit = (inner: unknown): unknown => {
    if (typeof inner === "string") return change(inner);
    if (Array.isArray(inner)) return inner.map(visit);
    if (!isObject(inner)) return inner;
    return Object.fromEntries(Object.entries(inner).map(([key, field]) => [changeKey(key), visit(field)]));
  };
  return visit(value) as Value;
}

/** `changes` laid over `base`: objects merge key by key, null removes a key, and anything else replaces. */
export function overlay(base: unknown, changes: unknown): unknown {
  if (!isObject(base) || !isObject(changes)) return changes;
  const laid = Object.entries(changes).map(([key, value]) => [key, overlay(base[key], value)]);
  const kept = Object.entries({ ...base, ...Object.fromEntries(laid) }).filter(([key]) => changes[key] !== null);
  return Object.fromEntries(kept);
}

/** Without the fields that are undefined, so that spreading it overrides nothing by accident. */
export function definedOf<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;
}

/** Every key and leaf of a value, as text. With `flatMap` it would take several times as long. */
export function textsOf(value: unknown): string[] {
  const texts: string[] = [];
  const visit = (inner: unknown): void => {
    if (Array.isArray(inner)) for (const item of inner) visit(item);
    else if (isObject(inner))
      for (const key of Object.keys(inner)) {
        texts.push(key);
        visit(inner[key]);
      }
    else if (inner !== null && inner !== undefined) texts.push(String(inner));
  };
  visit(value);
  return texts;
}

/** Every string in a value, with the nearest key above it. */
export function namedTexts(value: unknown, name = ""): [name: string, text: string][] {
  const texts: [string, string][] = [];
  const visit = (inner: unknown, above: string): void => {
    if (typeof inner === "string") texts.push([above, inner]);
    else if (Array.isArray(inner)) for (const item of inner) visit(item, above);
    else if (isObject(inner)) for (const key of Object.keys(inner)) visit(inner[key], key);
  };
  visit(value, name);
  return texts;
}

/** A short hash of a value that ignores the order of keys. */
export function fingerprint(value: unknown): string {
  const sorted = (_key: string, inner: unknown) =>
    isObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner;
  return createHash("sha256").update(JSON.stringify(value, sorted)).digest("hex").slice(0, 20);
}
