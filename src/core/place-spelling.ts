import { kindOf, nameOf, WORKSPACE } from "./places.js";

const GLOB_MARK = /[*?[\]{}()!|]/;
const IN_WORKSPACE = new RegExp(`^(${WORKSPACE}|\\.)(/|$)`, "i");

/** A backslash before a bracket escapes it. Any other is a separator. */
const withSlashes = (path: string) => path.replace(/\\(?![[\]{}()!+@?|])/g, "/");

/** A glob of places as traces name them: `file: .\notes\` is `file:notes/**`. */
export function standardSpelling(glob: string): string {
  const kind = kindOf(glob);
  if (kind === "answer") return kind;
  const name = nameOf(glob).trim();
  return `${kind}:${kind === "file" ? standardPath(name) : name}`;
}

function standardPath(written: string): string {
  const path = withSlashes(written)
    .replace(/\/(\.?\/)+/g, "/")
    .replace(/\/\.?$/, "/**");
  if (!IN_WORKSPACE.test(path)) return path;
  const inner = path.replace(IN_WORKSPACE, "") || "**";
  // Cut down to `**`, the glob `/workspace/**` would match paths under /tmp as well.
  return GLOB_MARK.test(inner.charAt(0)) ? `${WORKSPACE}/${inner}` : inner;
}

/**
 * What is wrong with a glob that could never match, or that would match more than it seems to, and how to write it
 * instead.
 */
export function spellingFault(glob: string): string | undefined {
  const [kind, name] = [kindOf(glob), nameOf(glob).trim()];
  if (kind === "answer") return undefined;
  if (name === "") return `name a place after the colon, or write ${kind}:** for any`;
  if (kind === "file" && /(^|\/)\.\.(\/|$)|^~(\/|$)|^[a-z]:\//i.test(withSlashes(name)))
    return "write the path from the workspace, with no .., ~ or drive, such as file:notes/**";
  if (kind === "network" && /[/\\]|:(\d+|\*)$/.test(name)) {
    const host = name.replace(/^[\w*]*:?\/\/([^/]*@)?/, "").replace(/(:(\d+|\*))?([/\\?#].*)?$/, "");
    return `requests are told apart by host, not by scheme, port or path. For all that goes to this host, write network:${host || "HOST"}`;
  }
  if (kind === "tool" && !name.includes("__") && !GLOB_MARK.test(name))
    return "write a tool as tool:SERVER__TOOL, with two underscores, or all of a server's as tool:SERVER__*";
  return undefined;
}

/** The globs that an `allow` or a waiver stands for. A plain name with no extension may be a folder: `file:notes`. */
export function placesCoveredBy(glob: string): string[] {
  const standard = standardSpelling(glob);
  const mayBeFolder = kindOf(standard) === "file" && !GLOB_MARK.test(standard) && !/[^/:]\.[a-z]\w+$/i.test(standard);
  return mayBeFolder ? [standard, `${standard}/**`] : [standard];
}
