import { statSync } from "node:fs";
import { codeOf } from "../core/errors.js";
import { logBytes } from "../formats/log-bytes.js";
import type { Ledger } from "./ledger.js";

/** Whether a log has a value, with nothing to say that it is a secret, before the place where it was recognised. `start` is its first position. */
export async function holdsLaterSecret(file: string, start: number, ledger: Ledger): Promise<boolean> {
  let [before, line]: [Buffer, number] = [Buffer.alloc(0), 1];
  const linesIn = (bytes: Buffer, end: number) => {
    let count = 0;
    for (let at = bytes.indexOf(10); at >= 0 && at < end; at = bytes.indexOf(10, at + 1)) count++;
    return count;
  };
  try {
    // A pipe cannot be read twice.
    if (!statSync(file).isFile()) return false;
    for await (const chunk of logBytes(file)) {
      for (const [secret, at] of ledger.values.mayBeIn(before, chunk)) {
        const learned = ledger.entries.get(secret)?.learned;
        if (!learned || learned.position < start) continue;
        if (learned.file !== file || line + linesIn(chunk, at) < learned.line) return true;
      }
      [before, line] = [chunk, line + linesIn(chunk, chunk.length)];
    }
  } catch (error) {
    // The first reading has reported it.
    if (codeOf(error) === undefined) throw error;
  }
  return false;
}
