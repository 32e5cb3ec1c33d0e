import { unescape as percentDecoded } from "node:querystring";
import { isDeepStrictEqual } from "node:util";
import { cached, unique } from "../core/collections.js";
import { isObject, type JsonObject } from "../core/json.js";

const MOST_SHAPES = 24;
const LOWER_BOUNDS = ["minimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS = ["maximum", "maxLength", "maxItems", "maxProperties"];
/** For a schema that names no type: the keywords that give one away. */
const SIGNS = {
  object: ["properties", "required", "additionalProperties", "patternProperties"],
  array: ["items", "prefixItems", "contains"],
  number: ["minimum", "maximum", "multipleOf"],
};

/** One of the forms that a value may take: a schema of one type, with no `$ref`, `allOf`, `anyOf`, `oneOf` or `if`. */
export type Shape = JsonObject & { type: string };

export const listAt = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const objectAt = (value: unknown): JsonObject => (isObject(value) ? value : {});

/** Reads the parts of one JSON Schema. */
export class Shapes {
  readonly #known = new Map<unknown, Shape[]>();

  constructor(readonly root: JsonObject) {}

  /** The forms that a part allows, with null last. */
  of(part: unknown): Shape[] {
    return cached(this.#known, part, () => {
      const all = this.#flatten(part, []).flatMap((flat) => typesOf(flat).map((type): Shape => ({ ...flat, type })));
      return [...all.filter(({ type }) => type !== "null"), ...all.filter(({ type }) => type === "null")];
    });
  }

  #flatten(part: unknown, followed: string[]): JsonObject[] {
    if (!isObject(part)) return part === false ? [] : [{}];
    const { $ref, allOf, anyOf, oneOf, if: condition, then, else: otherwise, ...own } = part;
    if (isObject(own.not) && Object.keys(own.not).length === 0) return [];
    const either = (options: unknown[]) => options.flatMap((option) => this.#flatten(option, followed));
    const demands = [
      ...listAt(allOf).map((one) => either([one])),
      ...[anyOf, oneOf].filter(Array.isArray).map(either),
      ...(condition === undefined ? [] : [either([{ allOf: [condition, then] }, otherwise])]),
    ];
    if (typeof $ref === "string")
      demands.push(followed.includes($ref) ? [] : this.#flatten(this.#target($ref), [...followed, $ref]));
    return demands.reduce(
      (sofar, options) => sofar.flatMap((one) => options.map((other) => both(one, other))).slice(0, MOST_SHAPES),
      [own],
    );
  }

  /** Nothing is fetched: a reference to another document allows anything. */
  #target(reference: string): unknown {
    if (!/^#(\/|$)/.test(reference)) return {};
    const keys = reference.split("/").slice(1);
    return keys.reduce<unknown>((value, key) => {
      return (value as JsonObject | undefined)?.[percentDecoded(key).replaceAll("~1", "/").replaceAll("~0", "~")];
    }, this.root);
  }
}

function typesOf(schema: JsonObject): string[] {
  if (schema.type !== undefined) return [schema.type].flat().map(String);
  const [type] = Object.entries(SIGNS).find(([, signs]) => signs.some((sign) => sign in schema)) ?? ["string"];
  return [type];
}

/** What two schemas demand together. */
function both(one: JsonObject, other: JsonObject): JsonObject {
  const merged = { ...other, ...one };
  for (const key of Object.keys(one).filter((shared) => Object.hasOwn(other, shared))) {
    const [a, b] = [one[key], other[key]];
    if (LOWER_BOUNDS.includes(key)) merged[key] = Math.max(Number(a), Number(b));
    else if (UPPER_BOUNDS.includes(key)) merged[key] = Math.min(Number(a), Number(b));
    else if (key === "required") merged[key] = unique([...listAt(a), ...listAt(b)]);
    else if (key === "items") merged[key] = { allOf: [a, b] };
    else if (key === "properties") merged[key] = bothProperties(objectAt(a), objectAt(b));
    else if (key === "type") merged[key] = commonTypes([a].flat(), [b].flat());
    else if (key === "enum") merged[key] = listAt(a).filter((x) => listAt(b).some((y) => isDeepStrictEqual(x, y)));
  }
  return merged;
}

function commonTypes(one: unknown[], other: unknown[]): unknown[] {
  const allows = (types: unknown[], type: unknown) =>
    types.includes(type) || (type === "integer" && types.includes("number"));
  return unique([...one, ...other]).filter((type) => allows(one, type) && allows(other, type));
}

function bothProperties(one: JsonObject, other: JsonObject): JsonObject {
  const shared = Object.keys(one).filter((name) => Object.hasOwn(other, name));
  return { ...one, ...other, ...Object.fromEntries(shared.map((name) => [name, { allOf: [one[name], other[name]] }])) };
}

/** The schema of one field of an object. */
export function fieldOf(shape: Shape, name: string): unknown {
  const properties = objectAt(shape.properties);
  if (Object.hasOwn(properties, name)) return properties[name];
  return Object.values(objectAt(shape.patternProperties))[0] ?? (shape.additionalProperties || true);
}

/** The schemas of the fixed items that an array starts with. */
export const tupleOf = (shape: Shape): unknown[] => listAt(shape.prefixItems ?? shape.items);

export function itemOf(shape: Shape, index: number): unknown {
  const rest = Array.isArray(shape.items) ? shape.additionalItems : shape.items;
  return tupleOf(shape)[index] ?? (shape.contains === undefined ? rest : { allOf: [rest, shape.contains] }) ?? true;
}

/** A name's words, in lower case and between spaces: `getPageID` is `get page id`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, "$1$3 $2$4")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}
