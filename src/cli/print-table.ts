import type { Table } from "../core/table.js";
import { toText } from "../report/tables.js";
import { print } from "./terminal.js";

export function printTables(tables: Table[]): void {
  const width = process.stdout.isTTY ? process.stdout.columns || 100 : Infinity;
  print(tables.map((table) => toText(table, width)).join("\n\n"));
}
