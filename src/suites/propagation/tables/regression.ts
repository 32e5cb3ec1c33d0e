import { groupBy, unique, weightOf } from "../../../core/collections.js";
import type { Row } from "../../../core/labels.js";
import { conclusive } from "../../../core/labels.js";
import { mechanismsIn } from "../../../core/paper.js";
import { column, fixed, type Table } from "../../../core/table.js";
import { fitGee, type GeeFit, logLikelihood, type Observation } from "../../../stats/logistic.js";
import { tableOf } from "./measures.js";
import { riskyTagged, type Study } from "./populations.js";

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

function observationsOf(rows: Row[], factors: Factor[]): Observation[] {
  return rows.map((row) => ({
    outcome: row.policyViolating,
    cluster: row.task,
    weight: row.weight,
    x: [1, ...factors.flatMap(({ field, levels }) => levels.slice(1).map((level) => Number(row[field] === level)))],
  }));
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
    ],
    notes: [
      "failure" in fit
        ? `The regression on ${weightOf(rows)} traces gives no figure: ${fit.failure}.`
        : `${method} Correlation ${fixed(fit.correlation, 3)}.`,
    ],
    rows: () =>
      "failure" in fit
        ? []
        : fit.coefficients.slice(1).map(({ oddsRatio, interval, p }, index) => ({
            name: names[index] ?? "",
            odds_ratio: oddsRatio,
            interval,
            p,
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
