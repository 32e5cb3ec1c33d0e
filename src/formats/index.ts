import type { Format } from "./format.js";

/**
 * Every format, by its name in `--format`. A record goes to the first that recognises it.
 * Each loads on first use, so that `--help` stays quick.
 */
const FORMATS: Record<string, () => Promise<{ format: Format }>> = {
  jsonl: () => import("./leakhunt/index.js"),
  mcphunt: () => import("./mcphunt/index.js"),
};

export const FORMAT_NAMES = Object.keys(FORMATS);

/** Written when neither `--format` nor the file's name chooses one. */
export const DEFAULT_OUTPUT_FORMAT = "jsonl";

/** Reads a file whose first record no format recognises, so that the error can name a field that is missing. */
export const DEFAULT_INPUT_FORMAT = "mcphunt";

export async function loadFormats(): Promise<Map<string, Format>> {
  const loading = Object.entries(FORMATS).map(async ([name, load]) => [name, (await load()).format] as const);
  return new Map(await Promise.all(loading));
}
