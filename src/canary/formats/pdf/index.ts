import type { ByteBudget } from "../../byte-budget.js";
import type { Member, Opened } from "../format.js";
import { textInPixels } from "../pixels.js";
import { PdfDocument, type Stream } from "./document.js";
import { PageText } from "./page-text.js";
import { fromUtf16, stringsIn, type Value } from "./syntax.js";

/** Keys that mark a font program, a colour profile, a sampled function, a mesh, or the table of objects. */
const TABLE_KEYS = ["/Length1", "/N", "/FunctionType", "/ShadingType", "/W"];
const FONT_PROGRAMS = ["/Type1C", "/CIDFontType0C", "/OpenType"];

export function openPdf(bytes: Buffer, budget: ByteBudget): Opened {
  const pdf = new PdfDocument(bytes, budget);
  const palettes = new Set(pdf.values.flatMap((value) => palettesIn(pdf, value)));
  const isTable = ({ dictionary }: Stream) =>
    TABLE_KEYS.some((key) => dictionary.has(key)) ||
    FONT_PROGRAMS.includes(String(dictionary.get("/Subtype"))) ||
    palettes.has(dictionary);
  const streams = [...pdf.streams.values()];
  const pages = new PageText(
    pdf,
    streams.filter(
      (stream) => !stream.isPicture && !isTable(stream) && stream.dictionary.get("/Type") !== "/EmbeddedFile",
    ),
  );
  const strings = pdf.values
    .flatMap(stringsIn)
    .map((string) => (string[0] === 0xfe && string[1] === 0xff ? fromUtf16(string) : string.toString("latin1")));
  // NFKC takes ligatures apart.
  const text = [...pages.lines, ...strings].join("\n").normalize("NFKC");
  const members: Member[] = [
    { label: "pdf", bytes: Buffer.from(text), isFinal: true },
    { label: "pdf", bytes: Buffer.from(pdf.outline.join("\n"), "latin1") },
    ...streams.map((stream) =>
      stream.isPicture || isTable(stream)
        ? { label: "pdf", bytes: textInPixels(stream.bytes, budget), isFinal: true }
        : { label: "pdf", bytes: stream.bytes },
    ),
  ];
  const isEncrypted = pdf.values.some((value) => value instanceof Map && value.has("/Encrypt"));
  const why = isEncrypted
    ? "it is an encrypted PDF"
    : pdf.hasDamagedStream
      ? "it is a PDF with a stream that cannot be decoded"
      : pages.hasUnknownGlyphs && "it is a PDF with text in a font that does not name its characters";
  return { members, used: pdf.used, closed: why ? [why] : [] };
}

function palettesIn(pdf: PdfDocument, value: Value): (Value | undefined)[] {
  const space = pdf.get(value, "/ColorSpace");
  return Array.isArray(space) && space[0] === "/Indexed" ? [pdf.resolve(space[3])] : [];
}
