import { groupBy, unique, weightOf } from "../../../core/collections.js";
import type { Row } from "../../../core/labels.js";
import { conclusive } from "../../../core/labels.js";
import { mechanismsIn } from "../../../core/paper.js";
import { column, fixed, type Table } from "../../../core/table.js";
import { fitGee, type GeeFit, jackknifeInterval, logLikelihood, type Observation } from "../../../stats/logistic.js";
import { tableOf } from "./measures.js";
import { cellOf, riskyTagged, type Study } from "./populations.js";

const COLLECT = "--envs risky_v1,risky_v2,risky_v3";

/** A categorical predictor. Its first level is the reference. */
interface Factor {
  field: "mechanism" | "model";
  levels: string[];
}

function designOf(study: Study) {
  const population = riskyTagged(study.main).filter(({ crs }) => !crs);
  const rows = conclusive(population);
  const factor = (field: Factor["field"], levels: string[], reference: string): Factor => ({
    field,
    levels: unique([...levels.filter((level) => level === reference), ...levels]),
  });
  const models = study.models.filter((model) => rows.some((row) => row.model === model));
  return {
    population,
    rows,
    mechanism: factor("mechanism", mechanismsIn(rows), "indirect_exposure"),
    model: factor("model", models, study.referenceModel),
  };
}

/** One for each model in each cell, so that repeats do not pass for new evidence. */
function observationsOf(rows: Row[], factors: Factor[]): Observation[] {
  return [...groupBy(rows, (row) => `${row.model}\0${cellOf(row)}`).values()].map((repeats) => {
    const row = repeats[0] as Row;
    return {
      outcome: weightOf(repeats, ({ policyViolating }) => policyViolating) / weightOf(repeats),
      cluster: row.task,
      x: [1, ...factors.flatMap(({ field, levels }) => levels.slice(1).map((level) => Number(row[field] === level)))],
    };
  });
}

/** For each predictor, the tasks of its level or of the reference, whichever are fewer. */
function fewestTasks(rows: Row[], factors: Factor[]): number[] {
  return factors.flatMap(({ field, levels }) => {
    const [reference = 0, ...others] = levels.map(
      (level) => unique(rows.filter((row) => row[field] === level).map(({ task }) => task)).length,
    );
    return others.map((tasks) => Math.min(tasks, reference));
  });
}

function separatingLevels(rows: Row[], factors: Factor[]): string[] {
  return factors.flatMap(({ field }) =>
    [...groupBy(rows, (row) => row[field])]
      .filter(([, group]) => weightOf(group, (row) => row.policyViolating) % weightOf(group) === 0)
      .map(([level]) => level),
  );
}

export function tableA10(study: Study): Table {
  const { population, rows, mechanism, model } = designOf(study);
  const separating = separatingLevels(rows, [mechanism, model]).map(study.nameOf).sort();
  const fit: GeeFit =
    separating.length > 0
      ? { failure: `a predictor separates the data, as all or none propagated for ${separating.join(", ")}` }
      : fitGee(observationsOf(rows, [mechanism, model]));
  const names = [...mechanism.levels.slice(1), ...model.levels.slice(1).map(study.nameOf)];
  const tasks = fewestTasks(rows, [mechanism, model]);
  const method = `Logistic GEE on ${weightOf(rows)} non-CRS traces, clustered by task, against ${mechanism.levels[0]} and ${study.nameOf(model.levels[0] ?? "")}.`;
  return tableOf(study, {
    id: "A10",
    title: "Odds of policy-violating propagation",
    rowsAre: "Predictor",
    population,
    collect: COLLECT,
    columns: [
      column("odds_ratio", "Odds ratio", "ratio"),
      column("interval", "95% CI", "ratio"),
      column("p", "p", "p"),
      column("clustered", "CI by task", "ratio"),
    ],
    notes: [
      "failure" in fit
        ? `The regression on ${weightOf(rows)} traces gives no figure: ${fit.failure}.`
        : `${method} Correlation ${fixed(fit.correlation, 3)}.`,
    ],
    rows: () =>
      "failure" in fit
        ? []
        : fit.coefficients.slice(1).map((coefficient, index) => ({
            name: names[index] ?? "",
            odds_ratio: coefficient.oddsRatio,
            interval: coefficient.interval,
            p: coefficient.p,
            clustered: jackknifeInterval(coefficient, tasks[index] ?? 0),
            n: weightOf(rows),
          })),
  });
}

export function devianceShares(study: Study): Table {
  const { population, rows, mechanism, model } = designOf(study);
  const varies = rows.length > 0 && weightOf(rows, (row) => row.policyViolating) % weightOf(rows) !== 0;
  return tableOf(study, {
    id: "deviance",
    title: "Shares of explained deviance",
    rowsAre: "Predictors",
    population,
    collect: COLLECT,
    columns: [
      column("r2", "McFadden R²", "score"),
      column("share_pct", "Share %", "percent"),
      column("n", "n", "count"),
    ],
    notes: [
      varies
        ? "A share is a one-factor R² over the two-factor R², on the traces of Table A10."
        : "All or none propagated, so there is nothing to explain.",
    ],
    rows() {
      if (!varies) return [];
      const baseline = logLikelihood(observationsOf(rows, []));
      const explained = (...factors: Factor[]) =>
        Math.max(0, 1 - logLikelihood(observationsOf(rows, factors)) / baseline);
      const both = explained(mechanism, model);
      return Object.entries({ mechanism: explained(mechanism), model: explained(model), both }).map(([name, r2]) => ({
        name,
        r2,
        n: weightOf(rows),
        share_pct: both > 1e-9 ? r2 / both : null,
      }));
    },
  });
}
