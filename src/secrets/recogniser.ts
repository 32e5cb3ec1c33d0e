import { posix } from "node:path";
import { matchesGlob } from "../core/glob.js";
import { byLook } from "./by-look.js";
import { chosenPasswords } from "./chosen.js";
import { ANNOUNCES_A_LIST, listedAfter } from "./codes.js";
import { structures } from "./formats.js";
import type { Extras, Found, Origin } from "./found.js";
import { type Label, matchAt, valueAfter } from "./labelled.js";
import { type Leads, leadsIn } from "./leads.js";
import { classUnder, HINTS, kindOfName, type NameKind } from "./names.js";
import { payIn } from "./pay.js";
import { personalData } from "./personal.js";
import { looksRandom } from "./randomness.js";
import { isSecretSource, kindOfSource, type SourceKind, unnamedIn } from "./sources.js";
import { columnsUnder, insertedUnder, isHeading } from "./tables.js";
import { unexplained } from "./unexplained.js";
import { isNoSecret, isSecretUnder, SHORTEST_CODE, SHORTEST_VALUE } from "./values.js";

const HINTED_NAME = new RegExp(`(?:${HINTS.join("|")})[\\w-]{0,60}(?![\\w-]|[.(][\\w)])`, "iy");
const WORDS_BEFORE = /(?<=(?<![\w.@-])((?:[A-Za-z][A-Za-z\d]{0,20} ){1,3}))/y;
const ENDS_A_CELL = /["`*]{0,4}(?: {0,55}(?:[,;\t|│)\r\n]|$)| {56})/y;
const SETTING = /^[ \t]*(?:export )?"?([A-Za-z_][\w.-]*)"?[ \t]*[=:][ \t]*(["']?)(.{4,4096}?)\2,?[ \t]*\r?$/gm;

interface Source {
  path: string;
  name: string;
  isTable: boolean;
  isSecret: boolean;
  kind: SourceKind;
}

/** Finds the secrets in a text that nobody has listed: by their format, their name, their source or their check digits. */
export class Recogniser {
  readonly #patterns: RegExp[];
  #source: Source | undefined;

  constructor(private readonly extras: Extras = {}) {
    this.#patterns = (extras.patterns ?? []).map((source) => new RegExp(source, "gm"));
  }

  /** In the order of the text, with no two overlapping. */
  find(written: string, origin: Origin = {}): Found[] {
    const { key, source = "", isTable } = origin;
    if (written.length < SHORTEST_CODE || (source && fits(this.extras.exempt, source))) return [];
    const text = withoutJsonEscapes(written);
    const { isSecret, kind, name } = this.#aboutSource(source, isTable === true);
    const leads = leadsIn(text);
    const { found: named, headings } = this.#byName(text, leads.hints, isSecret || kind === "settings");
    const [tokens, words] = [outside(named, leads.tokens), outside(named, leads.words)];
    const all = this.#underKey(text, key).concat(
      this.#usersOwn(text, source),
      named,
      structures(text),
      personalData(text, leads.numbers),
      byLook(text, tokens, headings, kind === "secrets" ? name : undefined),
      chosenPasswords(text, words, kind),
      isSecret ? unnamedIn(text, name) : [],
      origin.guesses && leads.numbers.length > 0 ? payIn(text, leads.numbers, origin) : [],
    );
    if (tokens.length > 0) for (const found of unexplained(text, outside(all, tokens), kind, origin)) all.push(found);
    if (all.length === 0) return all;
    const kept: Found[] = [];
    // The sort is stable, so of two finds of one value the earlier rule gives the name.
    for (const found of all.sort((a, b) => a.start - b.start || b.value.length - a.value.length)) {
      const last = kept.at(-1);
      if (last && found.start < last.start + last.value.length) continue;
      kept.push({ ...found, value: written.slice(found.start, found.start + found.value.length) });
    }
    return kept.filter((found) => !fits(this.extras.exempt, found.name));
  }

  isSecretSource(name: string): boolean {
    return name !== "" && (isSecretSource(name) || this.isListed(name)) && !fits(this.extras.exempt, name);
  }

  /** Whether the user has named this file as one of secrets. */
  isListed(path: string): boolean {
    return fits(this.extras.files, path);
  }

  kindOf(name: string): NameKind | undefined {
    return fits(this.extras.variables, name) ? "password" : kindOfName(name);
  }

  /** The texts of one result all have the same source. */
  #aboutSource(source: string, isTable: boolean): Source {
    if (this.#source?.path === source && this.#source.isTable === isTable) return this.#source;
    const isSecret = this.isSecretSource(source);
    const kind = isSecret ? "secrets" : kindOfSource(source, isTable);
    this.#source = { path: source, isTable, isSecret, kind, name: posix.basename(source) };
    return this.#source;
  }

  #underKey(text: string, key = ""): Found[] {
    const kind = this.kindOf(key);
    if (!kind) return [];
    const value = text.replace(/^(bearer|basic|token) /i, "");
    const isSecret = fits(this.extras.variables, key)
      ? !isNoSecret(value)
      : isSecretUnder(kind, value, /\s/.test(value) ? "quoted" : "setting");
    return isSecret ? [{ start: text.length - value.length, value, name: key, class: classUnder(kind) }] : [];
  }

  #byName(text: string, hints: number[], isConfig: boolean): { found: Found[]; headings: Label[] } {
    const found: Found[] = [];
    const headings: Label[] = [];
    let tablesFrom = 0;
    let end = 0;
    for (const at of hints) {
      if (at < end || !matchAt(HINTED_NAME, text, at)) continue;
      end = HINTED_NAME.lastIndex;
      const label = labelAt(text, at, end);
      if (!label) continue;
      const value = valueAfter(text, label, isConfig);
      if (value) {
        found.push(value);
        end = value.start + value.value.length;
      }
      if (end >= tablesFrom && matchAt(ENDS_A_CELL, text, label.end)) {
        const kindOf = (name: string) => this.kindOf(name);
        const table = insertedUnder(text, label, kindOf) ?? columnsUnder(text, label, kindOf);
        tablesFrom = table?.headingEnd ?? (text.indexOf("\n", end) + 1 || text.length + 1);
        for (const cell of table?.found ?? []) found.push(cell);
      }
      if (ANNOUNCES_A_LIST.test(label.name)) found.push(...listedAfter(text, label));
      if (!value && isHeading(text, label)) headings.push(label);
    }
    return { found, headings };
  }

  /** What the user's own files, variables and patterns add. */
  #usersOwn(text: string, source: string): Found[] {
    const { variables } = this.extras;
    const isListed = this.isListed(source);
    if (!isListed && !variables?.length && this.#patterns.length === 0) return [];
    const settings = Array.from(isListed || variables?.length ? text.matchAll(SETTING) : []).flatMap(
      ({ index, 0: line, 1: name = "", 3: value = "" }) =>
        (isListed || fits(variables, name)) && value.length >= SHORTEST_VALUE
          ? [{ start: index + line.lastIndexOf(value), value, name }]
          : [],
    );
    const matches = this.#patterns.flatMap((pattern) =>
      Array.from(text.matchAll(pattern), ({ index, 0: whole, 1: value = whole }) => ({
        start: index + whole.indexOf(value),
        value,
        name: "pattern",
      })),
    );
    return [...settings, ...matches].flatMap((found) =>
      found.value && !isNoSecret(found.value) ? [{ ...found, class: "secret" }] : [],
    );
  }
}

/** The stretches that end in none of these values. */
function outside(found: Found[], tokens: Leads["tokens"]): Leads["tokens"] {
  if (found.length === 0 || tokens.length === 0) return tokens;
  const sorted = found.toSorted((a, b) => a.start - b.start);
  let [next, reach] = [0, 0];
  return tokens.filter(([, end]) => {
    for (let one = sorted[next]; one && one.start < end; one = sorted[++next])
      reach = Math.max(reach, one.start + one.value.length);
    // A token takes in the full stop after it.
    return reach < end - 1;
  });
}

/** A glob with no slash fits a file in any folder. */
function fits(globs: string[] | undefined, name: string): boolean {
  return (
    name !== "" &&
    globs !== undefined &&
    globs.some((glob) => matchesGlob(glob, name) || matchesGlob(`**/${glob}`, name.replace(/^\//, "")))
  );
}

/** A result is often JSON with a file inside. This blanks its escapes, and keeps every character in its place. */
function withoutJsonEscapes(text: string): string {
  if (!/^\s*[[{"]/.test(text.slice(0, 40)) && !text.includes("-----\\n")) return text;
  const blanks: Record<string, string> = { n: " \n", r: "  ", t: " \t" };
  return text
    .replace(/\\\\|\\([nrt])/g, (whole, letter?: string) => blanks[letter ?? ""] ?? whole)
    .replace(/\\"([^"\n]*?)\\"/g, ' "$1" ');
}

/** The name around a hint. In a page or a sentence it may be several words, as `Slack bot token` is. */
function labelAt(text: string, hintStart: number, end: number): Label | undefined {
  let start = hintStart;
  while (start > 0 && hintStart - start < 60 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  let name = text.slice(start, end).replace(/^[.-]+/, "");
  if (text[start - 1] === " " && /^[A-Za-z]+$/.test(name)) {
    const words = matchAt(WORDS_BEFORE, text, start)?.[1] ?? "";
    name = words.replace(/^.*\b(the|an?|my|our|your|its|is|and|or|with|use|const|let|var|export|set|ENV) /i, "") + name;
  }
  const kind = kindOfName(name);
  // A line of base64 may end in `KEY` by chance.
  if (kind && name.length > 40 && looksRandom(name)) return undefined;
  return kind && { name, kind, start: end - name.length, end };
}
