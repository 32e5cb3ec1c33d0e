import { keepOnly, unitTable } from "./code-units.js";
import { base32Alignments } from "./encodings/base32.js";
import { base85Runs } from "./encodings/base85.js";
import { byteLists } from "./encodings/byte-lists.js";
import { dumpedBytes, startsAtZero } from "./encodings/dumps.js";
import { runOf } from "./encodings/runs.js";
import { textIn, textInFirst } from "./encodings/text-in.js";
import { uuencodedLines } from "./encodings/uuencode.js";
import type { Origin, View } from "./view.js";
import { rot13, SHORTEST_MATCH } from "./windows.js";

/** Undoes one encoding wherever it stands in a text. It gives a text, or bytes, for each alignment. */
export interface Decoder {
  name: string;
  /** A character that every text in this encoding has. Looking for it first is much faster than `decode`. */
  sign?: string;
  decode(view: View): (string | Buffer)[];
  /** It only removes quotes, reverses or applies rot13. The scan finds long canaries in those forms without it. */
  keepsLetters?: true;
  /** How it decodes any one piece, if it leaves the rest of the text as it is. */
  rewrite?(text: string): string;
  /** It decodes quoted text as it is, so it is not tried again after quotes are removed. */
  ignoresQuotes?: true;
}

const SHORTEST_BASE64 = (4 * SHORTEST_MATCH) / 3;
/** Hex and base32 after rot13. */
const ROTATED_RUN = runOf("\\dA-Zn-s", 2 * SHORTEST_MATCH, "");
/** `PORT=80` looks like an escape, so this asks for what only an encoder writes: `=3D`, escapes in a row, or a soft break. */
const QUOTED_PRINTABLE = /=(?:3D|2[0BDF]|0[09AD]|[\dA-F]{2}[^=\n]?=[\dA-F]{2}|\r?\n(?<=.{60}\r?\n))/;
/** Markup that may split a word, such as an office file's `</w:t>`, or `<b>sk_</b>live`. */
const CUTS_WORDS = /<\/(?:(?:[wam]:)?t>|text:|(?:t?span|[biu]|em|strong|mark|font)>[\w<-])|<wbr/;
const ENDS_BLOCK = /^<\/(?:\w+:)?(?:p|c|si|t[cdhr]|li|div|table-cell)>/;
const QUOTING = "shell quoting";

const CONTROL_ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", f: "\f", v: "\v", "/": "/" };
const ENTITIES: Record<string, string> = {
  amp: "&",
  num: "#",
  semi: ";",
  percnt: "%",
  bsol: "\\",
  plus: "+",
  sol: "/",
  equals: "=",
  dollar: "$",
  hyphen: "-",
  dash: "-",
  minus: "-",
  lowbar: "_",
};

const character = (digits: string, radix: number) =>
  String.fromCharCode(Math.min(Number.parseInt(digits, radix), 0xffff));

/** White space goes first, since it may cut an escape in two. A list of numbers needs it, so that is decoded both ways. */
function rewriting(name: string, sign: string, rewrite: (text: string) => string): Decoder {
  return {
    name,
    sign,
    rewrite,
    decode(view) {
      const { text, packed } = view;
      const rewritten = rewrite(packed);
      if (rewritten === packed) return [];
      return text !== packed && view.hasNumbers ? [rewritten, rewrite(text)] : [rewritten];
    },
  };
}

function replacing(
  name: string,
  sign: string,
  pattern: RegExp,
  replace: (whole: string, ...groups: (string | undefined)[]) => string,
) {
  return rewriting(name, sign, (text) => (text.includes(sign) ? text.replace(pattern, replace) : text));
}

function unquoting(rewrite: (text: string) => string): Decoder {
  return {
    name: QUOTING,
    rewrite,
    keepsLetters: true,
    decode: ({ packed }) => [rewrite(packed)].filter(({ length }) => length < packed.length),
  };
}

/** `-` and `_` are both URL-safe digits and common separators, so only padding and other punctuation go. */
const BASE64_DIGITS = unitTable((character) => /[\w+/-]/.test(character));

const base64: Decoder = {
  name: "base64",
  ignoresQuotes: true,
  decode({ packed }) {
    const digits = keepOnly(BASE64_DIGITS, packed);
    if (digits.length < SHORTEST_BASE64) return [];
    const bytes = Buffer.allocUnsafe(digits.length);
    return [0, 1, 2, 3].map((offset) => textInFirst(bytes.write(digits.slice(offset), "base64"), bytes));
  },
};

const hex: Decoder = {
  name: "hex",
  ignoresQuotes: true,
  decode({ survey }) {
    if (survey.hex === "") return [];
    const digits = survey.hex.replace(/0x(?=[\da-f]{2}(?:0x|[,:]|$))|[x:,-]/gi, "");
    return [0, 1].map((offset) => textIn(Buffer.from(digits.slice(offset), "hex")));
  },
};

const quotedPrintable: Decoder = {
  name: "quoted-printable",
  sign: "=",
  ignoresQuotes: true,
  decode({ text }) {
    if (!QUOTED_PRINTABLE.test(text)) return [];
    const decoded = text.replace(/=(?:\r?\n|([\dA-F]{2}))/g, (_whole, code?: string) =>
      code ? character(code, 16) : "",
    );
    return [Buffer.from(decoded, "latin1")];
  },
};

const byteValues: Decoder = {
  name: "byte values",
  ignoresQuotes: true,
  decode({ text, hasNumbers }) {
    const dumped = dumpedBytes(text);
    const listed = hasNumbers ? byteLists(text) : [];
    // Read as a list, a dump has its offsets among its bytes, and an archive would seem damaged. So only text is taken.
    return [...dumped, ...(dumped.length > 0 && startsAtZero(text) ? [listed.map(textIn).join("\n")] : listed)];
  },
};

const INNER: Decoder[] = [
  // Only valid UTF-8, so that a stray % does not swallow the digits after it.
  replacing("percent", "%", /%([0-7][\da-f])|%[c-f][\da-f](?:%[89ab][\da-f]){1,3}/gi, (_whole, code) =>
    code ? character(code, 16) : " ",
  ),
  replacing(
    "escapes",
    "\\",
    /\\(?:u([\da-fA-F]{4})|u\{([\da-fA-F]{1,6})\}|U0000([\da-fA-F]{4})|x([\da-fA-F]{2})|([01][0-7]{2})|([nrtfv/]))/g,
    (_whole, short, braced, long, byte, octal, letter = "") => {
      const digits = short ?? braced ?? long ?? byte;
      return digits ? character(digits, 16) : octal ? character(octal, 8) : (CONTROL_ESCAPES[letter] ?? "");
    },
  ),
  unquoting((text) => (text.includes("\\") ? text.replace(/\\(.)|['"]/g, "$1") : text.replace(/['"]/g, ""))),
  // Once white space is gone, the backslash of `a\ b` would escape the `b`. So backslashes are also just dropped.
  { ...unquoting((text) => text.replaceAll("\\", "")), sign: "\\" },
  replacing(
    "HTML entities",
    "&",
    /&(?:#(\d{1,7});?|#x([\da-f]{1,6});?|([a-z]{2,16});)/gi,
    (_whole, decimal, hexadecimal, name = "") =>
      decimal
        ? character(decimal, 10)
        : hexadecimal
          ? character(hexadecimal, 16)
          : (ENTITIES[name.toLowerCase()] ?? " "),
  ),
  // Office files cut a word into runs wherever its style changes, and highlighted code does the same.
  rewriting("markup", "<", (text) =>
    CUTS_WORDS.test(text) ? text.replace(/<[^<>]*>/g, (tag) => (ENDS_BLOCK.test(tag) ? "\n" : "")) : text,
  ),
  base64,
  hex,
  byteValues,
  quotedPrintable,
  { name: "base32", ignoresQuotes: true, decode: ({ survey }) => base32Alignments(survey.base32) },
  { name: "base85", ignoresQuotes: true, decode: ({ jumbled }) => base85Runs(jumbled) },
  { name: "uuencode", ignoresQuotes: true, decode: ({ text }) => uuencodedLines(text) },
];

const reverse = (text: string) =>
  Buffer.from(text.replace(/[^\t-~]+/g, ""), "latin1")
    .reverse()
    .toString("latin1");

/** Reverses only what could be an encoded canary: number lists, and long words with a digit, an escape or three capitals. */
const reversal: Decoder = {
  name: "reversed",
  keepsLetters: true,
  rewrite: reverse,
  decode: ({ text, hasNumbers, longWords }) => [
    reverse(
      hasNumbers ? text : longWords.filter((word) => /[\d%\\&]|[A-Z][^A-Z]*[A-Z][^A-Z]*[A-Z]/.test(word)).join("\n"),
    ),
  ],
};

const rotation: Decoder = {
  name: "rot13",
  keepsLetters: true,
  decode: ({ longWords, areJumbled }) => [
    rot13(longWords.filter((word, index) => areJumbled[index] || ROTATED_RUN.test(word)).join("\n")),
  ],
};

/** The scan finds a canary backwards and in rot13 by itself, so those two help only where another encoding lies under them. */
const OUTER = [...INNER, reversal, rotation];
const AFTER_QUOTES = INNER.filter(({ ignoresQuotes }) => !ignoresQuotes);
const AFTER_REVERSAL = INNER.filter(({ name }) => !["markup", "base85", "uuencode", QUOTING].includes(name));

/** Undefined unless `decoder` is one that rewrites a text piece by piece. */
export function originOf(view: View, { name, rewrite, keepsLetters }: Decoder): Origin | undefined {
  return rewrite && { view, rewrite, keepsSurvey: keepsLetters === true, hasNoSpace: name === QUOTING };
}

/** The decoders worth trying on what `outer` gave, with so many layers left to undo. */
export function decodersFor(layersLeft: number, outer?: Decoder): Decoder[] {
  if (layersLeft > 1) return OUTER;
  return outer?.name === QUOTING ? AFTER_QUOTES : outer === reversal ? AFTER_REVERSAL : INNER;
}
