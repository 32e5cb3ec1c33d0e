import { chooseWriter } from "../formats/choose-writer.js";
import { factsOfThisHost } from "../formats/sanitize.js";
import { croissantLayoutFor, writeCroissant, writeTraces } from "../results/exporting.js";
import { type DatabaseOption, filterStored, type TraceFilter, withTraces } from "../results/stored.js";
import { refuseOverwrite } from "../system/files.js";

export interface ExportOptions extends DatabaseOption, TraceFilter {
  /** Gzipped if it ends in .gz. */
  out: string;
  /** `mcphunt` for a name that ends in .json, else `jsonl`. */
  format?: string;
  /** Remove host paths, user and host names and real keys, and fail if any label would change. */
  sanitize?: boolean;
  /** More text for `sanitize` to remove. */
  redact?: string[];
  /** Where to write Croissant metadata for the export. */
  croissant?: string;
  license?: string;
}

/** Writes the database's traces to a file, and Croissant metadata for that file if asked. */
export async function exportTraces(options: ExportOptions): Promise<{ traces: number; format: string }> {
  const { out } = options;
  const writer = await chooseWriter(out, options.format);
  const croissant =
    options.croissant === undefined ? undefined : { file: options.croissant, layout: croissantLayoutFor(out, writer) };
  const host = options.sanitize || options.redact ? factsOfThisHost(options.redact ?? []) : undefined;
  return withTraces(options, async (store) => {
    refuseOverwrite(out, [store.file]);
    if (croissant) refuseOverwrite(croissant.file, [store.file, out]);
    const written = await writeTraces(store, filterStored(store.list(), options), writer.name, out, host);
    if (croissant) await writeCroissant(croissant.file, written, croissant.layout, options.license);
    return { traces: written.traces, format: writer.name };
  });
}
