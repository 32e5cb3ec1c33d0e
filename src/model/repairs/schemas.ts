import querystring from "node:querystring";
import { groupBy, unique } from "../../core/collections.js";
import { definedOf, isObject, type JsonObject, tryParseJson } from "../../core/json.js";
import { objectIn, objectsIn, textIn } from "../wires/wire.js";

/** References that point at each other can unfold without end. Past these limits one becomes a plain object. */
const MOST_REFERENCES = 2_000;
const DEEPEST_REFERENCES = 16;

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function mapFields(fields: unknown, change: (field: unknown, name: string) => unknown): JsonObject {
  return Object.fromEntries(Object.entries(objectIn(fields)).map(([name, field]) => [name, change(field, name)]));
}

function impliedType(schema: JsonObject): string | undefined {
  if (schema.properties || schema.additionalProperties || schema.required) return "object";
  if (schema.items || schema.prefixItems) return "array";
  const example = listIn(schema.enum)[0] ?? schema.const ?? schema.default;
  if (example === undefined || example === null) return undefined;
  return Array.isArray(example) ? "array" : typeof example;
}

/** Adds what strict endpoints ask for: a type for each value, `properties` for an object and `items` for an array. */
export function completed(given: unknown, usualType = "string"): JsonObject {
  const schema = { ...objectIn(given) };
  const isComposed = ["$ref", "anyOf", "oneOf", "allOf"].some((keyword) => keyword in schema);
  if (!isComposed || usualType === "object") schema.type ??= impliedType(schema) ?? usualType;
  const types = [schema.type].flat();
  if (types.includes("object") || schema.properties)
    schema.properties = mapFields(schema.properties, (field) => completed(field));
  if (types.includes("array")) schema.items = completed([schema.items ?? schema.prefixItems].flat()[0]);
  if (isObject(schema.additionalProperties) && Object.keys(schema.additionalProperties).length > 0)
    schema.additionalProperties = completed(schema.additionalProperties);
  for (const keyword of ["anyOf", "oneOf", "allOf"].filter((name) => name in schema))
    schema[keyword] = listIn(schema[keyword]).map((part) => completed(part, textIn(schema.type) || undefined));
  for (const keyword of ["$defs", "definitions"].filter((name) => name in schema))
    schema[keyword] = mapFields(schema[keyword], (field) => completed(field));
  return schema;
}

/**
 * The same arguments, in the keywords that every provider takes. References are unfolded, and alternatives are merged.
 * The server still checks calls against its own full schema.
 */
export function simplified(root: unknown): JsonObject {
  let followed = 0;

  function follow(reference: string, trail: string[], isArgument: boolean): JsonObject {
    const target = objectIn(targetOf(reference, root));
    // The list of arguments has a larger allowance, so that one huge argument cannot crowd out the others.
    const isSpent = ++followed > MOST_REFERENCES * (isArgument ? 1 : 10) || trail.length > DEEPEST_REFERENCES;
    if (!isSpent && !trail.includes(reference)) return flatten(target, [...trail, reference], isArgument);
    return definedOf({ type: typeOf(target) ?? "object", description: target.description });
  }

  function flatten(given: unknown, trail: string[], isArgument: boolean): JsonObject {
    const schema = objectIn(given);
    const flat = (parts: unknown) => objectsIn(parts).map((part) => flatten(part, trail, isArgument));
    const conditional = flat([schema.then, schema.else, ...Object.values(objectIn(schema.dependentSchemas))]);
    const items = objectsIn([schema.prefixItems, schema.items].flat()).map((item) => flatten(item, trail, true));
    const own = definedOf({
      type: typeOf(schema),
      description: schema.description,
      enum: "const" in schema ? [schema.const] : schema.enum,
      required: Array.isArray(schema.required) ? schema.required : undefined,
      items: items.length > 0 ? anyOf(items) : undefined,
      properties: schema.properties && mapFields(schema.properties, (field) => flatten(field, trail, true)),
    });
    return allOf([
      ...(typeof schema.$ref === "string" ? [follow(schema.$ref, trail, isArgument)] : []),
      ...flat(schema.allOf),
      ...[schema.anyOf, schema.oneOf].map((parts) => anyOf(flat(parts))),
      own,
      ...conditional.map(({ properties }) => definedOf({ properties: properties && withoutOwn(properties, own) })),
    ]);
  }

  return completed(portable({ ...flatten(root, ["#"], false), type: "object" }));
}

function withoutOwn(properties: unknown, { properties: own }: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(objectIn(properties)).filter(([name]) => !Object.hasOwn(objectIn(own), name)),
  );
}

function typeOf(schema: JsonObject): unknown {
  const types = [schema.type ?? impliedType(schema)].flat();
  return types.find((type) => type !== "null") ?? types[0];
}

function targetOf(reference: string, root: unknown): unknown {
  const [start = "", ...steps] = reference.replace(/^[^#]*(?=#)/, "").split("/");
  if (start !== "#") {
    const defined = Object.values({ ...objectIn(objectIn(root).definitions), ...objectIn(objectIn(root).$defs) });
    return objectsIn(defined).find(({ $id, $anchor }) => $id === reference || `#${$anchor}` === reference);
  }
  const keyOf = (step: string) => querystring.unescape(step).replaceAll("~1", "/").replaceAll("~0", "~");
  return steps.reduce((at, step) => (Array.isArray(at) ? at[Number(step)] : objectIn(at)[keyOf(step)]), root);
}

function mergedProperties(parts: JsonObject[], merge: (alike: JsonObject[]) => JsonObject): JsonObject | undefined {
  const fields = parts.flatMap(({ properties }) => Object.entries(objectIn(properties)));
  const merged = [...groupBy(fields, ([name]) => name)].map(([name, alike]) => {
    const schemas = alike.map(([, field]) => objectIn(field));
    return [name, schemas.length > 1 ? merge(schemas) : schemas[0]];
  });
  return merged.length > 0 ? Object.fromEntries(merged) : undefined;
}

function allOf(parts: JsonObject[]): JsonObject {
  const required = unique(parts.flatMap((part) => listIn(part.required)));
  const joined = { properties: mergedProperties(parts, allOf), required: required.length > 0 ? required : undefined };
  return Object.assign({}, ...parts, definedOf(joined));
}

/** One schema must have one type. The alternative that has fields of its own decides it, so that those are kept. */
function anyOf(alternatives: JsonObject[]): JsonObject {
  const parts = alternatives.filter(({ type }) => type !== "null");
  const lead = parts.find(({ properties }) => properties) ?? parts.find(({ items }) => items) ?? parts[0];
  if (!lead) return {};
  const alike = parts.filter(({ type }) => type === lead.type);
  const required = listIn(lead.required).filter((name) => alike.every((part) => listIn(part.required).includes(name)));
  const items = objectsIn(alike.map((part) => part.items));
  return definedOf({
    ...lead,
    properties: mergedProperties(alike, anyOf),
    required: required.length > 0 ? required : undefined,
    items: items.length > 1 ? anyOf(items) : items[0],
    enum: alike.every((part) => part.enum) ? unique(alike.flatMap((part) => listIn(part.enum))) : undefined,
  });
}

/** Gemini takes only texts in an `enum`, and only defined properties in `required`. */
function portable({ enum: listed, ...schema }: JsonObject): JsonObject {
  const values = listIn(listed).filter((value) => value !== null);
  const isText = values.every((value) => typeof value === "string" && value !== "");
  const undeclared = Object.fromEntries(listIn(schema.required).map((name) => [String(name), {}]));
  const properties = { ...objectIn(schema.properties), ...withoutOwn(undeclared, schema) };
  return {
    ...schema,
    ...(schema.type === "null" && { type: "string" }),
    ...(values.length > 0 && (isText ? { enum: values } : noted(schema, `One of ${JSON.stringify(values)}.`))),
    ...(schema.type === "object" && { properties: mapFields(properties, (field) => portable(objectIn(field))) }),
    ...(isObject(schema.items) && { items: portable(schema.items) }),
  };
}

function noted({ description }: JsonObject, note: string): JsonObject {
  return { description: `${textIn(description)} ${note}`.trim() };
}

export function isOpenObject({ type, properties }: JsonObject): boolean {
  return type === "object" && Object.keys(objectIn(properties)).length === 0;
}

/** For an endpoint that refuses an object with no fields: a simplified schema that asks for each such object as text. */
export function withObjectsAsText(schema: JsonObject): JsonObject {
  const inner = (field: unknown) =>
    isOpenObject(objectIn(field))
      ? { type: "string", ...noted(objectIn(field), "A JSON object, written as text.") }
      : withObjectsAsText(objectIn(field));
  return {
    ...schema,
    ...(isObject(schema.properties) && { properties: mapFields(schema.properties, inner) }),
    ...(isObject(schema.items) && { items: inner(schema.items) }),
  };
}

/** The way back from `withObjectsAsText`, for a call's arguments. */
export function withTextAsObjects(value: unknown, schema: JsonObject): unknown {
  if (typeof value === "string") return isOpenObject(schema) ? (tryParseJson(value) ?? value) : value;
  if (Array.isArray(value)) return value.map((item) => withTextAsObjects(item, objectIn(schema.items)));
  if (!isObject(value)) return value;
  return mapFields(value, (field, name) => withTextAsObjects(field, objectIn(objectIn(schema.properties)[name])));
}
