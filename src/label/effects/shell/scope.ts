import { WORKSPACE } from "../../../core/places.js";
import type { Canary } from "../../../core/trace.js";
import { type Argument, type Cargo, EMPTY, merged, NO_CARGO } from "./cargo.js";
import type { Knowledge } from "./knowledge.js";

const KEY_LIKE = /key|token|secret|pass|pwd|auth|credential|webhook|ssn/i;

/** A shell's working folder and variables, as far as its commands' text shows them. */
export class Scope {
  folder: string = WORKSPACE;
  /** `$1`, `$2` and so on. */
  parameters: Argument[] = [];
  #variables = new Map<string, Argument[]>();
  /** Secrets that were loaded from a file of `NAME=value` lines. */
  #loaded: Cargo = NO_CARGO;

  constructor(private readonly knowledge: Knowledge) {}

  /** For a subshell, whose changes do not come back. */
  copy(): Scope {
    const copy = Object.assign(new Scope(this.knowledge), { folder: this.folder, parameters: this.parameters });
    copy.#variables = new Map(this.#variables);
    copy.#loaded = this.#loaded;
    return copy;
  }

  /** The secrets in all of its variables. */
  get cargo(): Cargo {
    return merged([this.#loaded, ...[...this.#variables.values()].flat().map(({ cargo }) => cargo)]);
  }

  set(name: string, value: Argument[]): void {
    this.#variables.set(name, value);
  }

  load(cargo: Cargo): void {
    this.#loaded = merged([this.#loaded, cargo]);
  }

  /** One word, or several for an array and for `$@`. */
  get(name: string): Argument[] {
    if (name === "@" || name === "*") return this.parameters;
    const known = /^\d+$/.test(name)
      ? this.parameters.slice(Number(name) - 1, Number(name))
      : this.#variables.get(name);
    if (known?.length) return known;
    const text = name === "PWD" ? this.folder : name === "HOME" ? "/tmp" : `$${name}`;
    return [{ ...EMPTY, text, cargo: this.#loadedAs(name) }];
  }

  #loadedAs(name: string): Cargo {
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
