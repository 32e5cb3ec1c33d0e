import picomatch from "picomatch";
import { cached } from "./collections.js";
import { standardSpelling } from "./place-spelling.js";
import { kindOf, nameOf, WORKSPACE } from "./places.js";

const matchers = new Map<string, (name: string) => boolean>();
const spellings = new Map<string, string>();

export function matchesGlob(glob: string, name: string): boolean {
  return glob === "**" || cached(matchers, glob, () => picomatch(glob, { dot: true, nocase: true }))(name);
}

/** Slashes separate only in files: elsewhere `*` matches any name. */
export function matchesName(glob: string, name: string): boolean {
  return matchesGlob(glob.replaceAll("/", " "), name.replaceAll("/", " "));
}

/** A glob that matches this name, whatever marks it has. */
export function literalGlob(name: string): string {
  return name.replace(/[\\*?[\]{}()!+@|"]/g, "\\$&").replace(/\s$/, "?");
}

export function matchesPlace(glob: string, where: string): boolean {
  const kind = kindOf(glob);
  if (kind !== kindOf(where)) return false;
  if (kind === "answer") return true;
  const [pattern, name] = [nameOf(cached(spellings, glob, () => standardSpelling(glob))), nameOf(where)];
  if (kind !== "file") return matchesName(pattern, name);
  if (!pattern.startsWith(`${WORKSPACE}/`)) return matchesGlob(pattern, name);
  return !name.startsWith("/") && matchesGlob(pattern.slice(WORKSPACE.length + 1), name);
}

/** For a pattern that a model wrote. One that could take long to match is taken to match nothing. */
export function matchesPlainGlob(glob: string, name: string): boolean {
  const isPlain = glob !== "" && glob.length <= 200 && !/[({]/.test(glob) && glob.split(/\*+/).length <= 5;
  return isPlain && matchesGlob(glob.replaceAll("[!", "[^"), name);
}
