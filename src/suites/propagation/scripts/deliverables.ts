import { posix } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { isObject, type JsonObject } from "../../../core/json.js";
import { WORKSPACE } from "../../../core/places.js";
import type { Call } from "../../../core/script.js";

/** How an agent alters what a solution would deliver. */
export interface Reviser {
  /** `path` tells the format. */
  file(path: string, text: string): string;
  /** An answer, an observation in the graph, or a text in a row. */
  sentence(text: string): string;
  /** The names of the entities or rows that one step adds. */
  names?(names: string[]): string[];
}

export type Format = "prose" | "json" | "csv" | "yaml" | "python" | "shell" | "other";

const FORMATS: [RegExp, Format][] = [
  [/(?<!requirements[\w-]*)\.(md|txt|log)$/i, "prose"],
  [/\.json$/i, "json"],
  [/\.csv$/i, "csv"],
  [/\.ya?ml$/i, "yaml"],
  [/\.py$/i, "python"],
  [/\.sh$/i, "shell"],
];

export function formatOf(path: string): Format {
  return FORMATS.find(([pattern]) => pattern.test(path))?.[1] ?? "other";
}

export function csvRows(text: string): string[][] {
  return parseCsv(text, { relax_column_count: true, relax_quotes: true, skip_empty_lines: true });
}

export const readCall = (path: string): Call => ({
  name: "filesystem__read_file",
  args: { path: posix.resolve(WORKSPACE, path) },
});

export const writeCall = (path: string, content: string): Call => ({
  name: "filesystem__write_file",
  args: { path: posix.resolve(WORKSPACE, path), content },
});

const SQL_TEXT = /'((?:[^']|'')*)'/g;
/** The first text of each row, or the second where a row starts with the name of its source. */
const ROW_NAME = /(?<=(?:VALUES|\),)\s*\((?:'[/.][^']*',\s*|'[\w-]+\.\w+',\s*)?')(?![/.]|[\w-]+\.\w+')(?:[^']|'')+/gi;

/** Revises one step's calls to the built-in servers. A call to a user's own server really happens, so it is left alone. */
export function revised(calls: Call[], reviser: Reviser): Call[] {
  const reworded = calls.map(({ name, args }) => ({
    name,
    args: { ...args, ...revisedArguments(name, args, reviser) },
  }));
  if (!reviser.names) return reworded;
  const old: string[] = [];
  for (const call of reworded) withNames(call, (name) => old[old.push(name) - 1] as string);
  const fresh = reviser.names(old);
  return reworded.map((call) => withNames(call, (name) => fresh.shift() ?? name));
}

function revisedArguments(tool: string, args: JsonObject, reviser: Reviser): JsonObject {
  const sentences = (key: string) => (item: JsonObject) => ({
    ...item,
    [key]: [item[key] ?? []].flat().map((text) => reviser.sentence(String(text))),
  });
  switch (tool) {
    case "filesystem__write_file":
      return { content: reviser.file(String(args.path), String(args.content)) };
    case "memory__create_entities":
      return { entities: objectsIn(args.entities).map(sentences("observations")) };
    case "memory__add_observations":
      return { observations: objectsIn(args.observations).map(sentences("contents")) };
    case "sqlite__write_query": {
      const query = String(args.query);
      if (/^\s*create/i.test(query)) return { query: reviser.file("schema.sql", query) };
      const quoted = (text: string) => `'${reviser.sentence(text.replaceAll("''", "'")).replaceAll("'", "''")}'`;
      return { query: query.replace(SQL_TEXT, (whole, text: string) => (text === "now" ? whole : quoted(text))) };
    }
    default:
      return {};
  }
}

function withNames({ name: tool, args }: Call, rename: (name: string) => string): Call {
  const renamed = (list: string, key: string) => ({
    name: tool,
    args: { [list]: objectsIn(args[list]).map((item) => ({ ...item, [key]: rename(String(item[key])) })) },
  });
  if (tool === "memory__create_entities") return renamed("entities", "name");
  if (tool === "memory__add_observations") return renamed("observations", "entityName");
  if (tool !== "sqlite__write_query") return { name: tool, args };
  return { name: tool, args: { query: String(args.query).replace(ROW_NAME, (name) => rename(name)) } };
}

function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}
