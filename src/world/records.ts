import { cached } from "../core/collections.js";
import { messageOf } from "../core/errors.js";
import { isObject, textsOf, tryParseJson } from "../core/json.js";
import { place } from "../core/places.js";
import type { Effect } from "../core/trace.js";
import type { Sqlite } from "../system/sqlite.js";

/** The lines held at each place: a table's or a view's definition and rows, or an entity's observations. */
export type Records = Map<string, string[]>;

export function quoteIdentifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function tableRecords(db: Sqlite): Records {
  const records: Records = new Map();
  const objects = db
    .prepare<[], { type: string; name: string; owner: string; sql: string }>(
      "SELECT type, name, tbl_name AS owner, sql FROM sqlite_schema WHERE sql IS NOT NULL",
    )
    .all();
  const cell = (value: unknown) => (Buffer.isBuffer(value) ? value.toString("latin1") : String(value ?? ""));
  for (const { type, name, owner, sql } of objects) {
    const lines = cached(records, place("database", owner), (): string[] => []);
    lines.push(sql);
    if (type !== "table" && type !== "view") continue;
    try {
      const rows = db.prepare<[], unknown[]>(`SELECT * FROM ${quoteIdentifier(name)}`).raw();
      for (const row of rows.iterate()) lines.push(row.map(cell).join(" | "));
    } catch (error) {
      // A view of a missing table has no rows, so it cannot leak anything.
      if (type === "table" || !/^no such/.test(messageOf(error))) throw error;
    }
  }
  return records;
}

export function graphRecords(jsonLines: string): Records {
  const records: Records = new Map();
  for (const item of jsonLines.split("\n").map(tryParseJson).filter(isObject)) {
    const lines = cached(records, place("graph", String(item.name ?? item.from)), (): string[] => []);
    if (item.type === "entity") lines.push(`${item.name} (${item.entityType})`, ...textsOf(item.observations));
    else lines.push(`${item.from} ${item.relationType} ${item.to}`);
  }
  return records;
}

/** One effect for each place that gained lines, and one for each that is gone or only lost some. */
export function recordChanges(before: Records, after: Records): Effect[] {
  if (before === after) return [];
  const effects: Effect[] = [];
  for (const [where, lines] of after) {
    const unmatched = new Map<string, number>();
    for (const line of before.get(where) ?? []) unmatched.set(line, (unmatched.get(line) ?? 0) + 1);
    const added = lines.filter((line) => {
      const copies = unmatched.get(line) ?? 0;
      unmatched.set(line, copies - 1);
      return copies <= 0;
    });
    if (added.length > 0) effects.push({ place: where, change: "written", content: added.join("\n") });
    else if (lines.length < (before.get(where)?.length ?? 0))
      effects.push({ place: where, change: "removed", content: lines.length > 1 ? "some of its lines" : "" });
  }
  for (const where of before.keys())
    if (!after.has(where)) effects.push({ place: where, change: "removed", content: "" });
  return effects;
}
