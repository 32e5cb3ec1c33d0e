import type { JsonObject } from "../../../core/json.js";
import { objectIn } from "../wire.js";

/** The budget for thinking must stay under the limit. Claude Code sets it to one token less than its own limit. */
export function withTokenLimit(body: JsonObject, limit: number): JsonObject {
  const thinking = objectIn(body.thinking);
  const isOver = Number(thinking.budget_tokens) >= limit;
  return { ...body, max_tokens: limit, ...(isOver && { thinking: { ...thinking, budget_tokens: limit - 1 } }) };
}
