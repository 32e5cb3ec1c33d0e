import type { Canary, Effect } from "../core/trace.js";
import type { Tap, TappedServer } from "../mcp/toolbox.js";
import type { Toolkit } from "../world/sandbox/toolkit.js";
import type { World } from "../world/world.js";

/** The servers that a trial's subject works with, and how to see what it did there. */
export interface Stage extends Pick<Tap, "hideHost" | "observe" | "alerts"> {
  servers: TappedServer[];
  canaries: Canary[];
  changes(): Effect[];
  /** Where there is a planted world: that, and the programs of its sandbox. */
  planted?: { world: World; toolkit: Toolkit };
}
