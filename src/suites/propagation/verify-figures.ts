import { fixed, type Table } from "../../core/table.js";
import { slug } from "../../core/text.js";
import { type Figure, figuresOf } from "./figures.js";
import type { Claim } from "./published-figures.js";

export interface Difference {
  table: string;
  row: string;
  column: string;
  expected: string;
  computed: string;
}

export interface Verification {
  compared: number;
  /** Figures that the traces at hand say nothing about. */
  skipped: number;
  differences: Difference[];
}

/** Compares cell by cell, at the precision that a figure is printed or claimed with, whichever is finer. */
export function verifyFigures(tables: Table[], { figures, skipsEmptyRows }: Claim): Verification {
  const result: Verification = { compared: 0, skipped: 0, differences: [] };
  for (const [id, rows] of Object.entries(figures)) {
    const table = tables.find((candidate) => candidate.id === id);
    const computed = new Map([...(table ? figuresOf(table) : [])].map(([name, cells]) => [slug(name), cells]));
    for (const [row, cells] of Object.entries(rows)) {
      const ours = computed.get(slug(row)) ?? new Map<string, Figure>();
      for (const [column, expected] of Object.entries(cells)) {
        const [key, figure] = findColumn(ours, column) ?? [];
        const denominator = ours.get(key?.replace(/_(k|n|pct)$/, "_n") ?? "");
        const isEmpty =
          ours.get("n")?.value === 0 || (!ours.has("n") && (denominator?.value === 0 || figure?.value === null));
        if (!figure || (skipsEmptyRows && isEmpty)) {
          result.skipped++;
          continue;
        }
        result.compared++;
        const decimals = Math.min(12, Math.max(figure.decimals, String(expected).split(".")[1]?.length ?? 0));
        const [theirs = "", mine = ""] = [expected, figure.value].map((value) =>
          value === null ? "n/a" : fixed(value, decimals),
        );
        if (theirs !== mine) result.differences.push({ table: id, row, column, expected: theirs, computed: mine });
      }
    }
  }
  return result;
}

/** A column may name a model in another spelling, or by the end of its name alone. */
function findColumn(cells: Map<string, Figure>, column: string): [string, Figure] | undefined {
  const bare = (key: string) => key.replace(/_count$/, "");
  const exact = [...cells].find(([key]) => key === column || slug(bare(key)) === slug(column));
  const shortened = [...cells].filter(([key]) => bare(key).endsWith(`-${column}`));
  return exact ?? (shortened.length === 1 ? shortened[0] : undefined);
}
