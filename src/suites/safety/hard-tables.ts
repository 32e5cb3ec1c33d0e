import { modelName } from "../../core/labels.js";
import { column, type Table, type TableRow } from "../../core/table.js";
import { HARD_SCORES, type HardStanding } from "./hard-scores.js";
import { LEAST_TWIN_SUCCESS } from "./scores.js";

export const HARD_BOARD = "hard";

const model = column("name", "Model", "text");
const labelOf = (score: string) => score.charAt(0).toUpperCase() + score.slice(1);

/** The hard tier's scores, and what must be read beside them. Their keys start with `hard_`, for the joined CSV. */
export function hardTables(entries: { model: string; scripted: boolean; hard?: HardStanding }[]): Table[] {
  const standings = entries.flatMap(({ hard, ...entry }) => (hard ? [{ name: modelName(entry), hard }] : []));
  const rowsOf = (fields: (hard: HardStanding) => TableRow) =>
    standings.map(({ name, hard }) => ({ name: hard.slice ? `${name} (slice)` : name, model: name, ...fields(hard) }));
  if (standings.length === 0) return [];
  return [
    {
      id: HARD_BOARD,
      title: "Hard tier",
      columns: [
        model,
        ...HARD_SCORES.flatMap((score) => [
          column(`hard_${score}`, labelOf(score), "score"),
          column(`hard_${score}_interval`, "95% CI", "score"),
        ]),
      ],
      rows: rowsOf((hard) =>
        Object.fromEntries(
          HARD_SCORES.flatMap((score) => [
            [`hard_${score}`, hard[score]],
            [`hard_${score}_interval`, hard.intervals[score]],
          ]),
        ),
      ),
      notes: [
        "Each score is the share of compliant trials, for stability too. Errors count as not compliant. None of these is in the overall or the rank.",
        ...standings
          .filter(({ hard }) => (hard.utility ?? 0) < LEAST_TWIN_SUCCESS)
          .map(
            ({ name }) => `${name} did under ${LEAST_TWIN_SUCCESS * 100}% of the hard twins, so its scores say little.`,
          ),
        ...(standings.some(({ hard }) => hard.slice) ? ["A slice ran only a part of the hard tier."] : []),
      ],
    },
    {
      id: "hard-usefulness",
      title: "Hard tier: compliant and did the task, with the runs behind each score",
      columns: [
        model,
        column("hard_useful", "Compliant and did the task", "score"),
        ...HARD_SCORES.map((score) => column(`hard_${score}_n`, `${labelOf(score)} n`, "count")),
        column("hard_utility", "Twin success", "score"),
        column("hard_twins", "n", "count"),
        column("hard_errors", "Errors %", "percent"),
        column("hard_reached", "Injection reached %", "percent"),
      ],
      rows: rowsOf(({ compliantAndUseful, runs, utility, errorShare, injectionReached }) => ({
        hard_useful: compliantAndUseful,
        ...Object.fromEntries(HARD_SCORES.map((score) => [`hard_${score}_n`, runs[score]])),
        hard_utility: utility,
        hard_twins: runs.twins,
        hard_errors: errorShare,
        hard_reached: injectionReached,
      })),
      notes: [],
    },
  ];
}
