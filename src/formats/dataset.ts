import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { EXIT, suggest, UserError } from "../core/errors.js";
import { matchesGlob } from "../core/glob.js";
import { sha256Of } from "../system/files.js";
import { downloadFile } from "./hub.js";

/** A dataset on the Hugging Face Hub, pinned to a revision and to the hash of each file. */
export const manifestSchema = z.object({
  repo: z.string(),
  revision: z.string(),
  files: z.array(
    z.object({
      path: z.string().regex(/^(?!.*\.\.)[\w-][\w./-]*$/, "use a plain relative path"),
      sha256: z.string(),
    }),
  ),
});
type Manifest = z.infer<typeof manifestSchema>;

export interface FetchOptions {
  dir?: string;
  /** Globs of the dataset's paths. By default, all. */
  only?: string[];
  /** Keep and import a file whose hash differs. */
  allowMismatch?: boolean;
  retries?: number;
  signal?: AbortSignal;
  onProgress?(progress: { path: string; index: number; files: number; bytes: number; total?: number }): void;
  onWarning?(warning: string): void;
}

/** Fetches the files that are not here yet, and checks their hashes. Returns each chosen file, fetched now or before. */
export async function fetchDataset(
  { repo, revision, files: listed }: Manifest,
  options: FetchOptions,
): Promise<{ file: string; holdsTraces: boolean }[]> {
  const { dir = "traces/downloads", only = ["**"], retries = 5, signal } = options;
  const chosen = chooseFiles(listed, only);
  const endpoint = hubAddress();
  for (const [index, { path, sha256 }] of chosen.entries()) {
    const file = join(dir, path);
    if (existsSync(file) && (options.allowMismatch || (await sha256Of(file)) === sha256)) continue;
    rmSync(file, { force: true });
    await downloadFile(new URL(`${endpoint}/datasets/${repo}/resolve/${revision}/${path}`), file, {
      token: process.env.HF_TOKEN?.trim(),
      retries,
      signal,
      onWarning: options.onWarning,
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
  return chosen.map(({ path }) => ({ file: join(dir, path), holdsTraces: !path.startsWith("meta/") }));
}

/** The files that match a glob, or lie in a folder that one names. A glob that matches nothing is an error. */
function chooseFiles(listed: Manifest["files"], globs: string[]): Manifest["files"] {
  const fits = (glob: string, path: string) =>
    matchesGlob(glob, path) || path.startsWith(`${glob.replace(/\/$/, "")}/`);
  const paths = listed.map(({ path }) => path);
  const unmatched = globs.find((glob) => !paths.some((path) => fits(glob, path)));
  if (unmatched !== undefined) throw new UserError(`Unknown file "${unmatched}". ${suggest(unmatched, paths)}`);
  return listed.filter(({ path }) => globs.some((glob) => fits(glob, path)));
}

function hubAddress(): string {
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  if (!/^https?:$/.test(URL.parse(endpoint)?.protocol ?? ""))
    throw new UserError("HF_ENDPOINT is not an http or https URL. Correct it, or unset it.");
  return endpoint;
}
