import { existsSync, readdirSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { byText, unique } from "../core/collections.js";
import { UserError } from "../core/errors.js";
import { packagePath } from "../system/package.js";

/** What file managers and editors leave beside real files. */
const LITTER = /^(\.DS_Store|Thumbs\.db|desktop\.ini|__pycache__|\._.*|.*~|.*\.swp)$/i;

export const CATALOG_PARTS = ["tasks", "environments", "configs"];

export function isCatalog(folder: string): boolean {
  return CATALOG_PARTS.some((part) => existsSync(join(folder, part)));
}

/** The package, the working folder, then the user's. Where two define one name, the later wins. */
export function catalogFolders(extra: readonly string[], workingFolder = "."): string[] {
  for (const folder of extra) {
    if (!isCatalog(folder)) {
      throw new UserError(
        `${folder}: a catalog is a folder that holds tasks/, environments/ or configs/. Check the path.`,
      );
    }
  }
  const folders = unique([packagePath(), workingFolder, ...extra].map((folder) => resolve(folder)));
  return folders.map((folder) => {
    const nearby = relative(process.cwd(), folder);
    return nearby.startsWith("..") ? folder : nearby || ".";
  });
}

/** Every file below `folder`, as sorted relative paths. */
export function filesUnder(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !LITTER.test(entry.name))
    .flatMap((entry) =>
      entry.isDirectory()
        ? filesUnder(join(folder, entry.name)).map((inner) => `${entry.name}/${inner}`)
        : [entry.name],
    )
    .sort(byText);
}
