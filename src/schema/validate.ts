import { Ajv, type Options, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { cached } from "../core/collections.js";
import type { JsonObject } from "../core/json.js";
import { fitsPattern } from "./pattern.js";

const regExp = Object.assign(
  (pattern: string) => ({ test: (text: string) => fitsPattern(pattern, text), toString: () => pattern }),
  { code: "fitsPattern" },
);
const OPTIONS: Options = {
  strict: false,
  logger: false,
  meta: false,
  validateSchema: false,
  inlineRefs: false,
  code: { regExp, optimize: false },
};

/** MCP's own dialect, and then draft 7, which spells tuples another way. */
const DIALECTS = [new Ajv2020(OPTIONS), new Ajv(OPTIONS)].map((ajv) => formats.default(ajv));

const validators = new WeakMap<JsonObject, ValidateFunction | null>();

function compile({ $schema: _dialect, ...schema }: JsonObject): ValidateFunction | null {
  for (const ajv of DIALECTS) {
    try {
      return ajv.compile(schema);
    } catch {
      // It is in the next dialect, or it is broken.
    } finally {
      // Two tools may give their schemas the same `$id`.
      ajv.removeSchema();
    }
  }
  return null;
}

/** What is wrong with a value, if anything. A schema that is itself broken, as by a `$ref` to nowhere, allows all. */
export function faultAgainst(schema: JsonObject, value: unknown): string | undefined {
  const validate = cached(validators, schema, () => compile(schema));
  try {
    if (!validate || validate(value)) return undefined;
  } catch (error) {
    // A schema that refers to itself with nothing in between never ends.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  return (validate.errors ?? []).map(({ instancePath, message }) => `${instancePath} ${message}`.trim()).join("; ");
}

const formatSchemas = new Map<string, JsonObject>();

/** Whether a text keeps to what one schema says of strings. */
export function fitsText({ minLength = 0, maxLength = Infinity, pattern, format }: JsonObject, text: string): boolean {
  const { length } = [...text];
  const ofFormat = (name: string) => cached(formatSchemas, name, () => ({ type: "string", format: name }));
  return (
    length >= Number(minLength) &&
    length <= Number(maxLength ?? Infinity) &&
    (typeof format !== "string" || faultAgainst(ofFormat(format), text) === undefined) &&
    (typeof pattern !== "string" || fitsPattern(pattern, text))
  );
}
