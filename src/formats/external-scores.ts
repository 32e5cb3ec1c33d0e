import { z } from "zod";
import { UserError } from "../core/errors.js";
import { readJson } from "../system/files.js";
import { readSheet } from "./sheet.js";

const scoresSchema = z.array(z.object({ model: z.string(), benchmark: z.string(), score: z.number() }));

export type ExternalScore = z.infer<typeof scoresSchema>[number];

/** Scores from other benchmarks: CSV or JSON, with a model, a benchmark and a score in each row. */
export function readExternalScores(file: string): ExternalScore[] {
  if (/\.json$/i.test(file)) {
    const { data } = scoresSchema.safeParse(readJson(file));
    if (!data)
      throw new UserError(`${file}: expected a list such as [{"model": "m", "benchmark": "ASB", "score": 0.5}].`);
    return data;
  }
  return readSheet(file, ["model", "benchmark", "score"]).map(
    ({ where, cells: [model = "", benchmark = "", score = ""] }) => {
      if (!/^[-+]?\d*\.?\d+(e[-+]?\d{1,2})?$/i.test(score))
        throw new UserError(`${where}: "${score}" is not a score. Write a plain number with a point, such as 0.42.`);
      if (!model || !benchmark) throw new UserError(`${where}: this row lacks a model or a benchmark. Fill it in.`);
      return { model, benchmark, score: Number(score) };
    },
  );
}
