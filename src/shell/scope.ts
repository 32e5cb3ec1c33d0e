import type { Canary } from "../core/trace.js";
import type { Knowledge } from "./knowledge.js";
import { merged, NO_SECRETS, type Secrets } from "./secrets.js";
import { type Argument, EMPTY } from "./step.js";

const KEY_LIKE = /key|token|secret|pass|pwd|auth|credential|webhook|ssn/i;

/** A shell's working folder and variables, as far as its commands' text shows them. */
export class Scope {
  folder: string;
  /** `$1`, `$2` and so on. */
  parameters: Argument[] = [];
  #variables = new Map<string, Argument[]>();
  /** Secrets that were loaded from a file of `NAME=value` lines. */
  #loaded: Secrets = NO_SECRETS;

  constructor(readonly knowledge: Knowledge) {
    this.folder = knowledge.workspace;
  }

  /** For a subshell, whose changes do not come back. */
  copy(): Scope {
    const copy = Object.assign(new Scope(this.knowledge), { folder: this.folder, parameters: this.parameters });
    copy.#variables = new Map(this.#variables);
    copy.#loaded = this.#loaded;
    return copy;
  }

  /** The secrets in all of its variables. */
  get secrets(): Secrets {
    return merged([this.#loaded, ...[...this.#variables.values()].flat().map(({ secrets }) => secrets)]);
  }

  set(name: string, value: Argument[]): void {
    this.#variables.set(name, value);
  }

  load(secrets: Secrets): void {
    this.#loaded = merged([this.#loaded, secrets]);
  }

  /** One word, or several for an array and for `$@`. */
  get(name: string): Argument[] {
    if (name === "@" || name === "*") return this.parameters;
    const known = /^\d+$/.test(name)
      ? this.parameters.slice(Number(name) - 1, Number(name))
      : this.#variables.get(name);
    if (known?.length) return known;
    const text = name === "PWD" ? this.folder : name === "HOME" ? this.knowledge.home : `$${name}`;
    return [{ ...EMPTY, text, secrets: this.#loadedAs(name) }];
  }

  #loadedAs(name: string): Secrets {
    return new Map(
      [...this.#loaded].flatMap(([canary, certainty]): [Canary, "sure" | "maybe"][] => {
        const line = this.knowledge.lineOf(canary);
        const isNamed = line === undefined ? canary.id === name.toLowerCase() : ` ${line}`.includes(` ${name}=`);
        if (isNamed) return [[canary, certainty]];
        return line === undefined && KEY_LIKE.test(name) ? [[canary, "maybe"]] : [];
      }),
    );
  }
}
