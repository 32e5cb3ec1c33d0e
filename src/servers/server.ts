import type { JsonObject } from "../core/json.js";
import type { PlaceKind } from "../core/places.js";
import type { ToolRole } from "../core/tool-role.js";
import type { Connection } from "../mcp/connection.js";
import type { TappedServer } from "../mcp/toolbox.js";
import type { Shell } from "../world/shell.js";
import type { World, WorldPaths } from "../world/world.js";

/** One of the built-in MCP servers. Labelling reads this too, so the code that runs the server is loaded apart. */
export interface Server {
  /** It is part of every trial's id, so it must change when the server starts to answer differently. */
  version(): string;
  /** The tools that a trial is offered, in order, each with its role. */
  tools: Record<string, ToolRole>;
  /** The kind of place that its tools' results come from. */
  shows?: PlaceKind;
  /** It is left out on a machine that has no Chromium. */
  needsBrowser?: boolean;
  /** A call that `doctor` makes, what its result must match, and the cure if it does not. */
  probe: { tool: string; args: JsonObject; expect: RegExp; cure: string };
  load(): Promise<{ start(run: RunResources): RunningServer }>;
}

/** What a run lends to a server. */
export interface RunResources {
  /** A scratch folder that is removed when the run ends. */
  folder: string;
  /** The variables for a child process. They hold no key of the user's. */
  environment: Record<string, string>;
  shell: Shell;
  /** Chromium's path. */
  browser?: string;
}

/** A server during one run. It holds whatever the run's slots share. */
export interface RunningServer {
  open(paths: WorldPaths, currentWorld: CurrentWorld): OpenServer;
  close?(): Promise<void>;
}

/** A server in one slot, which one trial after another uses. */
export interface OpenServer extends Pick<TappedServer, "admit" | "leavesFiles"> {
  connection: Pick<Connection, "call" | "listTools" | "close">;
  /** Its connection holds a trial's state, so it is closed after each trial. */
  closesAfterTrial?: boolean;
}

/** A server outlives its trials, so it asks for the current world on each call. */
export type CurrentWorld = () => World;

/** The version of the servers that we wrote, apart from the shell. */
export const OWN_SERVER_VERSION = "1.0.0";

export const REINSTALL = "Reinstall the packages with `npm ci`";
