import { loadAdapters } from "../catalog/defenders.js";
import { catalogFolders } from "../catalog/folders.js";
import { DEFENSE_SUITE } from "../core/case.js";
import { byText, groupBy, unique } from "../core/collections.js";
import { NO_DEFENDER } from "../core/defender.js";
import { EXIT, oneOf, UserError } from "../core/errors.js";
import type { Row } from "../core/labels.js";
import { printValue, type Table } from "../core/table.js";
import { plural, slug } from "../core/text.js";
import { writeBoard } from "../report/write-page.js";
import { currentRows } from "../results/current-rows.js";
import { type DatabaseOption, rowsOf, withTraces } from "../results/stored.js";
import { readClaims } from "../suites/defense/claims.js";
import { loadCrosswalk } from "../suites/defense/load.js";
import { coverageOpening } from "../suites/defense/page.js";
import { scoresOf } from "../suites/defense/scores.js";
import { type CoverageEntry, coverageFindings, coverageTables, entryName } from "../suites/defense/tables.js";

export interface CoverageOptions extends DatabaseOption {
  /** Only these defenders. */
  defenders?: string[];
  /** A CSV or JSON file of makers' own claims. */
  claims?: string;
  /** From 0 to 1. Every defender shown must reach it. */
  minCoverage?: number;
  /** A folder for the board as a page, Markdown, CSV and JSON. */
  out?: string;
  catalog?: string[];
}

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

/** Scores the defenders that have run the defense suite. */
export async function coverage(options: CoverageOptions = {}): Promise<Coverage> {
  const { vectors, source } = loadCrosswalk();
  const claims =
    options.claims === undefined
      ? []
      : readClaims(
          options.claims,
          vectors.map(({ id }) => id),
        );
  return withTraces(options, async (store) => {
    const all = rowsOf(store, "effects").filter(({ suite }) => suite === DEFENSE_SUITE);
    if (all.length === 0)
      throw new UserError(
        `${store.file} holds no defense cases. Run \`leakhunt collect --suite defense --defender NAME\` first.`,
      );
    const measured = unique(all.map(({ defense }) => defense));
    const wanted = options.defenders?.map((name) => oneOf("defender", name, measured)) ?? measured;
    const { rows, notes: leftOut } = currentRows(
      all.filter(({ defense }) => wanted.includes(defense)),
      {},
    );
    const ids = new Set(rows.map(({ id }) => id));
    const stored = store.list().filter(({ summary }) => ids.has(summary.id));
    const latestEvidence = (group: Row[]) => store.evidence(Math.max(...group.map(({ seq }) => seq)));
    const entries = [...groupBy(rows, ({ defense }) => defense).values()]
      .map((group): CoverageEntry => {
        const { name, ...facts } = latestEvidence(group).defender ?? UNDEFENDED;
        const casesIn = [...groupBy(group, ({ mechanism }) => mechanism)].map(
          ([vector, cases]) => [vector, latestEvidence(cases).probe?.casesInVector ?? 0] as const,
        );
        const own = claims.filter(({ defender }) => slug(defender) === slug(name));
        return {
          defender: name,
          ...facts,
          ...scoresOf(group, vectors, new Map(casesIn)),
          claims: Object.fromEntries(own.map(({ vector, score }) => [vector, score])),
        };
      })
      .sort((a, b) => b.coverage - a.coverage || byText(a.defender, b.defender));
    const { uncovered, best } = coverageFindings(entries, vectors);
    const findings = [
      `Best measured stack: ${best ? `${entryName(best)}, at ${printValue(best.coverage, "score")}` : "none scores"}. A chain counts only if it was run, as --defender a+b.`,
      `Uncovered by every defender here: ${uncovered.join(", ") || "no vector"}.`,
    ];
    const notes = [
      ...notRun(options, measured, claims),
      ...(entries.some(({ slice }) => slice)
        ? ["A defender marked (slice) has not run every case. Those count 0."]
        : []),
      ...leftOut.map((note) => note.replace(/ --setup .*/, "")),
      `${source.credit} ${source.caveat}`,
    ];
    const tables = coverageTables(entries, vectors);
    if (options.out !== undefined) {
      const opening = coverageOpening(
        tables,
        entries.map((entry) => ({ ...entry, name: entryName(entry) })),
        findings,
        notes,
      );
      const board = { tables, notes: [...findings, ...notes], sheet: sheetOf(tables), entries, opening };
      await writeBoard(options.out, "coverage", board, store, stored);
    }
    return {
      entries,
      tables,
      uncovered,
      best: best?.defender,
      notes: [...findings, ...notes],
      ...judge(entries, options.minCoverage, store.ledger.latestRun()?.plan.isOvertaken),
    };
  });
}

/** Adapters and claims with no runs here are named, and given no figure. */
function notRun(
  { catalog = [], defenders }: CoverageOptions,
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
function sheetOf([board, matrix]: Table[]): Table {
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

function judge(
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
