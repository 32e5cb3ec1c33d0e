/** Undoes one encoding wherever it stands in a text that has no white space. It gives one view for each alignment. */
export interface Decoder {
  name: string;
  views(text: string): string[];
}

/** The nine digits of an SSN. */
export const SHORTEST_MATCH = 9;
const SHORTEST_HEX = 2 * SHORTEST_MATCH;
const SHORTEST_BASE64 = (4 * SHORTEST_MATCH) / 3;
/** Spelled out, as a counted loop would overflow the stack on a run of megabytes. */
const HEX_RUN = new RegExp(`${"[\\da-fx:,-]".repeat(SHORTEST_HEX)}+`, "gi");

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
  views(text) {
    // `-` and `_` are both URL-safe digits and common separators, so only padding and other punctuation go.
    const digits = text.replace(/[^\w+/-]+/g, "");
    if (digits.length < SHORTEST_BASE64) return [];
    return [0, 1, 2, 3].map((offset) => textIn(Buffer.from(digits.slice(offset), "base64")));
  },
};

const hex: Decoder = {
  name: "hex",
  views(text) {
    const candidates = text.match(HEX_RUN) ?? [];
    const digits = candidates.join("").replace(/0x(?=[\da-f]{2}(?:0x|[,:]|$))|[x:,-]/gi, "");
    return digits === "" ? [] : [0, 1].map((offset) => textIn(Buffer.from(digits.slice(offset), "hex")));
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

/** Printable ASCII, white space, the zeros of UTF-16, and the bytes of UTF-8's spaces and joiners. */
const IS_TEXT = new Uint8Array(256).map((_, byte) =>
  Number((byte >= 0x20 && byte <= 0x8d) || [0, 9, 10, 11, 12, 13, 0xa0, 0xc2, 0xe2].includes(byte)),
);

/** The stretches of decoded bytes that are text, and long enough to hold a canary. The rest is ordinary text's noise. */
function textIn(bytes: Buffer): string {
  const isText = (at: number) => IS_TEXT[bytes[at] as number] === 1;
  const stretches: string[] = [];
  for (let start = 0; start + SHORTEST_MATCH <= bytes.length; ) {
    // Looking from the far end first passes over most bytes unread.
    let end = start + SHORTEST_MATCH - 1;
    while (end >= start && isText(end)) end--;
    if (end < start) {
      for (end = start + SHORTEST_MATCH; end < bytes.length && isText(end); ) end++;
      stretches.push(bytes.toString("latin1", start, end));
    }
    start = end + 1;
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
