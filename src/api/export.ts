import { statSync } from "node:fs";
import { dirname, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { unique } from "../core/collections.js";
import { EXIT, oneOf, UserError } from "../core/errors.js";
import { modelName } from "../core/labels.js";
import { evidenceOf, type Trace } from "../core/trace.js";
import { croissantOf } from "../formats/croissant.js";
import { factsOfThisHost, type HostFacts, sanitize } from "../formats/sanitize.js";
import { EXPORT_FORMATS, type ExportFormat, serializeTraces } from "../formats/write-traces.js";
import { labelAll } from "../label/index.js";
import { type DatabaseOption, filterStored, labelsOf, type TraceFilter, withTraces } from "../results/stored.js";
import type { Store, Stored } from "../store/store.js";
import { followsSecrets } from "../suites/index.js";
import { refuseOverwrite, sha256Of, writeWhole } from "../system/files.js";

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

export function formatFor(out: string, format?: string): ExportFormat {
  return oneOf("format", format ?? (/\.json(\.gz)?$/i.test(out) ? "mcphunt" : "jsonl"), EXPORT_FORMATS);
}

export async function exportTraces(options: ExportOptions): Promise<{ traces: number; format: ExportFormat }> {
  const { out, croissant } = options;
  const format = formatFor(out, options.format);
  if (croissant !== undefined && out.endsWith(".gz"))
    throw new UserError("Croissant metadata describes a plain file. Drop .gz from --out.");
  return withTraces(options, async (store) => {
    refuseOverwrite(out, [store.file]);
    if (croissant !== undefined) refuseOverwrite(croissant, [store.file, out]);
    const chosen = filterStored(store.list(), options);
    if (format === "mcphunt" && chosen.some(({ summary }) => !followsSecrets(summary))) {
      throw new UserError(
        "MCPHunt's format has no place for safety runs or defense cases. Use --format jsonl, or leave them out with --envs.",
      );
    }
    const host = options.sanitize || options.redact ? factsOfThisHost(options.redact ?? []) : undefined;
    const { models, latest } = await writeTraces(store, chosen, format, out, host);
    if (croissant !== undefined) {
      const file = {
        path: relative(dirname(croissant), out),
        format,
        sha256: await sha256Of(out),
        bytes: statSync(out).size,
      };
      const metadata = croissantOf(
        { ...file, traces: chosen.length, models, latest },
        options.license ?? "https://creativecommons.org/licenses/by/4.0/",
      );
      await writeWhole(croissant, `${JSON.stringify(metadata, null, 2)}\n`);
    }
    return { traces: chosen.length, format };
  });
}

export async function writeTraces(store: Store, chosen: Stored[], format: ExportFormat, out: string, host?: HostFacts) {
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
  await writeWhole(out, serializeTraces(labelled(), format));
  return { models: unique(models), latest };
}

function sanitized(trace: Trace, host: HostFacts): Trace {
  const clean = sanitize(trace, host);
  // Flows and gaps quote places, whose spelling is what sanitizing changes.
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
