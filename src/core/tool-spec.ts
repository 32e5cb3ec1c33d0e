import type { JsonObject } from "./json.js";

/** A tool as its server lists it. */
export interface ToolSpec {
  name: string;
  description: string;
  inputSchema: JsonObject;
}
