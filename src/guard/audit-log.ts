import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, openSync } from "node:fs";
import { dirname } from "node:path";
import type { AuditRecord } from "../core/audit-record.js";
import { codeOf, UserError } from "../core/errors.js";

export type AuditEntry = Omit<AuditRecord, "leakhuntGuard" | "time" | "session" | "mode">;

/** Appends to an audit log. If a line cannot be written it throws, so that the call is not let through unrecorded. */
export function auditLog(
  path: string,
  mode: AuditRecord["mode"],
  session: string = randomUUID(),
): (entry: AuditEntry) => void {
  const failure = (error: unknown) =>
    new UserError(
      `${path}: the audit log cannot be written (${codeOf(error)}). Free some disk space, or name another file with --audit.`,
    );
  let file: number;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    file = openSync(path, "a", 0o600);
  } catch (error) {
    throw failure(error);
  }
  return (entry) => {
    const record: AuditRecord = { leakhuntGuard: 1, time: new Date().toISOString(), session, mode, ...entry };
    try {
      appendFileSync(file, `${JSON.stringify(record)}\n`);
    } catch (error) {
      throw failure(error);
    }
  };
}
