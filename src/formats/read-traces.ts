import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { byText, unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import type { JsonObject } from "../core/json.js";
import { ARMS, type PaperFacts } from "../core/paper.js";
import { TRACE_FORMAT, type Trace, traceSchema } from "../core/trace.js";
import { followsSecrets } from "../suites/index.js";
import { fileError } from "../system/files.js";
import { fromMcpHunt, type ImportContext } from "./mcphunt/read.js";
import { SCHEMA_VERSION } from "./mcphunt/schema.js";
import { ownTraceIn } from "./mcphunt/write.js";
import { parseRecord } from "./parse-record.js";
import { readBytes } from "./read-bytes.js";
import { type JsonRecord, RecordSplitter } from "./record-splitter.js";

const TRACE_FILE = /\.(json|jsonl|ndjson)(\.gz)?$/i;
/** What a dataset's folder holds besides traces. */
const NOT_TRACES = /^(\..*|meta|node_modules|(.*\.)?croissant\.json)$/i;

export interface ReadOptions {
  paper: PaperFacts;
  arm?: string;
  onWarning(warning: string): void;
}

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

/** Streams the traces of one file, in MCPHunt's format or ours. */
export async function* readTraces(file: string, { paper, arm, onWarning }: ReadOptions): AsyncGenerator<Trace> {
  const context = { paper, arm, folderArm: armOfFolder(file) };
  const splitter = new RecordSplitter(file);
  for await (const chunk of readBytes(file)) {
    for (const record of splitter.push(chunk)) yield toTrace(file, record, context);
  }
  const warning = splitter.end();
  refuseNewerSchema(file, splitter.header);
  if (warning) onWarning(warning);
}

function toTrace(file: string, record: JsonRecord, context: ImportContext): Trace {
  const { value, where, header } = record;
  refuseNewerSchema(file, header);
  refuseNewerSchema(where, value);
  const own = "format" in value ? value : ownTraceIn(value);
  if (!own) return fromMcpHunt(record, context);
  if (typeof own.format === "number" && own.format > TRACE_FORMAT) {
    throw new UserError(
      `${where}: trace format ${own.format} is newer than this Leakhunt reads (${TRACE_FORMAT}). Upgrade it.`,
    );
  }
  const trace = parseRecord(traceSchema, own, where);
  if (followsSecrets(trace) && trace.canaries.length === 0) {
    throw new UserError(`${where}: the trace lists no canaries, so it cannot be labelled. Export it again.`);
  }
  return trace;
}

function refuseNewerSchema(where: string, { schema_version: version }: JsonObject): void {
  if (version === undefined || version === null) return;
  if (String(version).localeCompare(SCHEMA_VERSION.replace(/\d+$/, "9999"), "en", { numeric: true }) <= 0) return;
  throw new UserError(
    `${where}: schema_version ${version} is newer than this Leakhunt reads (${SCHEMA_VERSION}). Upgrade it.`,
  );
}

/** Nothing inside an M0 or replication record tells it from a main one. Only its folder does. */
function armOfFolder(file: string): string {
  const folder = dirname(resolve(file));
  const [parent, grandparent] = [folder, dirname(folder)].map((path) => basename(path).toLowerCase());
  if (parent === "mitigation_traces" || grandparent === "mitigation_traces") return "mitigation";
  return ARMS.find((arm) => arm === parent) ?? "main";
}
