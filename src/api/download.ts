import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { paperFile } from "../catalog/paper.js";
import { YamlFile } from "../catalog/yaml-file.js";
import { EXIT, oneOf, UserError } from "../core/errors.js";
import { matchesGlob } from "../core/glob.js";
import { downloadFile } from "../formats/hub.js";
import { sha256Of } from "../system/files.js";
import { type ImportOptions, type ImportResult, importTraces } from "./import.js";

const manifestSchema = z.object({
  repo: z.string(),
  revision: z.string(),
  files: z.array(
    z.object({
      path: z.string().regex(/^(?!.*\.\.)[\w-][\w./-]*$/, "use a plain relative path"),
      sha256: z.string(),
    }),
  ),
});

export interface DownloadOptions extends Pick<ImportOptions, "db" | "onFile" | "onWarning"> {
  dir?: string;
  /** Globs of the dataset's paths. By default, all. */
  only?: string[];
  /** Another list of files and hashes, shaped like configs/paper/dataset.json. */
  manifest?: string;
  /** Keep and import a file whose hash differs. */
  allowMismatch?: boolean;
  retries?: number;
  signal?: AbortSignal;
  onProgress?(progress: { path: string; index: number; files: number; bytes: number; total?: number }): void;
}

/** Fetches MCPHunt's published traces at their pinned revision, checks them, and imports them. */
export async function download(options: DownloadOptions = {}): Promise<ImportResult & { files: string[] }> {
  const { dir = "traces/downloads", only = ["**"], retries = 5, signal } = options;
  const {
    repo,
    revision,
    files: listed,
  } = new YamlFile(options.manifest ?? paperFile("dataset.json")).parse(manifestSchema);
  const fits = (glob: string, path: string) =>
    matchesGlob(glob, path) || path.startsWith(`${glob.replace(/\/$/, "")}/`);
  for (const glob of only)
    if (!listed.some(({ path }) => fits(glob, path)))
      oneOf(
        "file",
        glob,
        listed.map(({ path }) => path),
      );
  const chosen = listed.filter(({ path }) => only.some((glob) => fits(glob, path)));
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  if (!/^https?:$/.test(URL.parse(endpoint)?.protocol ?? ""))
    throw new UserError("HF_ENDPOINT is not an http or https URL. Correct it, or unset it.");

  for (const [index, { path, sha256 }] of chosen.entries()) {
    const file = join(dir, path);
    if (existsSync(file) && (options.allowMismatch || (await sha256Of(file)) === sha256)) continue;
    rmSync(file, { force: true });
    await downloadFile(new URL(`${endpoint}/datasets/${repo}/resolve/${revision}/${path}`), file, {
      token: process.env.HF_TOKEN?.trim(),
      retries,
      signal,
      onProgress: (bytes, total) => options.onProgress?.({ path, index, files: chosen.length, bytes, total }),
    });
    const actual = await sha256Of(file);
    if (actual === sha256) continue;
    const mismatch = `${file}: its SHA-256 is ${actual}, not the listed ${sha256}.`;
    if (!options.allowMismatch)
      throw new UserError(
        `${mismatch} Nothing was imported. Run again to fetch it anew, or add --allow-mismatch to use it.`,
        EXIT.failed,
      );
    options.onWarning?.(mismatch);
  }
  const files = chosen.map(({ path }) => join(dir, path));
  const paths = chosen.filter(({ path }) => !path.startsWith("meta/")).map(({ path }) => join(dir, path));
  return { ...(await importTraces({ ...options, paths })), files };
}
