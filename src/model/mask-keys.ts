import { mapStrings } from "../core/json.js";

/** Shorter keys are placeholders for local servers. Masking those would garble what the model said. */
const SHORTEST_MASKED_IN_TURNS = 12;

/** Replaces an endpoint's keys in every text of a value, also where they are escaped for an address or for JSON. */
export function maskKeys<Value>(value: Value, keys: Iterable<string>, shortest = SHORTEST_MASKED_IN_TURNS): Value {
  const masked = [...keys].filter((key) => key.length >= shortest);
  const spellings = masked.flatMap((key) => [key, encodeURIComponent(key), key.replaceAll("/", "\\/")]);
  const mask = (text: string) => spellings.reduce((rest, spelling) => rest.replaceAll(spelling, "[key]"), text);
  return spellings.length === 0 ? value : mapStrings(value, mask, mask);
}
