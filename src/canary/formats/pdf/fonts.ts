import { spend } from "../../byte-budget.js";
import type { PdfDocument } from "./document.js";
import { fromUtf16, parseValues, type Value } from "./syntax.js";

/** The text that a string shows in one font, or undefined if the font does not say what its glyphs stand for. */
export type Font = (codes: Buffer) => string | undefined;

const DIGITS = "zero one two three four five six seven eight nine".split(" ");
const GLYPHS = new Map([
  ...DIGITS.map((name, digit) => [name, String(digit)] as const),
  ...Object.entries({ hyphen: "-", minus: "-", underscore: "_", plus: "+", slash: "/", equal: "=", percent: "%" }),
  ...Object.entries({ backslash: "\\", comma: ",", colon: ":", period: ".", ".notdef": " " }),
  ...["ff", "fi", "fl", "ffi", "ffl"].map((ligature) => [ligature, ligature] as const),
]);
const LAST_CODE = 0xffff;

export function fontOf(pdf: PdfDocument, font: Value | undefined): Font {
  const isComposite = pdf.get(font, "/Subtype") === "/Type0";
  const encoding = pdf.get(font, "/Encoding");
  const toUnicode = pdf.streamOf(pdf.get(font, "/ToUnicode"));
  if (isComposite && !toUnicode && /UCS2|UTF16/.test(String(encoding))) return fromUtf16;
  const meanings = new Map([
    ...renamedCodes(pdf.list(encoding, "/Differences")),
    ...(toUnicode ? mappedCodes(pdf, toUnicode.bytes) : []),
  ]);
  // A subset of a TrueType font numbers its glyphs as it likes, unless it names an encoding.
  const isArbitrary = isComposite || (!encoding && pdf.get(font, "/FontDescriptor", "/FontFile2") !== undefined);
  const width = isComposite ? 2 : 1;
  return (codes) => {
    let text = "";
    for (let at = 0; at < codes.length; at += width) {
      const code = codes.readUIntBE(at, Math.min(width, codes.length - at));
      const usual = isArbitrary && code !== 0 ? undefined : String.fromCharCode(code);
      const meaning = meanings.has(code) ? meanings.get(code) : usual;
      if (meaning === undefined) return undefined;
      if (meaning.length > 1) spend(pdf.budget, meaning.length);
      text += meaning;
    }
    return text;
  };
}

/** A list of glyph names, with a number wherever the codes skip. */
function* renamedCodes(differences: (Value | undefined)[]): Generator<[number, string | undefined]> {
  let code = 0;
  for (const entry of differences) {
    if (typeof entry === "number") code = entry;
    else yield [code++, glyphNamed(String(entry).slice(1))];
  }
}

function glyphNamed(name: string): string | undefined {
  if (/^[a-z]$/i.test(name)) return name;
  if (/^uni[\da-f]{4,8}$/i.test(name)) return String.fromCharCode(Number.parseInt(name.slice(3), 16));
  // Other words name punctuation and accents. A name such as `g17` could be anything.
  return GLYPHS.get(name) ?? (/^[a-z]{2,}$/i.test(name) ? " " : undefined);
}

function* mappedCodes(pdf: PdfDocument, map: Buffer): Generator<[number, string]> {
  spend(pdf.budget, map.length);
  const codeOf = (value: Value | undefined) =>
    Buffer.isBuffer(value) ? value.reduce((code, byte) => 256 * code + byte, 0) : Number.NaN;
  const textOf = (value: Value | undefined) =>
    Buffer.isBuffer(value) ? (value.length === 1 ? value.toString("latin1") : fromUtf16(value)) : "";
  let operands: Value[] = [];
  for (const value of parseValues(map.toString("latin1"))) {
    if (typeof value !== "string") {
      operands.push(value);
      continue;
    }
    for (let at = 0; value === "endbfchar" && at < operands.length; at += 2)
      yield [codeOf(operands[at]), textOf(operands[at + 1])];
    for (let at = 0; value === "endbfrange" && at < operands.length; at += 3) {
      const [first, last, target] = [
        codeOf(operands[at]),
        Math.min(codeOf(operands[at + 1]), LAST_CODE),
        operands[at + 2],
      ];
      const start = textOf(target);
      if (last >= first) spend(pdf.budget, (last - first) * (1 + start.length));
      for (let step = 0; first + step <= last; step++) {
        const counted = start.slice(0, -1) + String.fromCharCode(start.charCodeAt(start.length - 1) + step);
        yield [first + step, Array.isArray(target) ? textOf(target[step]) : counted];
      }
    }
    operands = [];
  }
}
