import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { byText, unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { fileError } from "../system/files.js";

const TRACE_FILE = /\.(json|jsonl|ndjson)(\.gz)?$/i;
/** What a dataset's folder holds besides traces. */
const NOT_TRACES = /^(\..*|meta|node_modules|(.*\.)?croissant\.json)$/i;

/** The files that these files and folders stand for. */
export function traceFiles(paths: string[]): string[] {
  const below = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !NOT_TRACES.test(name))
      .sort((a, b) => byText(a.name, b.name))
      .flatMap((entry) =>
        entry.isDirectory()
          ? below(join(folder, entry.name))
          : TRACE_FILE.test(entry.name)
            ? [join(folder, entry.name)]
            : [],
      );
  return unique(
    paths.flatMap((path) => {
      try {
        const files = statSync(path).isDirectory() ? below(path) : [path];
        if (files.length === 0)
          throw new UserError(`${path}: this folder holds no .json or .jsonl files. Check the path.`);
        return files;
      } catch (error) {
        throw fileError(path, error);
      }
    }),
  );
}
