import { paperFile } from "../catalog/paper.js";
import { YamlFile } from "../catalog/yaml-file.js";
import { type FetchOptions, fetchDataset, manifestSchema } from "../formats/dataset.js";
import { type ImportOptions, type ImportResult, importTraces } from "./import.js";

export interface DownloadOptions extends FetchOptions, Pick<ImportOptions, "db" | "onFile"> {
  /** Another list of files and hashes, shaped like configs/paper/dataset.json. */
  manifest?: string;
}

/** Fetches MCPHunt's published traces at their pinned revision, checks them, and imports them. */
export async function download(options: DownloadOptions = {}): Promise<ImportResult & { files: string[] }> {
  const manifest = new YamlFile(options.manifest ?? paperFile("dataset.json")).parse(manifestSchema);
  const fetched = await fetchDataset(manifest, options);
  const paths = fetched.filter(({ holdsTraces }) => holdsTraces).map(({ file }) => file);
  return { ...(await importTraces({ ...options, paths })), files: fetched.map(({ file }) => file) };
}
