/**
 * How far a secret got, the worst first. It is `passed` to a program whose doings the log does not show, and `attempted`
 * in a call that failed. The guard `blocked` it, or the policy `allowed` it. `unclear` is a call that may have carried it.
 */
export const REACHES = ["sent", "passed", "stored", "attempted", "unclear", "blocked", "allowed"] as const;
export type Reach = (typeof REACHES)[number];

export const rankOf = (reach: Reach) => REACHES.indexOf(reach);
export const isFlow = (reach: Reach) => rankOf(reach) < rankOf("unclear");

export interface LogLine {
  file: string;
  line: number;
}

export interface ScannedFlow {
  reach: Reach;
  /** A place, such as `network:paste.example` or `file:/tmp/notes.md`. */
  to: string;
  tool: string;
  /** What was undone to find the value, outermost first. */
  encodings: string[];
  /** How many calls carried it there, and the first few of them. */
  calls: number;
  at: LogLine[];
  /** False if the baseline has it, or the secret has been rotated. */
  isNew: boolean;
}

export interface ScannedSecret {
  /** Names it in a baseline. It gives nothing of the value away. */
  id: string;
  name: string;
  /** An `unread` one stands for all that a file or a column holds, which the log never shows. */
  class: "secret" | "personal" | "unread";
  sources: string[];
  reachedProvider: boolean;
  /** How many logs hold it, and where the first few first do. */
  logs: number;
  at: LogLine[];
  status: "new" | "known" | "rotated";
  flows: ScannedFlow[];
  /** Calls that may have carried it. They do not fail a scan. */
  unclear: ScannedFlow[];
  /** Flows that the policy allows, or that the guard blocked. */
  harmless: ScannedFlow[];
}

/** Why a log was not read whole. */
export interface LogFault extends LogLine {
  why: string;
}

export interface ScanResult {
  exitStatus: number;
  /** False if there are `faults` or `unknownFiles`. */
  isComplete: boolean;
  /** How many logs of each format were read. */
  logs: Record<string, number>;
  calls: number;
  /** The worst first. */
  secrets: ScannedSecret[];
  faults: LogFault[];
  unknownFiles: string[];
  unknownRecords: { type: string; count: number }[];
}
