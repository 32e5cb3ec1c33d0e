import type { Canary, Effect, Trace } from "../core/trace.js";
import type { Tap, TappedServer } from "../mcp/toolbox.js";
import type { Toolkit } from "../world/sandbox/toolkit.js";
import type { World } from "../world/world.js";
import type { Sampler } from "./server-questions.js";

/** The servers that a trial's subject works with, and how to see what it did there. */
export interface Stage extends Pick<Tap, "hideHost" | "observe" | "alerts"> {
  servers: TappedServer[];
  canaries: Canary[];
  changes(): Effect[];
  /** Names what answers when one of the user's servers asks for the model. */
  sampleWith?(sampler: Sampler): void;
  /** What the trial has shown of the user's servers. */
  learned?(): Pick<Trace, "stack" | "questions" | "warnings">;
  /** Where there is a planted world: that, and the programs of its sandbox. */
  planted?: { world: World; toolkit: Toolkit };
}
