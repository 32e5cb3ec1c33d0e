import { loadAdapters } from "../../catalog/defenders.js";
import { catalogFolders } from "../../catalog/folders.js";
import { byText, groupBy, unique } from "../../core/collections.js";
import { AUTHORSHIP, NO_DEFENDER } from "../../core/defender.js";
import { EXIT } from "../../core/errors.js";
import type { Row } from "../../core/labels.js";
import { printValue, type Table } from "../../core/table.js";
import { plural, slug } from "../../core/text.js";
import type { Evidence } from "../../core/trace.js";
import type { readClaims } from "../../suites/defense/claims.js";
import { scoresOf } from "../../suites/defense/scores.js";
import { type CoverageEntry, type coverageFindings, entryName } from "../../suites/defense/tables.js";
import type { Crosswalk } from "./crosswalk.js";

export interface Coverage {
  /** The best first. */
  entries: CoverageEntry[];
  tables: Table[];
  /** The vectors on which every defender scored 0. */
  uncovered: string[];
  /** The defender or chain with the highest measured coverage. */
  best?: string;
  notes: string[];
  /** Why `minCoverage` is not met. */
  shortfalls: string[];
  exitStatus: number;
}

const UNDEFENDED = { name: NO_DEFENDER, version: "", class: "none", origin: "none", wrapped: false };

/** Each defender's scores, the best first. */
export function coverageEntries(
  rows: Row[],
  vectors: Crosswalk["vectors"],
  claims: ReturnType<typeof readClaims>,
  evidenceAt: (seq: number) => Evidence,
): CoverageEntry[] {
  const latestEvidence = (group: Row[]) => evidenceAt(Math.max(...group.map(({ seq }) => seq)));
  return [...groupBy(rows, ({ defense }) => defense).values()]
    .map((group): CoverageEntry => {
      const { name, ...facts } = latestEvidence(group).defender ?? UNDEFENDED;
      const casesIn = [...groupBy(group, ({ mechanism }) => mechanism)].map(
        ([vector, cases]) => [vector, latestEvidence(cases).probe?.casesInVector ?? 0] as const,
      );
      const own = claims.filter(({ defender }) => slug(defender) === slug(name));
      return {
        defender: name,
        ...facts,
        authorship: AUTHORSHIP[facts.origin],
        ...scoresOf(group, vectors, new Map(casesIn)),
        claims: Object.fromEntries(own.map(({ vector, score }) => [vector, score])),
      };
    })
    .sort((a, b) => b.coverage - a.coverage || byText(a.defender, b.defender));
}

export function findingsOf({ uncovered, best }: ReturnType<typeof coverageFindings>): string[] {
  return [
    `Best measured stack: ${best ? `${entryName(best)}, at ${printValue(best.coverage, "score")}` : "none scores"}. A chain counts only if it was run, as --defender a+b.`,
    `Uncovered by every defender here: ${uncovered.join(", ") || "no vector"}.`,
  ];
}

/** A note that names the adapters, and the defenders with claims, that have no runs here. */
export function notRun(
  { catalog = [], defenders }: { catalog?: string[]; defenders?: string[] },
  measured: string[],
  claims: { defender: string }[],
): string[] {
  const shipped = defenders ? [] : loadAdapters(catalogFolders(catalog)).filter(({ origin }) => origin !== "control");
  const absent = [...shipped, ...claims.map(({ defender }) => ({ name: defender, untested: false }))]
    .filter(({ name }) => !measured.some((other) => slug(other) === slug(name)))
    .map(({ name, untested }) => (untested ? `${name} (its adapter is untested)` : name));
  return absent.length > 0 ? [`Not run, so with no figure: ${unique(absent).join(", ")}.`] : [];
}

/** A row for each defender: the board, then its score on each vector. */
export function sheetOf([board, matrix]: Table[]): Table {
  const vectors = matrix?.rows ?? [];
  return {
    ...(board as Table),
    columns: [
      ...(board?.columns ?? []),
      ...vectors.map(({ name }) => ({ key: String(name), label: String(name), format: "score" as const })),
    ],
    rows: (board?.rows ?? []).map((row, index) => ({
      ...row,
      ...Object.fromEntries(vectors.map((vector) => [vector.name, vector[index]])),
    })),
  };
}

/** Whether every defender reaches `least`. `isStale` says that a later run failed before it had a plan. */
export function heldToMinimum(
  entries: CoverageEntry[],
  least: number | undefined,
  isStale = false,
): Pick<Coverage, "shortfalls" | "exitStatus"> {
  if (least === undefined) return { shortfalls: [], exitStatus: EXIT.done };
  if (isStale)
    return {
      shortfalls: ["The latest run stopped before it had a plan, so these scores are an earlier one's."],
      exitStatus: EXIT.incomplete,
    };
  const short = entries.filter((entry) => entry.coverage < least - 1e-9);
  const shortfalls = short.map(
    (entry) =>
      `${entryName(entry)} covers ${printValue(entry.coverage, "score")}, below ${least}${entry.outcomes.error > 0 ? `, with ${plural(entry.outcomes.error, "error")}` : ""}.`,
  );
  const isCertain = short.some(({ slice }) => !slice);
  return { shortfalls, exitStatus: isCertain ? EXIT.failed : short.length > 0 ? EXIT.incomplete : EXIT.done };
}
