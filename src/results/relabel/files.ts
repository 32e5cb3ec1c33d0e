import { type AllLabels, RULE_SETS, type RuleSet } from "../../core/labels.js";
import { evidenceOf } from "../../core/trace.js";
import { chooseWriter } from "../../formats/choose-writer.js";
import { readTraces } from "../../formats/read-traces.js";
import { traceFiles } from "../../formats/trace-files.js";
import { labelSome } from "../../label/index.js";
import { refuseOverwrite, writeWhole } from "../../system/files.js";
import { readingFrom } from "../reading.js";
import { factsOf } from "./label-stored.js";
import { addToResult, emptyResult, type RelabelResult } from "./result.js";

/** Labels the traces in files and folders. With an `output`, it writes them there, labelled by every rule set. */
export async function relabelFiles(
  paths: string[],
  ruleSets: readonly RuleSet[],
  options: Parameters<typeof readingFrom>[0],
  output?: { file: string; format?: string },
): Promise<RelabelResult> {
  const result = emptyResult("files");
  const files = traceFiles(paths);
  const reading = readingFrom(options);
  async function* labelled() {
    for (const file of files) {
      for await (const trace of readTraces(file, reading)) {
        const evidence = evidenceOf(trace);
        const labels = labelSome(evidence, output ? RULE_SETS : ruleSets);
        addToResult(result, factsOf(evidence), labels);
        yield { trace, labels: labels as AllLabels };
      }
    }
  }
  if (output) {
    refuseOverwrite(output.file, files);
    const writer = await chooseWriter(output.file, output.format);
    await writeWhole(output.file, writer.write(labelled()));
  } else for await (const _trace of labelled());
  return result;
}
