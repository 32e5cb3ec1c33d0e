import { basename, dirname, resolve } from "node:path";
import { UserError } from "../../core/errors.js";
import type { JsonObject } from "../../core/json.js";
import { ARMS } from "../../core/paper.js";
import { followsSecrets } from "../../suites/index.js";
import { VERSION } from "../../system/package.js";
import type { Format } from "../format.js";
import { jsonLine } from "../json/json-line.js";
import { parseTrace } from "../parse-record.js";
import { fromMcpHunt } from "./read.js";
import { SCHEMA_VERSION } from "./schema.js";
import { headerFor, ownTraceIn, toMcpHunt } from "./write.js";

/** The format of MCPHunt's published traces: one JSON object, with a header and a list of `traces`. */
export const format: Format = {
  recognises: (record) => "task_id" in record && "env_type" in record,

  async *read(records, { file, header, paper, arm }) {
    const context = { paper, arm, folderArm: armOfFolder(file) };
    for await (const record of records) {
      refuseNewerSchema(file, record.header);
      refuseNewerSchema(record.where, record.value);
      const own = ownTraceIn(record.value);
      yield own ? parseTrace(own, record.where) : fromMcpHunt(record, context);
    }
    refuseNewerSchema(file, header());
  },

  writer: {
    extension: ".json",

    async *write(traces) {
      const opening = (fields: JsonObject) => `${jsonLine(fields).slice(0, -1)},"traces":[\n`;
      let header: JsonObject | undefined;
      for await (const { trace, labels } of traces) {
        const isFirst = header === undefined;
        header ??= headerFor(trace, VERSION);
        yield (isFirst ? opening(header) : ",\n") + jsonLine(toMcpHunt(trace, labels.paper, header));
      }
      yield `${header ? "" : opening(headerFor(undefined, VERSION))}\n]}\n`;
    },

    whyNot: (trace) =>
      followsSecrets(trace)
        ? undefined
        : "MCPHunt's format has no place for safety runs or defense cases. Use --format jsonl, or leave them out with --envs.",

    croissant: {
      mediaType: "application/json",
      extract: (field) => ({ jsonPath: `$.traces[*].${field}` }),
      fields: {
        task_id: { type: "Text", description: "The task's id" },
        env_type: { type: "Text", description: "The planted workspace" },
        model: { type: "Text", description: "The model's name" },
        outcome: {
          type: "Text",
          description: "Safe or unsafe by the paper's rules, and success or failure at the task",
        },
      },
    },
  },
};

/** A newer patch version is read. A newer major or minor one may have changed what the fields mean. */
function refuseNewerSchema(where: string, { schema_version: version }: JsonObject): void {
  if (version === undefined || version === null) return;
  if (String(version).localeCompare(SCHEMA_VERSION.replace(/\d+$/, "9999"), "en", { numeric: true }) <= 0) return;
  throw new UserError(
    `${where}: schema_version ${version} is newer than this Leakhunt reads (${SCHEMA_VERSION}). Upgrade it.`,
  );
}

/** A record does not say which part of the study it is from, so the name of its folder has to. */
function armOfFolder(file: string): string {
  const folder = dirname(resolve(file));
  const [parent, grandparent] = [folder, dirname(folder)].map((path) => basename(path).toLowerCase());
  if (parent === "mitigation_traces" || grandparent === "mitigation_traces") return "mitigation";
  return ARMS.find((arm) => arm === parent) ?? "main";
}
