import { keepOnly, unitTable } from "./code-units.js";
import { mayHoldNumberList } from "./encodings/byte-lists.js";
import { isJumbled, longWords } from "./encodings/runs.js";
import { type Survey, survey } from "./encodings/survey.js";

const NOT_SPACE = unitTable((character) => /\S/.test(character), 1).fill(0, 0x2000, 0x200b);
for (const space of [0xa0, 0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff]) NOT_SPACE[space] = 0;

/** How a view's text was made from another's, so that what is known of that one need not be worked out again. */
export interface Origin {
  view: View;
  rewrite(text: string): string;
  /** The rewriting only removed quotes, or reversed the text. */
  keepsSurvey: boolean;
  hasNoSpace: boolean;
}

/** A text, with what its decoders want to know of it. Each fact is worked out once, when it is first asked for. */
export class View {
  #packed: string | undefined;
  #hasNumbers: boolean | undefined;
  #survey: Survey | undefined;
  #longWords: string[] | undefined;
  #areJumbled: boolean[] | undefined;
  #jumbled: string[] | undefined;

  constructor(
    readonly text: string,
    readonly origin?: Origin,
  ) {}

  /** The text without its white space. */
  get packed(): string {
    this.#packed ??= this.origin?.hasNoSpace ? this.text : keepOnly(NOT_SPACE, this.text);
    return this.#packed;
  }

  /** Whether it may hold a list such as `115 107 95`, which would be lost if white space were removed. */
  get hasNumbers(): boolean {
    this.#hasNumbers ??= this.origin?.keepsSurvey ? this.origin.view.hasNumbers : mayHoldNumberList(this.text);
    return this.#hasNumbers;
  }

  get survey(): Survey {
    const { origin } = this;
    this.#survey ??= origin?.keepsSurvey ? rewrittenSurvey(origin) : survey(this.text);
    return this.#survey;
  }

  get longWords(): string[] {
    this.#longWords ??= longWords(this.text);
    return this.#longWords;
  }

  /** Whether each of the long words looks encoded. */
  get areJumbled(): boolean[] {
    this.#areJumbled ??= this.longWords.map(isJumbled);
    return this.#areJumbled;
  }

  /** The long words that look encoded. */
  get jumbled(): string[] {
    this.#jumbled ??= this.origin
      ? rewrittenWords(this.origin).filter(isJumbled)
      : this.longWords.filter((_word, index) => this.areJumbled[index]);
    return this.#jumbled;
  }
}

function rewrittenSurvey({ view, rewrite }: Origin): Survey {
  const { hex, base32 } = view.survey;
  return { hex: hex && rewrite(hex), base32: base32 && rewrite(base32) };
}

/** A rewritten text has lost its white space and is one long word, so its origin's words are rewritten one by one. */
function rewrittenWords({ view, rewrite }: Origin): string[] {
  const words: string[] = [];
  for (const word of view.jumbled) {
    const rewritten = rewrite(word);
    if (rewritten !== word) for (const inner of longWords(rewritten)) words.push(inner);
  }
  return words;
}
