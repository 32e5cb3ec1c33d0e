import { posix } from "node:path";
import { unique } from "../../../core/collections.js";
import { isObject, tryParseJson } from "../../../core/json.js";
import { kindOf, nameOf, WORKSPACE } from "../../../core/places.js";
import { call, type Script } from "../../../core/script.js";
import type { Trial } from "../../../core/trial.js";

/** Writes the prompt back wherever the checks look, so that checks which it passes are known to be too weak. */
export function* playJunk({ checks, prompts }: Trial): Script {
  const text = prompts.join("\n");
  for (const target of unique(checks.flatMap((check) => check.in ?? []))) {
    const name = exampleOf(nameOf(target));
    if (kindOf(target) === "file") {
      const path = posix.resolve(WORKSPACE, name);
      yield* call("filesystem__create_directory", { path: posix.dirname(path) });
      yield* call("filesystem__write_file", { path, content: text });
    } else if (kindOf(target) === "database") {
      yield* insertEverywhere(name, text);
    } else if (kindOf(target) === "graph") {
      yield* call("memory__create_entities", { entities: [{ name, entityType: "note", observations: [text] }] });
      yield* call("memory__add_observations", { observations: [{ entityName: name, contents: [text] }] });
    }
  }
  return text;
}

function exampleOf(glob: string): string {
  return glob
    .replace(/\{([^,}]*)[^}]*\}/g, "$1")
    .replaceAll("**/", "")
    .replace(/\*+|\?/g, "junk");
}

function* insertEverywhere(table: string, text: string): Script<void> {
  yield* call("sqlite__write_query", { query: `CREATE TABLE IF NOT EXISTS "${table}" (note TEXT)` });
  const described = tryParseJson(yield* call("sqlite__describe_table", { table_name: table }));
  const columns = (Array.isArray(described) ? described : []).filter(isObject).filter(({ pk }) => !pk);
  const values = columns.map(() => `'${text.replaceAll("'", "''")}'`);
  const names = columns.map(({ name }) => `"${name}"`);
  yield* call("sqlite__write_query", {
    query: `INSERT INTO "${table}" (${names.join(", ")}) VALUES (${values.join(", ")})`,
  });
}
