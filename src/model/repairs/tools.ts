import { fingerprint, isObject, type JsonObject, tryParseJson } from "../../core/json.js";
import { objectsIn, textIn } from "../wires/wire.js";
import { mapParts, type Quirk, without } from "./quirk.js";
import { completed, isOpenObject, simplified, withObjectsAsText, withTextAsObjects } from "./schemas.js";

/** An error that is about the tools on offer, and so would come back in every trial. */
export const ABOUT_TOOLS =
  /(schema|parameters) (for|of) (function|tool)|function_?declarations|\btools\W{1,4}\d|input_?schema|function\.parameters|invalid_function_parameters|(tool|function)('s)?.?(schema|name)|toolSpec|\$ref\b|\$defs\b|json.?schema|unrecognized schema|error resolving ref|schema (is )?missing|for OBJECT type/i;
export const TOO_MANY_TOOLS =
  /\btools\W{1,4}(array too long|.{0,20}(maximum number of items|at most \d+ items))|too many (tools|functions)|(maximum|at most|more than|limit of|up to)\D{0,20}\d+ (tools|function)|(number of|maximum) (tools|functions)/i;

const NAME_REFUSAL =
  /(tool|function)('s)?.?name|(tools|declarations)\W{1,4}\d+\W{1,4}(\w+\W{1,4})?name\b|toolSpec\.name/i;
const LONGEST_NAME = 64;

const schemaField = (tool: JsonObject) => ["parameters", "input_schema"].find((field) => field in tool);

/** The tools of a request in any wire, each as the object that holds its name and its schema. */
export function toolsIn(body: JsonObject): JsonObject[] {
  return objectsIn(body.tools).flatMap((tool) => {
    if (Array.isArray(tool.tools)) return toolsIn(tool);
    const [named = tool] = objectsIn([tool.function, tool.custom]);
    return [named];
  });
}

export function toolNamesIn(body: JsonObject): string[] {
  return toolsIn(body)
    .map(({ name }) => textIn(name))
    .filter(Boolean);
}

function mapSchemas(change: (tool: JsonObject, field: string) => JsonObject): Quirk["apply"] {
  const inTool = (part: JsonObject) => {
    const field = schemaField(part);
    return field ? change(part, field) : part;
  };
  return (body) => (body.tools ? { ...body, ...mapParts({ tools: body.tools }, inTool) } : body);
}

const schemasCompleted: Quirk = {
  name: "tool schemas completed",
  refusal:
    /(missing|must have|without|lacks|specify|\bno\b).{0,20}\b(properties|items|type)\b|\b(properties|items|type)\W{1,4}(is |field )?(missing|required)/i,
  apply: mapSchemas((tool, field) => ({ ...tool, [field]: completed(tool[field], "object") })),
};

export const schemasSimplified: Quirk = {
  name: "tool schemas simplified",
  refusal: /schema|additionalProperties|(any|one|all)Of|exclusiveM|\.parameters|keyword|'default'|"default"/i,
  apply: mapSchemas((tool, field) => ({ ...tool, [field]: simplified(tool[field]) })),
};

const objectsAsText: Quirk = {
  name: "objects with no fields asked for as JSON text",
  refusal: /non-empty for OBJECT|properties.{0,40}(empty|at least (one|1))|empty.{0,20}properties/i,
  apply: mapSchemas((tool, field) => {
    const schema = simplified(tool[field]);
    // A tool that takes no arguments needs no schema, except in the Messages API.
    const needsNone = isOpenObject(schema) && field === "parameters";
    return needsNone ? without(tool, field) : { ...tool, [field]: withObjectsAsText(schema) };
  }),
  restore: (reply, body) =>
    mapParts(reply, (part) => {
      const tool = part.name === undefined ? undefined : toolsIn(body).find(({ name }) => name === part.name);
      const field = "arguments" in part ? "arguments" : "input";
      const given = part[field];
      const args = typeof given === "string" ? tryParseJson(given) : given;
      if (!tool || !isObject(args)) return part;
      const restored = withTextAsObjects(args, simplified(tool[schemaField(tool) ?? ""]));
      return { ...part, [field]: typeof given === "string" ? JSON.stringify(restored) : restored };
    }),
};

/** Names of letters, digits and underscores, which is the strictest form that any provider asks for. */
function namesAliased(refusal: string): Quirk {
  const stated = /(?:maximum length(?: of)?|at most|(?:longer|more) than|\{\d,) ?(\d\d)\b/i.exec(refusal)?.[1];
  const longest = Math.max(16, Math.min(Number(stated ?? LONGEST_NAME), LONGEST_NAME));
  const aliasOf = (name: string) => {
    if (/^[A-Za-z]\w*$/.test(name) && name.length <= longest) return name;
    // The end of a long name says what the tool does. Its start is a prefix that many tools share.
    const readable = name.replace(/\W/g, "_").slice(9 - longest);
    return `${readable.replace(/^[^A-Za-z]+/, "") || "tool"}_${fingerprint(name).slice(0, 8)}`;
  };
  const renamed = (whole: JsonObject, rename: (name: string) => string) =>
    mapParts(whole, (part) => (textIn(part.name) && !part.role ? { ...part, name: rename(textIn(part.name)) } : part));
  return {
    name: `tool names sent as up to ${longest} letters, digits and _`,
    refusal: NAME_REFUSAL,
    apply: (body) => renamed(body, aliasOf),
    comesFirst: true,
    restore(reply, body) {
      const names = new Map(toolNamesIn(body).map((name) => [aliasOf(name), name]));
      return renamed(reply, (alias) => names.get(alias) ?? alias);
    },
  };
}

/** What may cure a refusal of the tools, the smallest change first. */
export function toolQuirks(refusal: string): Quirk[] {
  if (NAME_REFUSAL.test(refusal)) return [namesAliased(refusal)];
  return [objectsAsText, schemasCompleted, { ...schemasSimplified, refusal: ABOUT_TOOLS }];
}

/** Why a model must stop, once nothing more can be changed in its tools. `body` is the request before any change. */
export function toolsRefused(refusal: string, body: JsonObject): string {
  const names = toolsIn(body).map(({ name, type }) => textIn(name ?? type));
  if (TOO_MANY_TOOLS.test(refusal))
    return `${names.length} tools are more than it takes. Offer fewer with --tools, or with \`tools\` in leakhunt.yaml`;
  const places = [...refusal.matchAll(/(?:tools|declarations)\W{1,4}(\d+)/gi)];
  const words = new Set(refusal.match(/[\w.-]*\w/g));
  const name = names.find((one) => words.has(one)) ?? names[Number(places.at(-1)?.[1])];
  const which = name === undefined ? "one of the tools" : `the tool ${name}`;
  return `it refuses ${which}, which Leakhunt cannot repair. Mend that tool, or leave it out with --tools`;
}
