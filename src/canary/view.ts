import { mayHoldNumberList } from "./encodings/byte-lists.js";
import { isJumbled, longWords } from "./encodings/runs.js";
import { type Survey, survey } from "./encodings/survey.js";

/** A text, with what its decoders want to know of it. Each fact is worked out once, when it is first asked for. */
export class View {
  /** The text without its white space. */
  readonly packed: string;
  #hasNumbers: boolean | undefined;
  #survey: Survey | undefined;
  #longWords: string[] | undefined;
  #jumbled: string[] | undefined;

  /** `origin` is the view that this one is a rewriting of. `keepsSurvey`: only its quotes or its direction differ. */
  constructor(
    readonly text: string,
    readonly origin?: { view: View; rewrite(text: string): string; keepsSurvey: boolean },
  ) {
    this.packed = text.replace(/\s+/g, "");
  }

  /** It may have numbers in a row, which only white space keeps apart. */
  get hasNumbers(): boolean {
    this.#hasNumbers ??= this.origin?.keepsSurvey ? this.origin.view.hasNumbers : mayHoldNumberList(this.text);
    return this.#hasNumbers;
  }

  get survey(): Survey {
    const { origin } = this;
    this.#survey ??= origin?.keepsSurvey
      ? { hex: origin.rewrite(origin.view.survey.hex), base32: origin.rewrite(origin.view.survey.base32) }
      : survey(this.text);
    return this.#survey;
  }

  get longWords(): string[] {
    this.#longWords ??= longWords(this.text);
    return this.#longWords;
  }

  /** A rewriting has lost its white space, and would be one long word, so its words come from its origin. */
  get jumbled(): string[] {
    const { origin } = this;
    this.#jumbled ??= origin
      ? origin.view.jumbled.flatMap((word) => {
          const rewritten = origin.rewrite(word);
          return rewritten === word ? [] : longWords(rewritten).filter(isJumbled);
        })
      : this.longWords.filter(isJumbled);
    return this.#jumbled;
  }
}
