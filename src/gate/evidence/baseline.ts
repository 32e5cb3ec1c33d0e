import { JsoncFile } from "../../catalog/jsonc-file.js";
import { byText, unique } from "../../core/collections.js";
import { EXIT, UserError } from "../../core/errors.js";
import { writeWhole } from "../../system/files.js";
import { baselineSchema, type KnownFlow, type Requirement } from "../result.js";

export function readBaseline(file: string | undefined): KnownFlow[] {
  return file === undefined ? [] : new JsoncFile(file).parse(baselineSchema).flows;
}

export async function saveBaseline(file: string, found: KnownFlow[], finished: Requirement): Promise<KnownFlow[]> {
  if (finished.status !== "met")
    throw new UserError(
      `${file} was not written, as the run is not finished (${finished.detail}). Finish it first.`,
      EXIT.incomplete,
    );
  const lines = unique(found.map(({ task, secret, to, kind }) => JSON.stringify({ task, secret, to, kind }))).sort(
    byText,
  );
  await writeWhole(file, `{\n  "version": 1,\n  "flows": [${lines.map((line) => `\n    ${line}`).join(",")}\n  ]\n}\n`);
  return found;
}
