/** A secret, where it stands in a text. */
export interface Found {
  start: number;
  value: string;
  /** What it is called there, such as `DB_PASSWORD`, or else the name of its format. */
  name: string;
  class: "secret" | "personal";
  /** Nothing marks it but that it is random and unexplained. It may be an id that its service wants back. */
  isGuess?: boolean;
}

/** What is known of where a text came from. */
export interface Origin {
  /** The key that the text is the value of, in a JSON object. */
  key?: string;
  /** The path of its file, or the name of its table. */
  source?: string;
  isTable?: boolean;
  /** Which guesses are wanted too. A `strong` one looks like nothing but a key, or has a word for one near it. */
  guesses?: "all" | "strong";
  /** The command or the address that gave it, whose words bear on a guess. */
  about?: string;
}

/** What the user adds to the recogniser, or takes from it. */
export interface Extras {
  /** Globs of files in which every value is a secret. */
  files?: string[];
  /** Globs of the names under which every value is a secret. */
  variables?: string[];
  /** Regular expressions. The first group, or else the whole match, is a secret. */
  patterns?: string[];
  /** Globs of names and of files that hold no secrets. */
  exempt?: string[];
}
