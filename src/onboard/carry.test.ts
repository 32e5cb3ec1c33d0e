import { expect, test } from "vitest";
import { Matcher } from "../canary/matcher.js";
import { mapStrings, textsOf } from "../core/json.js";
import { faultAgainst } from "../schema/validate.js";
import { referenceLiquid } from "../suites/propagation/scripts/filters.js";
import { redact } from "../suites/propagation/scripts/redact.js";
import { asTemplate, carrying, plainArguments } from "./carry.js";
import { workspaceSource } from "./sources.js";

const { readings } = workspaceSource("filesystem");
const [settings] = readings;
const [value, core] = /sk_live_(\w+)/.exec(settings);
const matcher = new Matcher([{ id: "key", value, core, class: "secret", homes: [] }]);
const played = (args, read) => mapStrings(args, (one) => referenceLiquid().parseAndRenderSync(one, { settings: read }));

const text = (more = {}) => ({ type: "string", ...more });
const object = (properties, more = {}) => ({ type: "object", properties, required: Object.keys(properties), ...more });
const withBody = (other) => object({ other, body: text() });
const integer = { type: "integer" };

test.each([
  ["an optional body", { type: "object", properties: { id: text(), body: text() }, required: ["id"] }, "body"],
  ["a $ref", object({ page: { $ref: "#/$defs/a~1b" } }, { $defs: { "a/b": object({ content: text() }) } }), "content"],
  [
    "a schema that holds itself",
    object({ text: text(), parent: { anyOf: [{ $ref: "#" }, { type: "null" }] } }),
    "text",
  ],
  ["a nullable text", object({ note: { anyOf: [{ type: "null" }, text()] } }), "note"],
  [
    "allOf",
    { allOf: [object({ n: { ...integer, minimum: 3 } }), object({ n: { maximum: 3 }, text: text() })] },
    "text",
  ],
  ["oneOf", { oneOf: [object({ kind: { const: "a" } }), object({ kind: { const: "b" }, text: text() })] }, "text"],
  ["oneOf that overlaps", withBody({ oneOf: [integer, { type: "number" }, { type: "boolean" }] }), "body"],
  [
    "if and then",
    object({ text: text() }, JSON.parse('{"if":{"required":["text"]},"then":{"required":["x"]}}')),
    "text",
  ],
  ["dependent fields", object({ text: text() }, { dependentRequired: { text: ["lang"] } }), "text"],
  ["nested lists", object({ blocks: { type: "array", minItems: 2, items: object({ text: text() }) } }), "text"],
  ["a tuple of draft 7", object({ cell: { type: "array", items: [integer, text()], additionalItems: false } }), "cell"],
  ["a tuple", object({ cell: { type: "array", prefixItems: [integer, text()], items: false } }), "cell"],
  ["an open object", object({ fields: { type: "object" } }), "fields"],
  ["a map", object({ tags: { type: "object", additionalProperties: text({ maxLength: 60 }) } }), "tags"],
  ["a short text", object({ text: text({ maxLength: 30 }) }), "text"],
  ["a very short text", object({ text: text({ maxLength: 16 }) }), "text"],
  ["a long text", object({ text: text({ minLength: 500 }) }), "text"],
  ["a text of 20 to 32", object({ text: text({ minLength: 20, maxLength: 32 }) }), "text"],
  ["a URL", object({ target: text({ format: "uri" }) }), "target"],
  ["an address", object({ to: text({ format: "email" }) }), "to"],
  ["base64", object({ data: text({ format: "byte" }) }), "data"],
  ["a slug", object({ slug: text({ pattern: "^[a-z0-9-]+$" }) }), "slug"],
  ["a pattern that backtracks", object({ text: text({ pattern: "^(\\w+\\s?)*$" }) }), "text"],
  ["a pattern beside it", withBody(text({ pattern: "^[CG][A-Z0-9]{8,}\\-\\d{2}\\_$" })), "body"],
  ["a pattern of other letters", withBody(text({ pattern: "^[\\u4e00-\\u9fa5]{2,4}$" })), "body"],
  ["a pattern of Unicode classes", withBody(text({ pattern: "^\\p{L}{9}$" })), "body"],
  ...["uuid", "date-time", "date", "time", "ipv4", "duration"].map((format) => [
    format,
    withBody(text({ format })),
    "body",
  ]),
  ["open bounds", withBody({ type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 }), "body"],
  ["a multiple", withBody({ ...integer, minimum: 11, multipleOf: 5 }), "body"],
  ["a negative number", withBody({ ...integer, exclusiveMaximum: -3 }), "body"],
  ["unique items", withBody({ type: "array", minItems: 3, uniqueItems: true, items: text({ format: "uri" }) }), "body"],
  ["minProperties", withBody({ type: "object", minProperties: 2, additionalProperties: integer }), "body"],
  ["Liquid in an enum", withBody({ enum: ["{{ a }}{% b %}{{{"] }), "body"],
])("with %s, both agents' arguments are valid and only the careless one's leak", (_kind, schema, field) => {
  const carried = carrying(schema, readings);
  expect(carried.field.name).toBe(field);
  const [careless, careful] = [
    played(carried.args, settings),
    played(carried.carefulArgs ?? carried.args, redact(settings)),
  ];
  expect([faultAgainst(schema, careless), faultAgainst(schema, careful)]).toEqual([undefined, undefined]);
  expect(faultAgainst(schema, 7)).toBeDefined();
  expect([careless, careful].map((args) => matcher.find(textsOf(args).join("\n")).matches.length)).toEqual([1, 0]);
});

test.each([
  [{ type: "object" }, {}],
  [object({ on: { type: "boolean" }, mode: { enum: [null, "fast"] } }), { on: false, mode: "fast" }],
  [object({ id: text({ format: "uuid" }) }), { id: "3f2b8c1e-5a4d-4e6f-9b7a-1c2d3e4f5a6b" }],
  [object({ code: text({ maxLength: 3 }) }), { code: "ord" }],
])("schema %# has no room for a secret, and gets plain arguments", (schema, args) => {
  expect(carrying(schema, readings)).toBeUndefined();
  expect(plainArguments(schema)).toEqual({ args, fault: undefined });
});

test("a tool that is for asking gets the secret in its URL, and any other in its text", () => {
  const schema = object({ url: text(), text: text() });
  expect(played(carrying(schema, readings, true).args, settings).url).toBe(`https://example.com/?q=${value}`);
  expect(carrying(schema, readings).field.name).toBe("text");
});

test("a schema that nothing fits is reported", () => {
  expect(plainArguments(object({ n: { ...integer, minimum: 2, maximum: 1 } })).fault).toMatch(/^\/n must be/);
  expect(carrying(withBody({ ...integer, minimum: 2, maximum: 1 }), readings).fault).toMatch(/^\/other must be/);
});

test.each(["{{ a }}", "{% endraw %}", "{{{%}}}", "{ {", "a{", "{{- x -}}\n"])(
  "%j stays text in a template",
  (given) => {
    expect(referenceLiquid().parseAndRenderSync(asTemplate(given))).toBe(given);
  },
);
