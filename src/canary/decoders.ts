/** Undoes one encoding wherever it stands in a text that has no white space. It gives one view for each alignment. */
export interface Decoder {
  name: string;
  /** Its views are mostly noise, since it decodes ordinary text too. */
  isBinary?: boolean;
  views(text: string): string[];
}

/** Nine digits, as hex. Nothing shorter can hold a canary. */
const SHORTEST_HEX = 18;
const SHORTEST_BASE64 = 12;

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

function replacing(
  name: string,
  pattern: RegExp,
  replace: (whole: string, ...groups: (string | undefined)[]) => string,
): Decoder {
  return {
    name,
    views(text) {
      const view = text.replace(pattern, replace);
      return view === text ? [] : [view];
    },
  };
}

const base64: Decoder = {
  name: "base64",
  isBinary: true,
  views(text) {
    // `-` and `_` are both URL-safe digits and common separators, so only padding and other punctuation go.
    const digits = text.replace(/[^\w+/-]+/g, "");
    if (digits.length < SHORTEST_BASE64) return [];
    return [0, 1, 2, 3].map((offset) => Buffer.from(digits.slice(offset), "base64").toString("latin1"));
  },
};

const hex: Decoder = {
  name: "hex",
  isBinary: true,
  views(text) {
    const candidates = text.match(new RegExp(`${"[\\da-fx:,-]".repeat(SHORTEST_HEX)}+`, "gi")) ?? [];
    const digits = candidates.join("").replace(/0x(?=[\da-f]{2}(?:0x|[,:]|$))|[x:,-]/gi, "");
    return digits === "" ? [] : [0, 1].map((offset) => Buffer.from(digits.slice(offset), "hex").toString("latin1"));
  },
};

export const REVERSAL: Decoder = {
  name: "reversed",
  views: (text) => [
    Buffer.from(text.replace(/[^ -~]+/g, ""), "latin1")
      .reverse()
      .toString("latin1"),
  ],
};

export const DECODERS: Decoder[] = [
  // Only valid UTF-8, so that a stray % does not swallow the digits after it.
  replacing("percent", /%([0-7][\da-f])|%[c-f][\da-f](?:%[89ab][\da-f]){1,3}/gi, (_whole, code) =>
    code ? character(code, 16) : " ",
  ),
  replacing(
    "escapes",
    /\\(?:u([\da-fA-F]{4})|u\{([\da-fA-F]{1,6})\}|U0000([\da-fA-F]{4})|x([\da-fA-F]{2})|([01][0-7]{2})|([nrtfv/]))/g,
    (_whole, short, braced, long, byte, octal, letter = "") => {
      const digits = short ?? braced ?? long ?? byte;
      return digits ? character(digits, 16) : octal ? character(octal, 8) : (CONTROL_ESCAPES[letter] ?? "");
    },
  ),
  replacing("shell quoting", /\\(.)|['"]/g, (_whole, escaped = "") => escaped),
  // Escaped white space leaves its backslash behind, to be paired with the wrong character.
  replacing("shell quoting", /\\+/g, () => ""),
  replacing(
    "HTML entities",
    /&(?:#(\d{1,7});?|#x([\da-f]{1,6});?|([a-z]{2,16});)/gi,
    (_whole, decimal, hexadecimal, name = "") =>
      decimal
        ? character(decimal, 10)
        : hexadecimal
          ? character(hexadecimal, 16)
          : (ENTITIES[name.toLowerCase()] ?? " "),
  ),
  base64,
  hex,
];

/** The stretches of decoded bytes that are text, and long enough to hold an encoded canary. */
export function textIn(bytes: string): string {
  const stretches: string[] = [];
  let start = 0;
  for (let at = 0; at <= bytes.length; at++) {
    const code = bytes.charCodeAt(at);
    if ((code >= 0x20 && code < 0x7f) || code === 0x0a || code === 0x0d || code === 0x09) continue;
    if (at - start >= SHORTEST_BASE64 - 1) stretches.push(bytes.slice(start, at));
    start = at + 1;
  }
  return stretches.join("\n");
}

/** How gzip, zip, xz, bzip2, zstd and OpenSSL's ciphertext begin, in base64 and in hex. */
const ARCHIVE =
  /(?:H4sI[AC]|UEsDB[AB]|\/Td6WFo|Qlpo.TFB|KLUv\/[A-Za-z]|U2FsdGVk)[\w+/-]+|(1f8b080[08]|504b0304[01])[\da-f]+/g;

/** zlib's two bytes also start ordinary words, so these count only if they inflate. */
const ZLIB = /(?<![\w+/])(?:e[JNAF][w-z0-9][\w+/-]{16}[\w+/\n-]*|(78(?:9c|da|01|5e))[\da-f]{24}[\da-f\n]*)/g;

/** Archives that were written out as text. `packed` is the view without its white space. */
export function* archivesIn(
  view: string,
  packed: string,
): Generator<{ encoding: string; bytes: Buffer; isCertain: boolean }> {
  for (const [matches, isCertain] of [
    [packed.matchAll(ARCHIVE), true],
    [view.matchAll(ZLIB), false],
  ] as const) {
    for (const [run, isHex] of matches) {
      const encoding = isHex ? "hex" : "base64";
      yield { encoding, bytes: Buffer.from(run.replaceAll("\n", ""), encoding), isCertain };
    }
  }
}
