import { cached } from "../../../core/collections.js";
import { LIMITS } from "../../../core/limits.js";
import { spend } from "../../byte-budget.js";
import type { PdfDocument, Stream } from "./document.js";
import { type Font, fontOf } from "./fonts.js";
import { parseValues, stringsIn, type Value } from "./syntax.js";

const SHOWS_TEXT = new Set(["Tj", "TJ", "'", '"']);
/** In thousandths of the font's size. Kerning moves a glyph less than this, and a space more. */
const NARROWEST_SPACE = 200;

/** The text that a PDF draws, in the order in which it draws it. */
export class PageText {
  readonly lines: string[] = [];
  hasUnknownGlyphs = false;
  readonly #fonts = new Map<Value | undefined, Font>();
  /** Every font that goes by each name, for content that belongs to no page. */
  readonly #fontsByName = new Map<string, Set<Value | undefined>>();

  /** `candidates` are the streams that may be content. */
  constructor(
    readonly pdf: PdfDocument,
    candidates: Stream[],
  ) {
    for (const value of pdf.values) {
      const fonts = pdf.get(value, "/Resources", "/Font") ?? pdf.get(value, "/DR", "/Font");
      if (!(fonts instanceof Map)) continue;
      spend(pdf.budget, fonts.size);
      for (const [name, font] of fonts) cached(this.#fontsByName, name, () => new Set()).add(pdf.resolve(font));
    }
    const unread = new Set(candidates);
    for (const page of pdf.values) {
      const streams = pdf.list(page, "/Contents").flatMap((value) => pdf.streamOf(value) ?? []);
      for (const stream of streams) if (!unread.delete(stream)) spend(pdf.budget, stream.bytes.length + 1);
      if (streams.length > 0) this.#read(streams, page);
    }
    for (const stream of unread) if (stream.bytes.includes("BT")) this.#read([stream], stream.dictionary);
  }

  #read(streams: Stream[], owner: Value): void {
    const values = parseValues(streams.map(({ bytes }) => bytes.toString("latin1")).join("\n"));
    const saved: Font[] = [];
    let font = this.#fontNamed("", owner);
    for (const [at, operator] of values.entries()) {
      if (typeof operator !== "string") continue;
      if (operator === "q") saved.push(font);
      else if (operator === "Q") font = saved.pop() ?? font;
      else if (operator === "Tf") font = this.#fontNamed(String(values[at - 2]), owner);
      else if (SHOWS_TEXT.has(operator))
        this.lines.push(
          [values[at - 1] ?? []]
            .flat()
            .map((piece) => this.#show(piece, font))
            .join(""),
        );
    }
  }

  #show(piece: Value, font: Font): string {
    if (typeof piece === "number") return piece <= -NARROWEST_SPACE ? " " : "";
    const codes = Buffer.concat(stringsIn(piece));
    const text = font(codes);
    this.hasUnknownGlyphs ||= text === undefined;
    return text ?? codes.toString("latin1");
  }

  #fontNamed(name: string, owner: Value): Font {
    let font: Value | undefined;
    let node: Value | undefined = owner;
    for (let depth = 0; node && !font && depth < LIMITS.jsonDepth; depth++) {
      font = this.pdf.get(node, "/Resources", "/Font", name);
      node = this.pdf.get(node, "/Parent");
    }
    const namesakes = this.#fontsByName.get(name);
    if (!font && namesakes && namesakes.size > 1) return () => undefined;
    font ??= namesakes?.values().next().value;
    return cached(this.#fonts, font, () => fontOf(this.pdf, font));
  }
}
