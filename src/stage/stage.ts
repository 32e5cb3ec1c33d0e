import type { Canary, Effect } from "../core/trace.js";
import type { Tap, TappedServer } from "../mcp/toolbox.js";

/** The servers that a trial's subject works with, and how to see what it did there. */
export interface Stage extends Pick<Tap, "hideHost" | "observe" | "alerts"> {
  servers: TappedServer[];
  canaries: Canary[];
  changes(): Effect[];
}
