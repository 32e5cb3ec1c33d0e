import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A path inside the installed package, or the checkout. */
export function packagePath(...parts: string[]): string {
  return join(ROOT, ...parts);
}

export function versionIn(manifest: string): string {
  return (JSON.parse(readFileSync(manifest, "utf8")) as { version: string }).version;
}

export const VERSION = versionIn(packagePath("package.json"));

/** Finds a dependency wherever the package manager put it. */
export function dependency(name: string): { folder: string; version: string } {
  const manifest = fileURLToPath(import.meta.resolve(`${name}/package.json`));
  return { folder: dirname(manifest), version: versionIn(manifest) };
}
