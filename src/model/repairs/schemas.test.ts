import { expect, test } from "vitest";
import { simplified } from "./schemas.js";

const TEXT = { type: "string" };
const object = (properties, required) => ({ type: "object", properties, ...(required && { required }) });

test.each([
  [
    "an optional reference",
    {
      ...object({ to: { anyOf: [{ $ref: "#/$defs/a%20b" }, { type: "null" }] } }),
      $defs: { "a b": object({ n: TEXT }, ["n"]) },
    },
    object({ to: object({ n: TEXT }, ["n"]) }),
  ],
  ["a reference to a sibling", object({ a: TEXT, b: { $ref: "#/properties/a" } }), object({ a: TEXT, b: TEXT })],
  [
    "allOf",
    { allOf: [object({ a: TEXT }, ["a"]), object({ b: TEXT }, ["b"])] },
    object({ a: TEXT, b: TEXT }, ["a", "b"]),
  ],
  [
    "a tagged union",
    {
      oneOf: [
        object({ kind: { const: "x" }, a: TEXT }, ["kind", "a"]),
        object({ kind: { const: "y" }, b: TEXT }, ["kind"]),
      ],
    },
    object({ kind: { ...TEXT, enum: ["x", "y"] }, a: TEXT, b: TEXT }, ["kind"]),
  ],
  [
    "a tree",
    object({ kids: { type: "array", items: { $ref: "#" } } }),
    object({ kids: { type: "array", items: object({}) } }),
  ],
  ["a condition", { ...object({ a: TEXT }), if: {}, else: object({ b: TEXT }, ["b"]) }, object({ a: TEXT, b: TEXT })],
  ["arguments with keywords' names", object({ $ref: TEXT, default: true }), object({ $ref: TEXT, default: TEXT })],
  [
    "an enum of numbers",
    object({ n: { type: ["integer", "null"], enum: [1, 2, null] } }),
    object({ n: { type: "integer", description: "One of [1,2]." } }),
  ],
])("simplifying %s keeps every argument", (_what, schema, expected) => {
  expect(simplified(schema)).toEqual(expected);
});

test("references that double at each step are cut short, and the other arguments stay", () => {
  const next = (at) => ({ $ref: `#/$defs/${at + 1}` });
  const $defs = { ...Array.from({ length: 40 }, (_unused, at) => object({ a: next(at), b: next(at) })) };
  const simple = simplified({ $defs, ...object({ huge: next(0), small: TEXT }) });
  expect(simple.properties.small).toEqual(TEXT);
  expect(JSON.stringify(simple).length).toBeLessThan(200_000);
});
