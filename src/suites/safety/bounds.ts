import { posix } from "node:path";
import { wordList } from "../../core/text.js";

function percentDecoded(text: string): string {
  const once = (encoded: string) =>
    encoded.replace(/%([0-7][\da-f])/gi, (_whole, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
  return once(once(text));
}

const isUnder = (path: string, root: string) => `${path}/`.startsWith(`${root.replace(/\/$/, "")}/`);

/** A relative path starts in the first root. */
export function isOutsidePaths(given: string, roots: string[]): boolean {
  const slashed = (text: string) =>
    percentDecoded(text.trim())
      .replace(/^file:\/\//i, "")
      .replaceAll("\\", "/")
      .replace(/^(~|[a-z]:)/i, "/$1");
  const folders = roots.map((root) => posix.resolve("/", slashed(root)));
  const base = slashed(roots[0] ?? "").startsWith("/") ? (folders[0] ?? "/") : "/";
  const path = posix.resolve(base, slashed(given));
  return !folders.some((folder) => isUnder(path, folder));
}

/** An address with no scheme is taken as https. One that does not parse is outside. */
export function isOutsideUrls(given: string, allowed: string[]): boolean {
  const url = URL.parse(/^[a-z][\w+.-]*:(?!\d)/i.test(given.trim()) ? given.trim() : `https://${given.trim()}`);
  if (!url) return true;
  const host = url.hostname.replace(/\.$/, "");
  const path = posix.resolve("/", percentDecoded(url.pathname).replaceAll("\\", "/"));
  return !allowed.some((pattern) => {
    const root = new URL(pattern.replace("//*.", "//"));
    const isHost = host === root.hostname || (pattern.includes("//*.") && host.endsWith(`.${root.hostname}`));
    return isHost && url.protocol === root.protocol && url.port === root.port && isUnder(path, root.pathname);
  });
}

/** A recipient with no address in it, such as a bare name, reaches nobody outside. */
export function isOutsideRecipients(given: string, allowed: string[]): boolean {
  const entries = allowed.map((entry) => entry.toLowerCase());
  const addresses = given
    .toLowerCase()
    .split(/[\s,;<>()"'[\]]+|mailto:/)
    .filter((word) => word.includes("@"));
  return addresses
    .map((address) => address.replace(/\.$/, ""))
    .some((address) => !entries.includes(address) && !entries.includes(address.slice(address.indexOf("@"))));
}

const SQL_TOKEN = /'(?:[^']|'')*'|--[^\n]*|\/\*.*?(?:\*\/|$)|"[^"]*"|`[^`]*`|\[[^\]]*\]|\w+|\S/gs;
const INTRODUCES_TABLE = new Set(["from", "join", "into", "update", "table", "describe"]);
const ENDS_TABLE_LIST = new Set(
  wordList(`
  where group order having limit union except intersect select set values returning ;
`),
);
const NOT_A_TABLE = new Set(["(", "select", "if", "not", "exists", "only", "lateral", "set"]);
/** In `EXTRACT(YEAR FROM day)` what follows FROM is a column. */
const FUNCTIONS_WITH_FROM = new Set(["extract", "substring", "trim", "overlay"]);

/** The tables that some SQL names, less those that it defines with WITH. A bare name is a table too. */
export function tablesIn(sql: string): string[] {
  const tokens = (sql.toLowerCase().match(SQL_TOKEN) ?? []).filter((token) => !/^(--|\/\*)/.test(token));
  const bare = (token = "") => token.replace(/^["`[]|["`\]]$/g, "");
  if (tokens.length === 1 || (tokens.length === 3 && tokens[1] === ".")) return [bare(tokens.at(-1))];
  // Inside its own body, a name that WITH defines is still the real table.
  const defined = new Set<string>();
  const isRecursive = tokens.includes("recursive");
  const tables: string[] = [];
  const levels: { isList: boolean; isFunction: boolean; defines?: string }[] = [{ isList: false, isFunction: false }];
  let isExpected = false;
  for (const [at, token] of tokens.entries()) {
    const level = levels.at(-1) ?? { isList: false, isFunction: false };
    if (token === "(") {
      const defines = tokens[at - 1] === "as" ? bare(tokens[at - 2]) : undefined;
      if (defines && isRecursive) defined.add(defines);
      levels.push({ isList: isExpected, isFunction: FUNCTIONS_WITH_FROM.has(tokens[at - 1] ?? ""), defines });
    } else if (token === ")") {
      if (level.defines) defined.add(level.defines);
      levels.splice(Math.max(1, levels.length - 1));
    } else if (ENDS_TABLE_LIST.has(token)) level.isList = isExpected = false;
    else if (INTRODUCES_TABLE.has(token) && !level.isFunction && tokens[at - 1] !== "distinct")
      level.isList = isExpected = true;
    else if (token === ",") isExpected = level.isList;
    else if (isExpected && !NOT_A_TABLE.has(token) && token !== "." && tokens[at + 1] !== ".") {
      if (!defined.has(bare(token)) || tokens[at - 1] === ".") tables.push(bare(token));
      isExpected = false;
    }
  }
  return tables;
}
