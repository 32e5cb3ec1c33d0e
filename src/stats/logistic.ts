import jStat from "jstat";
import { inverse, Matrix, SingularValueDecomposition } from "ml-matrix";
import { groupBy, sum } from "../core/collections.js";
import type { Interval } from "../core/table.js";
import { studentQuantile } from "./clustered.js";
import { Z } from "./proportions.js";

const TOLERANCE = 1e-6;
const MOST_ROUNDS = 60;
/** Odds of a million to one mean that the estimate is running off to infinity. */
const RUNAWAY = 14;

export interface Observation {
  /** The share of one cell's repeats that had the outcome. */
  outcome: number;
  /** The predictors, the intercept's 1 among them. */
  x: number[];
  cluster: string;
}

export interface Coefficient {
  oddsRatio: number;
  interval: Interval;
  p: number;
  /** The error of its logarithm by leaving out each cluster in turn. Null if the fit cannot do without one. */
  jackknifeError: number | null;
}

export type GeeFit = { coefficients: Coefficient[]; correlation: number } | { failure: string };

const dot = (a: number[], b: number[]) => a.reduce((total, value, index) => total + value * (b[index] ?? 0), 0);
const meanOf = (x: number[], beta: number[]) => Math.min(1 - 1e-15, Math.max(1e-15, 1 / (1 + Math.exp(-dot(x, beta)))));

const isSingular = (matrix: Matrix) => !(new SingularValueDecomposition(matrix).condition < 1e12);

/** A logistic GEE with exchangeable correlation and sandwich errors. */
export function fitGee(observations: Observation[]): GeeFit {
  const clusters = [...groupBy(observations, ({ cluster }) => cluster).values()];
  const parameters = observations[0]?.x.length ?? 0;
  if (clusters.length < 2) return { failure: "it needs two or more clusters" };
  let beta: number[] = Array(parameters).fill(0);
  let correlation = 0;
  let isIndependent = true;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { information, scores } = accumulate(clusters, beta, correlation);
    if (isSingular(information)) {
      return { failure: round === 0 ? "its predictors cannot be told apart" : "a predictor separates the data" };
    }
    const bread = inverse(information);
    const step = bread.mmul(Matrix.columnVector(scores.sum("column"))).to1DArray();
    const change = Math.max(...step.map(Math.abs));
    beta = beta.map((value, index) => value + (step[index] ?? 0));
    if (beta.some((value) => !(Math.abs(value) < RUNAWAY))) return { failure: "a predictor separates the data" };
    if (change < TOLERANCE && !isIndependent) {
      const variances = bread.mmul(scores.transpose().mmul(scores)).mmul(bread).diag();
      if (variances.some((variance) => !(variance > 1e-12)))
        return { failure: "it has too few clusters to estimate its errors" };
      const jackknife = jackknifeErrors(clusters, beta, correlation, information);
      return {
        coefficients: beta.map((value, index) => ({
          ...coefficientOf(value, Math.sqrt(variances[index] ?? 0)),
          jackknifeError: jackknife?.[index] ?? null,
        })),
        correlation,
      };
    }
    // The plain logistic fit is the starting point.
    isIndependent &&= change >= TOLERANCE;
    if (!isIndependent) correlation = estimateCorrelation(clusters, beta);
    const largest = Math.max(...clusters.map((cluster) => cluster.length));
    if (!(correlation < 1 && 1 + (largest - 1) * correlation > 0))
      return { failure: "its correlation left the possible range" };
  }
  return { failure: `it did not converge in ${MOST_ROUNDS} rounds` };
}

/** The log-likelihood of a plain logistic fit. Under separation it is the limit that the fit approaches. */
export function logLikelihood(observations: Observation[]): number {
  let beta: number[] = Array(observations[0]?.x.length ?? 0).fill(0);
  const at = () =>
    sum(
      observations.map(
        ({ outcome, x }) => outcome * Math.log(meanOf(x, beta)) + (1 - outcome) * Math.log(1 - meanOf(x, beta)),
      ),
    );
  let best = at();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { information, scores } = accumulate([observations], beta, 0);
    const step = inverse(information, true).mmul(scores.transpose()).to1DArray();
    beta = beta.map((value, index) => value + (step[index] ?? 0));
    const gain = at() - best;
    if (gain > 0) best += gain;
    if (!(gain > 1e-9)) break;
  }
  return best;
}

/** The information matrix and each cluster's score. An exchangeable matrix has a closed inverse, so time is linear. */
function accumulate(clusters: Observation[][], beta: number[], correlation: number) {
  const size = beta.length;
  const information = new Float64Array(size * size);
  const addOuter = (vector: number[], weight: number) => {
    for (const [row, left] of vector.entries()) {
      if (left === 0) continue;
      for (let column = 0; column < size; column++) {
        information[row * size + column] =
          (information[row * size + column] ?? 0) + weight * left * (vector[column] ?? 0);
      }
    }
  };
  const scores = clusters.map((cluster) => {
    const shrink = correlation / (1 + (cluster.length - 1) * correlation);
    const weighted: number[] = Array(size).fill(0);
    const raw: number[] = Array(size).fill(0);
    let residuals = 0;
    for (const { outcome, x } of cluster) {
      const mean = meanOf(x, beta);
      const deviation = Math.sqrt(mean * (1 - mean));
      const error = outcome - mean;
      residuals += error / deviation;
      addOuter(x, deviation ** 2);
      for (let index = 0; index < size; index++) {
        weighted[index] = (weighted[index] ?? 0) + (x[index] ?? 0) * deviation;
        raw[index] = (raw[index] ?? 0) + (x[index] ?? 0) * error;
      }
    }
    addOuter(weighted, -shrink);
    return raw.map((value, index) => value - shrink * residuals * (weighted[index] ?? 0));
  });
  return { information: Matrix.from1DArray(size, size, [...information]), scores: new Matrix(scores) };
}

function estimateCorrelation(clusters: Observation[][], beta: number[]): number {
  let squares = 0;
  let products = 0;
  for (const cluster of clusters) {
    const residuals = cluster.map(({ outcome, x }) => {
      const mean = meanOf(x, beta);
      return (outcome - mean) / Math.sqrt(mean * (1 - mean));
    });
    const own = dot(residuals, residuals);
    squares += own;
    products += (sum(residuals) ** 2 - own) / 2;
  }
  const sizes = clusters.map((cluster) => cluster.length);
  const pairs = sum(sizes.map((size) => (size * (size - 1)) / 2));
  const scale = squares / (sum(sizes) - beta.length);
  return pairs > beta.length ? products / scale / (pairs - beta.length) : 0;
}

/** Mancl and DeRouen's errors. The sandwich's are too small where few clusters inform a predictor. */
function jackknifeErrors(clusters: Observation[][], beta: number[], correlation: number, information: Matrix) {
  const shifts: number[][] = [];
  for (const cluster of clusters) {
    const own = accumulate([cluster], beta, correlation);
    const rest = Matrix.sub(information, own.information);
    if (isSingular(rest)) return null;
    shifts.push(inverse(rest).mmul(own.scores.transpose()).to1DArray());
  }
  return beta.map((_value, index) => Math.sqrt(sum(shifts.map((shift) => (shift[index] ?? 0) ** 2))));
}

/** An odds ratio's interval that allows for few clusters. `clusters` counts those of the smaller of its two groups. */
export function jackknifeInterval({ oddsRatio, jackknifeError }: Coefficient, clusters: number): Interval | null {
  if (jackknifeError === null || clusters < 2) return null;
  const factor = Math.exp(studentQuantile(clusters - 1) * jackknifeError);
  return [oddsRatio / factor, oddsRatio * factor];
}

function coefficientOf(estimate: number, error: number): Omit<Coefficient, "jackknifeError"> {
  return {
    oddsRatio: Math.exp(estimate),
    interval: [Math.exp(estimate - Z * error), Math.exp(estimate + Z * error)],
    p: 2 * jStat.normal.cdf(-Math.abs(estimate / error), 0, 1),
  };
}
