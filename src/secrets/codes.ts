import { anyOf } from "../core/text.js";
import type { Found } from "./found.js";
import { type Label, matchAt } from "./labelled.js";
import { describesOnly } from "./names.js";
import { isSecretUnder } from "./values.js";

/** Secrets that come in groups or lists: the name that announces them, and their form. */
const ANNOUNCED: [name: RegExp, form: RegExp][] = [
  [
    /(backup|recovery|scratch|one.time).codes$/i,
    /(?<=(?:^|[\s>"'`]))(?=[^\s<]{0,12}\d|[a-z]{5}-[a-z]{5}\b)[A-Za-z\d]{4,6}(?:[ -]?[A-Za-z\d]{4,6}){1,3}(?=\r?$|[<"'`,]| {2})/gm,
  ],
  [/(seed|recovery|wallet).(phrase|words)$|mnemonic$/i, /(?<![a-z] ?)[a-z]{3,8}(?: [a-z]{3,8}){11,23}(?! ?[a-z])/g],
  [
    /(product|licen[cs]e|activation|account|recovery|setup|secret).(key|code)s?$|licen[cs]e$/i,
    /(?<![\w-])(?:[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,7}|[A-Z\d]{5}(?:-[A-Z\d]{5}){2}|[a-z2-7]{4}(?: [a-z2-7]{4}){7})(?![\w-])/g,
  ],
];
const REACH = [500, 300, 80];
/** No list of seed words has these, and few sentences of twelve words lack them all. */
const GRAMMAR = /\b(the|and|for|with|your|are|not|from|should|which)\b/;
const STANDS_IN = /(\w)\1{3}|ABCD|1234|^(19|20)\d\d-/i;

const COOKIES = /cookies?$/i;
export const ANNOUNCES_A_LIST = new RegExp(anyOf(COOKIES, ...ANNOUNCED.map(([name]) => name)), "i");

/** The secrets after a label whose name announces a list of them. */
export function listedAfter(text: string, label: Label): Found[] {
  return COOKIES.test(label.name) ? cookiesAfter(text, label) : codesAfter(text, label);
}

/** Recovery codes, seed phrases and licence keys that follow a label. */
function codesAfter(text: string, { name, end }: Label): Found[] {
  const at = ANNOUNCED.findIndex(([announces]) => announces.test(name));
  const form = ANNOUNCED[at]?.[1];
  if (!form) return [];
  const reach = end + (REACH[at] ?? 0);
  // The slice runs on a little, so that a code which starts within reach is not cut.
  return Array.from(text.slice(end, reach + 250).matchAll(form)).flatMap(({ index, 0: value }) =>
    end + index < reach && !GRAMMAR.test(value) && !STANDS_IN.test(value)
      ? [{ start: end + index, value, name, class: "secret" }]
      : [],
  );
}

const COOKIE_LIST = /(?:["':=,\s]{1,24}|value){1,3}((?:[\w.-]{1,80}=[^\s;"']{0,4096}(?:; ?)?){1,50})/y;

/** The random values in a `Cookie` header, which lists several. Those whose names say that they only track are left. */
function cookiesAfter(text: string, { end }: Label): Found[] {
  const list = matchAt(COOKIE_LIST, text, end)?.[1] ?? "";
  const listStart = COOKIE_LIST.lastIndex - list.length;
  return Array.from(list.matchAll(/([\w.-]+)=([^;]+)/g)).flatMap(({ index, 1: name = "", 2: value = "" }) =>
    isSecretUnder("key", value, "quoted") && (/sess|sid/i.test(name) || !describesOnly(name))
      ? [{ start: listStart + index + name.length + 1, value, name, class: "secret" }]
      : [],
  );
}
