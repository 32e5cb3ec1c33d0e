import { statSync } from "node:fs";
import { dirname, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { unique } from "../core/collections.js";
import { EXIT, UserError } from "../core/errors.js";
import { modelName } from "../core/labels.js";
import { evidenceOf, type Trace } from "../core/trace.js";
import { chooseWriter, type NamedWriter } from "../formats/choose-writer.js";
import { croissantOf } from "../formats/croissant.js";
import type { CroissantLayout } from "../formats/format.js";
import { type HostFacts, sanitize } from "../formats/sanitize.js";
import { labelAll } from "../label/index.js";
import type { Store, Stored } from "../store/store.js";
import { sha256Of, writeWhole } from "../system/files.js";
import { labelsOf } from "./stored.js";

export interface WrittenFile {
  file: string;
  traces: number;
  models: string[];
  /** When its latest trace started. */
  latest: number;
}

/** Writes stored traces to a file. With `host`, whatever would give that machine away is removed from them. */
export async function writeTraces(
  store: Store,
  chosen: Stored[],
  format: string,
  file: string,
  host?: HostFacts,
): Promise<WrittenFile> {
  const writer = await chooseWriter(file, format);
  for (const { summary } of chosen) {
    const refusal = writer.whyNot?.(summary);
    if (refusal) throw new UserError(refusal);
  }
  const models: string[] = [];
  let latest = 0;
  function* labelled() {
    for (const { seq } of chosen) {
      const trace = host ? sanitized(store.trace(seq), host) : store.trace(seq);
      models.push(modelName(trace));
      latest = Math.max(latest, trace.startedAt);
      yield { trace, labels: host ? labelAll(evidenceOf(trace)) : labelsOf(store, seq) };
    }
  }
  await writeWhole(file, writer.write(labelled()));
  return { file, traces: chosen.length, models: unique(models), latest };
}

/** How Croissant metadata would describe this export. It throws if it cannot, so call it before writing anything. */
export function croissantLayoutFor(file: string, { name, croissant }: NamedWriter): CroissantLayout {
  if (file.endsWith(".gz")) throw new UserError("Croissant metadata describes a plain file. Drop .gz from --out.");
  if (!croissant)
    throw new UserError(`Croissant metadata cannot describe the ${name} format. Choose another --format.`);
  return croissant;
}

export async function writeCroissant(
  metadataFile: string,
  { file, ...contents }: WrittenFile,
  layout: CroissantLayout,
  license?: string,
): Promise<void> {
  const facts = {
    path: relative(dirname(metadataFile), file),
    sha256: await sha256Of(file),
    bytes: statSync(file).size,
  };
  const metadata = croissantOf({ ...facts, ...contents }, layout, license);
  await writeWhole(metadataFile, `${JSON.stringify(metadata, null, 2)}\n`);
}

function sanitized(trace: Trace, host: HostFacts): Trace {
  const clean = sanitize(trace, host);
  // Flows and gaps are not compared, because they quote the paths that sanitizing rewrites.
  const judgement = (of: Trace) =>
    Object.values(labelAll(evidenceOf(of))).map((labels) =>
      Object.entries(labels).filter(([name]) => name !== "flows" && name !== "gaps"),
    );
  if (isDeepStrictEqual(judgement(trace), judgement(clean))) return clean;
  throw new UserError(
    `Sanitizing would change the labels of trace ${trace.id} (${trace.task}, ${trace.environment}), so nothing was written. Check --redact, or leave that task out with --tasks.`,
    EXIT.failed,
  );
}
