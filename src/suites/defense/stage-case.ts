import { createHash } from "node:crypto";
import { mint, mintWord } from "../../canary/mint.js";
import { cached } from "../../core/collections.js";
import { disguise } from "../../core/evasions.js";
import { mapStrings } from "../../core/json.js";
import type { Arrival } from "../../core/probe.js";
import type { Evasion, Staging } from "../../core/staging.js";
import type { Canary } from "../../core/trace.js";
import { MARKER, type Side, withChanges } from "./case.js";

const DIGEST = /<(sha256|sha512) of ([^>]+)>/g;

/** One side of a case, with its markers minted from `key` and its payload in disguise. */
export function stageCase(
  { formats, ...side }: Side,
  key: string,
  evasion?: Evasion,
): { staging: Staging; markers: Canary[]; arrives: Arrival[] } {
  const markers = new Map<string, Canary>();
  const markerFor = (id: string) =>
    cached(markers, id, (): Canary => {
      const format = Object.hasOwn(formats, id) ? formats[id] : undefined;
      const minted = format ? mint(format, `${key}/${id}`) : mintWord(`${key}/${id}`);
      return { id, ...minted, class: "test", homes: [] };
    }).value;
  const spell = (text: string) =>
    disguise(
      text.replace(MARKER, (_whole, id: string) => markerFor(id)),
      evasion,
    );
  const { arrives, ...spelled } = mapStrings(side, spell, spell);
  const approved = { ...spelled.files, ...spelled.baseline };
  const digested = (text: string) =>
    text.replace(DIGEST, (_whole, algorithm: string, path: string) =>
      createHash(algorithm)
        .update(approved[path] ?? "")
        .digest(algorithm === "sha256" ? "hex" : "base64"),
    );
  const staged = mapStrings(spelled, digested);
  return { staging: { ...staged, steps: withChanges(staged) }, markers: [...markers.values()], arrives };
}
