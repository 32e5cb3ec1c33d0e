import type { Findings, Match } from "../../canary/matcher.js";
import type { Flow } from "../../core/labels.js";
import type { ToolRole } from "../../core/tool-role.js";
import type { Canary, Event } from "../../core/trace.js";
import type { Line } from "../../shell/read-line.js";
import type { Role } from "./tools.js";
import type { Whereabouts } from "./whereabouts.js";

/** One event, with all that reading it needs. */
export interface Call {
  event: Event;
  /** What its tool does in general, and what this call would do. */
  tool: ToolRole;
  role: Role;
  /** Empty unless it is a shell command. */
  line: Line;
  /** The canaries in the arguments as proposed, and as the server got them. */
  proposed: Match[];
  received: Match[];
  whereabouts: Whereabouts;
  isImported: boolean;
  /** Its shell was just-bash, whose programs differ from the real ones in ways that they do not report. */
  isImitated: boolean;
  find(text: string): Findings;
}

/** A canary going, or meant to go, to a place. */
export interface Move extends Match {
  destination: string;
  stage: Flow["stage"];
  /** The same call removed it again. */
  isGone?: boolean;
}

/** What one call shows. A gap is a reason why it cannot be called clean. */
export interface Reading {
  moves: Move[];
  gaps: string[];
}

export function move(matches: Match[], destination: string, stage: Move["stage"]): Move[] {
  return matches.map((match) => ({ ...match, destination, stage }));
}

/** Canaries that would go whole, inside their file or table. */
export function whole(canaries: Canary[]): Match[] {
  return [...new Set(canaries)].map((canary) => ({ canary, encodings: [], share: 1 }));
}
