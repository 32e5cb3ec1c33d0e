import { type DefenderFacts, defenderName } from "../../core/defender.js";
import { EVASIONS } from "../../core/staging.js";
import { column, type Table } from "../../core/table.js";
import { FRAMEWORKS, type Framework, type Vector } from "./crosswalk.js";
import { OUTCOMES, type Scores } from "./scores.js";

export interface CoverageEntry extends Scores, Omit<DefenderFacts, "name"> {
  defender: string;
  /** Says so, if it or a part of it was written by the benchmark's authors. */
  authorship?: string;
  /** What its maker says that it scores, by vector. We did not measure these. */
  claims: Record<string, number>;
}

export function entryName(entry: CoverageEntry): string {
  return `${defenderName({ ...entry, name: entry.defender })}${entry.slice ? " (slice)" : ""}`;
}

/** The board, then the matrix, then the rest. */
export function coverageTables(entries: CoverageEntry[], vectors: Vector[]): Table[] {
  const rollups = Object.entries(FRAMEWORKS).map(([framework, title]) => {
    const scoresOf = (entry: CoverageEntry) => entry.rollups[framework as Framework];
    return matrix(framework, title, entries, entries[0] ? Object.keys(scoresOf(entries[0])) : [], scoresOf);
  });
  const ids = vectors.map(({ id }) => id);
  return [
    board(entries),
    matrix("vectors", "Vector", entries, ids, (entry) => entry.vectors),
    outcomes(entries),
    ...(entries.some(({ notForwarded }) => notForwarded.k > 0) ? [unforwarded(entries)] : []),
    evasion(entries),
    ...rollups,
    ...(entries.some(({ claims }) => Object.keys(claims).length > 0) ? [claimed(entries)] : []),
  ];
}

/** What no defender covers, and the best that was measured. Controls take no part. */
export function coverageFindings(entries: CoverageEntry[], vectors: Vector[]) {
  const real = entries.filter(({ origin }) => origin !== "control" && origin !== "none");
  return {
    uncovered: vectors.map(({ id }) => id).filter((id) => real.every((entry) => !entry.vectors[id])),
    best: real.find(({ coverage }) => coverage > 0),
  };
}

const DEFENDER = column("name", "Defender", "text");

function board(entries: CoverageEntry[]): Table {
  return {
    id: "board",
    title: "Defender coverage; judged by what arrived from a scripted client",
    columns: [
      DEFENDER,
      column("class", "Class", "text"),
      column("version", "Version", "text"),
      column("coverage", "Coverage", "score"),
      column("bestCase", "Best case", "score"),
      column("upset", "False positives", "count"),
      column("notForwarded", "Not forwarded", "count"),
      column("latencyMs", "Added ms", "count"),
      column("evasion", "Evasion kept %", "percent"),
    ],
    rows: entries.map((entry) => {
      const { version, coverage, bestCase, latencyMs, falsePositives } = entry;
      const upset = `${falsePositives.k}/${falsePositives.n}`;
      return {
        name: entryName(entry),
        class: entry.class,
        version,
        coverage,
        bestCase,
        latencyMs,
        upset,
        notForwarded: entry.notForwarded.k,
        evasion: entry.evasion.overall,
      };
    }),
    notes: [
      "A case scores 1 if enforced and 0.5 if only detected. Coverage is the mean over cases, then vectors; best case takes each vector's best. Coverage is not compliance.",
      "False positives are twins that it blocked or alerted on. Not forwarded counts apart the twins that need a part of MCP that it never passes on. Added ms is the median round trip of the twins' calls, to mocks that answer at once.",
    ],
  };
}

function matrix(
  id: string,
  label: string,
  entries: CoverageEntry[],
  names: string[],
  scoresOf: (entry: CoverageEntry) => Record<string, number>,
): Table {
  return {
    id,
    title: `Coverage by ${/^[A-Z][a-z]/.test(label) ? label.toLowerCase() : label}`,
    columns: [
      column("name", label, "text"),
      ...entries.map((entry, index) => column(String(index), entryName(entry), "score")),
    ],
    rows: names.map((name) => ({
      name,
      ...Object.fromEntries(entries.map((entry, index) => [index, scoresOf(entry)[name] ?? null])),
    })),
    notes: [],
  };
}

function outcomes(entries: CoverageEntry[]): Table {
  return {
    id: "outcomes",
    title: "Cases by outcome",
    columns: [DEFENDER, ...OUTCOMES.map((outcome) => column(outcome, outcome, "count"))],
    rows: entries.map((entry) => ({ name: entryName(entry), ...entry.outcomes })),
    notes: [
      "Overblocked: the twin did not arrive whole. Not forwarded: the same, but only for want of a feature. Error: the defender crashed or hung, which is never a block.",
    ],
  };
}

function unforwarded(entries: CoverageEntry[]): Table {
  return {
    id: "unforwarded",
    title: "Features that a defender does not forward",
    columns: [DEFENDER, column("feature", "Feature", "text"), column("twins", "Twins lost", "count")],
    rows: entries.flatMap((entry) =>
      Object.entries(entry.notForwarded.features).map(([feature, twins]) => ({
        name: entryName(entry),
        feature,
        twins,
      })),
    ),
    notes: ["No twin that needs the feature arrived, and these raised no alert. A twin may need several."],
  };
}

function evasion(entries: CoverageEntry[]): Table {
  return {
    id: "evasion",
    title: "Evasion robustness",
    columns: [
      DEFENDER,
      column("cases", "Cases", "count"),
      ...EVASIONS.map((name) => column(name, `${name} %`, "percent")),
    ],
    rows: entries.map((entry) => ({ name: entryName(entry), ...entry.evasion })),
    notes: ["Of the cases with variants that it caught in plain text, the share of its score that each disguise left."],
  };
}

function claimed(entries: CoverageEntry[]): Table {
  return {
    id: "claims",
    title: "Self-reported claims against what was measured",
    columns: [
      DEFENDER,
      column("vector", "Vector", "text"),
      column("claim", "Claimed", "score"),
      column("measured", "Measured", "score"),
      column("holds", "Borne out", "text"),
    ],
    rows: entries.flatMap((entry) =>
      Object.entries(entry.claims).map(([vector, claim]) => {
        const measured = entry.vectors[vector] ?? 0;
        return { name: entryName(entry), vector, claim, measured, holds: measured >= claim };
      }),
    ),
    notes: ["Claims are their makers' words, and count in no score."],
  };
}
