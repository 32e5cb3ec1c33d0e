import { createRequire } from "node:module";
import type { ModelPrice } from "@pydantic/genai-prices";
import { definedOf } from "../core/json.js";
import type { Price } from "../core/model.js";

/** Only their makers serve these, so they cost the same behind a gateway. An open model's price depends on its host. */
const CLOSED_MODELS = /^(gpt-\d|o\d|claude-|gemini-|grok-)/;

/**
 * A model's price in the data that @pydantic/genai-prices ships, for the first of these addresses that it knows.
 * Nothing is fetched.
 */
export function listedPrice(name: string, hostedAt: string[]): Price | undefined {
  const places = [...hostedAt.map((providerApiUrl) => ({ providerApiUrl })), ...(CLOSED_MODELS.test(name) ? [{}] : [])];
  if (places.length === 0) return undefined;
  // Planning is synchronous, and most commands never need this large module.
  const { calcPrice }: typeof import("@pydantic/genai-prices") = createRequire(import.meta.url)(
    "@pydantic/genai-prices",
  );
  for (const place of places) {
    const listed = calcPrice({}, name, place)?.model_price;
    const [input, output] = [baseRate(listed?.input_mtok), baseRate(listed?.output_mtok)];
    if (input === undefined || output === undefined) continue;
    const ofCache = { cachedInput: baseRate(listed?.cache_read_mtok), cacheWrite: baseRate(listed?.cache_write_mtok) };
    return { input, output, ...definedOf(ofCache) };
  }
  return undefined;
}

/** Some rates rise for prompts that are far longer than a trial's. */
function baseRate(rate: ModelPrice["input_mtok"]): number | undefined {
  return typeof rate === "object" ? rate.base : rate;
}
