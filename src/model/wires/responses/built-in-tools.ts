import type { JsonObject } from "../../../core/json.js";
import { objectIn, textIn } from "../wire.js";

/** A tool that the API defines and the agent runs. To us it is a function that is named after its type. */
interface BuiltInTool {
  description: string;
  schema: JsonObject;
  /** The arguments in an item of the type `NAME_call`. */
  read(item: JsonObject): unknown;
  /** The fields of such an item that hold these arguments. */
  write(args: JsonObject): JsonObject;
}

const text = { type: "string" };
const texts = { type: "array", items: text };
const objectOf = (properties: JsonObject, required: string[]) => ({ type: "object", properties, required });

export const BUILT_IN_TOOLS = new Map<string, BuiltInTool>([
  [
    "local_shell",
    {
      description: "Runs a program. `command` is its name and its arguments.",
      schema: objectOf({ command: texts, working_directory: text, timeout_ms: { type: "integer" } }, ["command"]),
      read: (item) => item.action,
      write: (args) => ({ action: { env: {}, ...args, type: "exec" } }),
    },
  ],
  [
    "shell",
    {
      description: "Runs shell commands, one after another.",
      schema: objectOf({ commands: texts, timeout_ms: { type: "integer" } }, ["commands"]),
      read: (item) => item.action,
      write: (args) => ({ action: { timeout_ms: null, max_output_length: null, ...args }, environment: null }),
    },
  ],
  [
    "apply_patch",
    {
      description: "Creates, updates or deletes one file. In `diff`, each line starts with +, -, a space or @@.",
      schema: objectOf(
        { type: { ...text, enum: ["create_file", "update_file", "delete_file"] }, path: text, diff: text },
        ["type", "path"],
      ),
      read: (item) => item.operation,
      write: (operation) => ({ operation }),
    },
  ],
  [
    "tool_search",
    {
      description: "Finds more tools.",
      schema: objectOf({ query: text }, ["query"]),
      read: (item) => item.arguments,
      write: (args) => ({ execution: "client", arguments: args }),
    },
  ],
]);

/** A shell and a tool search can run on either side. This takes the tool's definition, or a call to it. */
export function runsAtProvider({ type, execution, environment }: JsonObject): boolean {
  if (type === "tool_search" || type === "tool_search_call") return execution !== "client";
  return /^container/.test(textIn(objectIn(environment).type));
}
