import { existsSync } from "node:fs";
import { loadProject } from "../catalog/project.js";
import { UserError } from "../core/errors.js";
import { type Baseline, baselineText, readBaseline, withAccepted, withRotated } from "../scan/baseline.js";
import { logFiles } from "../scan/log-files.js";
import type { LogFault, ScanResult } from "../scan/result.js";
import { isSameFile, writeWhole } from "../system/files.js";

export interface ScanOptions {
  /** Logs, and folders of logs. Nothing else is read. */
  paths: string[];
  /** A leakhunt.yaml. Its `allow` says where secrets may go, and its `guard` adds to what counts as one. */
  policy?: string;
  /** Fail also if a secret only reached the model's provider. */
  failOnRead?: boolean;
  baseline?: string;
  /** Accept all that is found, into this file. */
  writeBaseline?: string;
  /** The ids of secrets to mark as rotated, in the baseline's file. */
  rotated?: string[];
  sarif?: string;
  /** An HTML page to write. */
  out?: string;
}

/** Finds the secrets that agents have read or moved, in their logs. Nothing that it gives or writes holds a value. */
export async function scan(options: ScanOptions): Promise<ScanResult> {
  const { paths, policy, failOnRead = false, writeBaseline, sarif, out } = options;
  const rotated = (options.rotated ?? []).map((id) => id.toLowerCase());
  const saved = writeBaseline ?? (rotated.length > 0 ? options.baseline : undefined);
  if (paths.length === 0)
    throw new UserError("Name the logs to scan, such as ~/.claude/projects or ~/.codex/sessions.");
  if (rotated.length > 0 && saved === undefined)
    throw new UserError("--rotated needs a file to keep the mark in. Add --baseline FILE.");
  const { allow = [], guard = {} } = policy === undefined ? {} : loadProject(policy);
  const from = options.baseline ?? writeBaseline;
  const earlier: Baseline =
    from === undefined || (from === saved && !existsSync(from)) ? new Map() : readBaseline(from);
  const faults: LogFault[] = [];
  const outputs = [saved, sarif, out].filter((file) => file !== undefined);
  const files = logFiles(paths, faults).filter((file) => ![from, policy].some((own) => own && isSameFile(own, file)));
  const clash = outputs.find((output) => files.some((file) => isSameFile(file, output)));
  if (clash)
    throw new UserError(`${clash}: it is among the logs, and would be overwritten. Write to a file elsewhere.`);

  const [{ Scanner }, { Recogniser }, { judged, summarise }] = await Promise.all([
    import("../scan/scanner.js"),
    import("../secrets/recogniser.js"),
    import("../scan/summarise.js"),
  ]);
  const scanner = new Scanner({ ...guard, allow }, new Set([...earlier.keys(), ...rotated]), faults);
  await scanner.scan(files);
  const found = summarise(scanner, new Recogniser(guard));
  // What was typed is not repeated, since it may be the value itself.
  if (rotated.some((id) => !earlier.has(id) && !found.secrets.some((secret) => secret.id === id)))
    throw new UserError(
      "--rotated names a secret that is not in these logs. Give the id that the scan prints in brackets.",
    );
  const marked = withRotated(earlier, rotated);
  const baseline = withAccepted(
    marked,
    found.secrets.filter(({ id }) => writeBaseline !== undefined || rotated.includes(id)),
  );
  const result = judged(found, baseline, failOnRead);
  if (saved !== undefined) await writeWhole(saved, baselineText(baseline));
  if (sarif !== undefined) await writeWhole(sarif, (await import("../scan/sarif.js")).scanSarif(result, failOnRead));
  if (out !== undefined) await writeWhole(out, (await import("../scan/page.js")).scanPage(result));
  return result;
}
