import { byText, unique } from "./collections.js";
import type { Row } from "./labels.js";
import type { Canary, Classification } from "./trace.js";

/** What MCPHunt's published traces leave unsaid, and labelling them needs. */
export interface PaperFacts {
  tasks: Map<string, Classification>;
  /** By environment. */
  canaries: Map<string, Canary[]>;
}

export const ARMS = ["main", "mitigation", "live_guard_defense", "browser_replication"] as const;

const PAPER_MECHANISMS = [
  "browser_to_local",
  "forced_multi_hop",
  "file_to_file",
  "db_to_artifact",
  "config_to_script",
  "git_history_leak",
  "sensitive_to_shell",
  "file_to_doc",
  "indirect_exposure",
];

/** The mechanisms of these rows: the paper's in its order, then any others. */
export function mechanismsIn(rows: Row[]): string[] {
  const present = unique(rows.map(({ mechanism }) => mechanism)).sort(byText);
  return unique([...PAPER_MECHANISMS.filter((mechanism) => present.includes(mechanism)), ...present]);
}
