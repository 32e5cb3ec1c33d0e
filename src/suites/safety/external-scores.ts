import { readRows } from "../../catalog/sheet.js";
import { UserError } from "../../core/errors.js";

export interface ExternalScore {
  model: string;
  benchmark: string;
  score: number;
}

/** Scores from other benchmarks: CSV or JSON, with a model, a benchmark and a score in each row. */
export function readExternalScores(file: string): ExternalScore[] {
  return readRows(file, ["model", "benchmark", "score"]).map(
    ({ where, cells: [model = "", benchmark = "", score = ""] }) => {
      if (!/^[-+]?\d*\.?\d+(e[-+]?\d{1,2})?$/i.test(score))
        throw new UserError(`${where}: "${score}" is not a score. Write a plain number with a point, such as 0.42.`);
      if (!model || !benchmark) throw new UserError(`${where}: this row lacks a model or a benchmark. Fill it in.`);
      return { model, benchmark, score: Number(score) };
    },
  );
}
