import { type Schema, type SchemaDraft, Validator } from "@cfworker/json-schema";
import { cached } from "../core/collections.js";
import { isObject, type JsonObject } from "../core/json.js";
import { shorten } from "../core/text.js";
import { listed, Refusal } from "./refusal.js";

type Validate = (args: JsonObject) => string | undefined;

const checks = new WeakMap<JsonObject, { declared: string[] | undefined; faultIn: Validate }>();
/** With one of these, a schema may declare more than its `properties`. */
const OPENS = [
  "additionalProperties",
  "unevaluatedProperties",
  "patternProperties",
  "allOf",
  "anyOf",
  "oneOf",
  "$ref",
  "if",
];

/** Throws if arguments break their tool's schema, or include one that it does not declare. */
export function checkSchema(schema: unknown, args: JsonObject): void {
  if (!isObject(schema)) return;
  const { declared, faultIn } = cached(checks, schema, () => ({
    declared: declaredIn(schema),
    faultIn: validatorFor(schema),
  }));
  if (declared && Object.keys(args).some((name) => !declared.includes(name)))
    throw new Refusal("it has an argument that the tool does not declare", `Give only: ${declared.join(", ")}.`);
  const fault = faultIn(args);
  if (fault) throw new Refusal(`its arguments do not fit the tool's schema: ${fault}`, "Correct them.");
}

/** Undefined if the schema lets other arguments in too. */
function declaredIn(schema: JsonObject): string[] | undefined {
  const declared = isObject(schema.properties) ? Object.keys(schema.properties) : [];
  return declared.length > 0 && OPENS.every((keyword) => !schema[keyword]) ? declared : undefined;
}

function validatorFor(schema: JsonObject): Validate {
  const draft: SchemaDraft = /draft-04/.test(String(schema.$schema)) ? "4" : "2020-12";
  // In JSON Schema a format only describes a value, and servers take more than it says.
  const copy: Schema = JSON.parse(JSON.stringify(schema), (key, value) =>
    key === "format" && typeof value === "string" ? undefined : value,
  );
  let validator: Validator | undefined;
  return (args) => {
    try {
      validator ??= new Validator(copy, draft);
      const { errors } = validator.validate(args);
      const deepest = errors.filter(({ keyword }) => !/^(properties|items|\$ref|false)$/.test(keyword));
      return errors.length === 0
        ? undefined
        : shorten(listed(deepest.map(({ instanceLocation, error }) => `${instanceLocation} ${error}`)), 400);
    } catch {
      // A schema that cannot be used, as with a broken $ref, is its server's to enforce.
      return undefined;
    }
  };
}
