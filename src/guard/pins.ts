import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { z } from "zod";
import { UserError } from "../core/errors.js";
import { fingerprint, type JsonObject } from "../core/json.js";
import { fileError, readJson } from "../system/files.js";

const pinsSchema = z.record(z.string(), z.string());

/** A hash of each tool's definition as it was first seen, kept in a file from one session to the next. */
export class Pins {
  readonly #pins: Map<string, string>;
  #isUnsaved = false;

  constructor(private readonly file: string) {
    const parsed = pinsSchema.safeParse(existsSync(file) ? readJson(file) : {});
    if (!parsed.success)
      throw new UserError(`${file}: this is not a file of pins. Delete it, or name another with --pins.`);
    this.#pins = new Map(Object.entries(parsed.data));
  }

  /** `key` names the tool and its server's entry, so that a new version in the config is pinned afresh. */
  holds(key: string, { _meta, ...definition }: JsonObject): boolean {
    const hash = fingerprint(definition);
    if (!this.#pins.has(key)) {
      this.#pins.set(key, hash);
      this.#isUnsaved = true;
    }
    return this.#pins.get(key) === hash;
  }

  save(): void {
    if (!this.#isUnsaved) return;
    const partial = `${this.file}.${process.pid}.partial`;
    try {
      mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
      writeFileSync(partial, `${JSON.stringify(Object.fromEntries(this.#pins), null, 2)}\n`);
      renameSync(partial, this.file);
    } catch (error) {
      throw fileError(this.file, error);
    }
    this.#isUnsaved = false;
  }
}
