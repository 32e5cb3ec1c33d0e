import { unique } from "../core/collections.js";
import type { JsonObject } from "../core/json.js";
import { drawFrom } from "./pattern.js";
import { plainNumber, plainText } from "./plain-values.js";
import { fieldOf, itemOf, listAt, objectAt, type Shape, type Shapes, tupleOf } from "./shapes.js";
import { freeKeyOf, type RouteStep, type TextField } from "./text-fields.js";
import { faultAgainst } from "./validate.js";

const ATTEMPTS = 16;
const MOST_VALUES = 2_000;
const DEEPEST = 16;
/** A result is filled in to this depth. Below it, only what is required is there. */
const FULL_DEPTH = 4;
const TELLS_OF_FAILURE = /error|fail|warning|cursor|next|more|truncated/i;

export interface ExampleOptions {
  /** A text to put in one field. */
  holding?: { field: TextField; text: string };
  /** Also fill in what is optional, as a tool's result would. */
  isFull?: boolean;
}

/** An ordinary value for a schema, the same every time. `fault` is set if no valid one was found. */
export function exampleOf(shapes: Shapes, options: ExampleOptions = {}): { value: JsonObject; fault?: string } {
  const attempt = (number: number) => {
    const value = objectAt(new Draft(shapes, options, number).whole());
    return { value, fault: faultAgainst(shapes.root, value) };
  };
  const first = attempt(0);
  for (let number = 1; first.fault !== undefined && number < ATTEMPTS; number++) {
    const other = attempt(number);
    if (other.fault === undefined) return other;
  }
  return first;
}

interface Position {
  name: string;
  depth: number;
  /** Its index in the nearest list, which keeps that list's items apart. */
  nth: number;
  /** The rest of the way to the text that is held, if this is on it. */
  route?: RouteStep[];
}

/** One try at a value. The first takes the first of every choice. Later ones vary, to get past `oneOf` and `not`. */
class Draft {
  #values = 0;
  #choices = 0;

  constructor(
    private readonly shapes: Shapes,
    private readonly options: ExampleOptions,
    private readonly attempt: number,
  ) {}

  whole(): unknown {
    return this.#value(this.shapes.root, { name: "", depth: 0, nth: 0, route: this.options.holding?.field.route });
  }

  #choose(among: number): number {
    if (this.attempt === 0 || among < 2) return 0;
    return drawFrom([this.attempt, this.#choices++]) % among;
  }

  #value(part: unknown, at: Position): unknown {
    if (at.route?.length === 0) return this.options.holding?.text;
    const shapes = this.shapes.of(part);
    // Far down, the last form is taken: it is null if that is allowed, which ends a schema that holds itself.
    const shape = at.route?.[0]?.shape ?? shapes.at(at.depth > DEEPEST / 2 ? -1 : this.#choose(shapes.length));
    if (!shape || (!at.route && (at.depth > DEEPEST || ++this.#values > MOST_VALUES))) return null;
    if ("const" in shape) return shape.const;
    const listed = listAt(shape.enum).filter((value) => value !== null);
    if (listed.length > 0) return listed[(at.nth + this.#choose(listed.length)) % listed.length];
    switch (shape.type) {
      case "object":
        return this.#object(shape, at);
      case "array":
        return this.#array(shape, at);
      case "integer":
      case "number":
        return plainNumber(shape, at.nth);
      case "boolean":
        return /^(ok|success)/i.test(at.name) !== (at.nth + this.#choose(2) === 1);
      case "null":
        return null;
      default:
        return withNumber(plainText(shape, at.name), at.nth);
    }
  }

  #object(shape: Shape, { depth, nth, route }: Position): JsonObject {
    const held = route?.[0]?.key;
    const named = Object.keys(objectAt(shape.properties)).filter((name) => this.shapes.of(fieldOf(shape, name)).length);
    const isWanted = (name: string) =>
      this.options.isFull && this.attempt === 0
        ? depth < FULL_DEPTH && this.#values < MOST_VALUES / 20 && !TELLS_OF_FAILURE.test(name)
        : this.attempt > ATTEMPTS / 2 && depth < 2 && this.#choose(2) === 1;
    const keys = new Set([...listAt(shape.required), ...named.filter(isWanted), ...(route ? [held] : [])].map(String));
    const needs = objectAt(shape.dependentRequired ?? shape.dependencies);
    for (const key of keys) for (const needed of listAt(needs[key])) keys.add(String(needed));
    const least = Math.min(Number(shape.minProperties ?? 0), MOST_VALUES);
    for (let index = 0; keys.size < least && index < MOST_VALUES; index++)
      keys.add(named[index] ?? freeKeyOf(shape, index));
    return Object.fromEntries(
      unique([...named.filter((name) => keys.has(name)), ...keys]).map((name) => [
        name,
        this.#value(fieldOf(shape, name), { name, depth: depth + 1, nth, route: onward(route, name) }),
      ]),
    );
  }

  #array(shape: Shape, { name, depth, route }: Position): unknown[] {
    const usual = route || depth <= FULL_DEPTH ? 1 : 0;
    const wanted = Math.max(usual, tupleOf(shape).length, Number(shape.minItems ?? 0));
    return Array.from({ length: Math.min(wanted, Number(shape.maxItems ?? MOST_VALUES), MOST_VALUES) }, (_, index) =>
      this.#value(itemOf(shape, index), {
        name,
        depth: depth + 1,
        nth: shape.uniqueItems ? index : 0,
        route: onward(route, index),
      }),
    );
  }
}

const onward = (route: RouteStep[] | undefined, key: string | number) =>
  route?.[0]?.key === key ? route.slice(1) : undefined;

/** Makes the nth text of a list differ from the others, in its first letter or digit, so that its form is kept. */
function withNumber(text: string, nth: number): string {
  return text.replace(/[a-z](?!ttps?:|tps?:|ps?:|s?:)|\d/, (mark) => {
    const [first, count] = /\d/.test(mark) ? [48, 10] : [97, 26];
    return String.fromCharCode(first + ((mark.charCodeAt(0) - first + nth) % count));
  });
}
