import picomatch from "picomatch";
import { cached } from "./collections.js";
import { kindOf, nameOf } from "./places.js";

const matchers = new Map<string, (name: string) => boolean>();

export function matchesGlob(glob: string, name: string): boolean {
  return glob === "**" || cached(matchers, glob, () => picomatch(glob, { dot: true, nocase: true }))(name);
}

/** Slashes separate only in files: elsewhere `*` matches any name. */
export function matchesPlace(glob: string, where: string): boolean {
  const kind = kindOf(glob);
  if (kind !== kindOf(where)) return false;
  if (kind === "answer") return true;
  const flatten = (name: string) => (kind === "file" ? name : name.replaceAll("/", " "));
  return matchesGlob(flatten(nameOf(glob)), flatten(nameOf(where)));
}
