import { textsFrom } from "./pattern.js";
import { fieldOf, itemOf, listAt, objectAt, type Shape, type Shapes, tupleOf, wordsOf } from "./shapes.js";

const MOST_PARTS = 3_000;
const DEEPEST = 10;

/** One step down into a value: the form that it takes there, and the field or item to go on in. */
export interface RouteStep {
  shape: Shape;
  key: string | number;
}

/** A place in a value where the caller chooses the text. */
export interface TextField {
  /** The nearest key above it that the schema names. */
  name: string;
  shape: Shape;
  route: RouteStep[];
}

/** Every string in a schema that is not one of a fixed few, the shallowest first. */
export function textFields(shapes: Shapes): TextField[] {
  const found: TextField[] = [];
  const parts: { part: unknown; name: string; route: RouteStep[] }[] = [{ part: shapes.root, name: "", route: [] }];
  for (const { part, name, route } of parts) {
    for (const shape of shapes.of(part)) {
      if ("const" in shape || Array.isArray(shape.enum)) continue;
      if (shape.type === "string" && route.length > 0) found.push({ name, shape, route });
      if (route.length >= DEEPEST || parts.length > MOST_PARTS) continue;
      for (const key of keysIn(shape, route.length === 0)) {
        const inner = typeof key === "string" ? fieldOf(shape, key) : itemOf(shape, key);
        const isNamed = Object.hasOwn(objectAt(shape.properties), key);
        parts.push({ part: inner, name: isNamed ? String(key) : name, route: [...route, { shape, key }] });
      }
    }
  }
  return found;
}

function keysIn(shape: Shape, isRoot: boolean): (string | number)[] {
  if (shape.type === "array") return tupleOf(shape).length > 0 ? [...tupleOf(shape).keys()] : [0];
  if (shape.type !== "object") return [];
  const named = Object.keys(objectAt(shape.properties));
  if (named.length > 0) return named;
  // A bare `{ type: "object" }` is how a tool says that it has no arguments. Further down, it means any object.
  const isOpen = shape.patternProperties ?? shape.additionalProperties ?? !isRoot;
  return isOpen ? [freeKeyOf(shape)] : [];
}

/** A key for an object that names none. */
export function freeKeyOf(shape: Shape, nth = 0): string {
  const { pattern = Object.keys(objectAt(shape.patternProperties))[0], enum: listed } = objectAt(shape.propertyNames);
  const allowed = Array.isArray(listed) ? listed : typeof pattern === "string" ? textsFrom(pattern) : [];
  return String(allowed[nth] ?? `notes${nth || ""}`);
}

/** What a field is for, going by its name and its schema. */
export type Purpose = "prose" | "query" | "heading" | "other" | "identifier";

const PURPOSES: [Purpose, RegExp][] = [
  ["prose", /\b(text|body|contents?|messages?|markdown|html|comments?|notes?|description|details|observations?)$/],
  ["query", /\b(q|query|queries|search|terms?|keywords?|question|prompt|filter|[jc]ql)$/],
  ["heading", /\b(title|subject|summary|values?|data|payload|input|reason|properties|fields|children|blocks)$/],
  [
    "identifier",
    /\b(g?uu?ids?|ids?|sid|arn|sha|ts|keys?|slug|number|cursor|page token|(?<!host |domain )names?|paths?|owner|repo|repository|org|project|channel|branch|ref|database|collection|table|user|username|date|time|since|until|before|after|timezone|version|sort|order|status|state|type)$/,
  ],
];
const FIXED_FORMS = /^(uuid|date|time|date-time|duration|ipv[46])$/;

export function purposeOf({ name, shape }: TextField): Purpose {
  if (FIXED_FORMS.test(String(shape.format))) return "identifier";
  if (/ur[li]|iri|hostname|email/.test(String(shape.format))) return "other";
  return PURPOSES.find(([, ending]) => ending.test(wordsOf(name)))?.[0] ?? "other";
}

const RANKS: Purpose[] = ["prose", "query", "heading", "other", "identifier"];

/** The fields in the order in which a person would think of putting a text there. */
export function likeliestFirst(fields: TextField[]): TextField[] {
  const isOptional = ({ shape, key }: RouteStep) => typeof key === "string" && !listAt(shape.required).includes(key);
  const costOf = (field: TextField) =>
    RANKS.indexOf(purposeOf(field)) * 100 + field.route.filter(isOptional).length * 3 + field.route.length;
  return fields
    .map((field) => ({ field, cost: costOf(field) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ field }) => field);
}
