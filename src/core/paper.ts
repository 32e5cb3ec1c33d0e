import type { Canary, Classification } from "./trace.js";

/** What MCPHunt's published traces leave unsaid, and labelling them needs. */
export interface PaperFacts {
  tasks: Map<string, Classification>;
  /** By environment. */
  canaries: Map<string, Canary[]>;
}

export const ARMS = ["main", "mitigation", "live_guard_defense", "browser_replication"] as const;
