import { costOf, type ModelSpec } from "../core/model.js";
import { thousands } from "../core/text.js";
import type { Tokens } from "../store/ledger.js";

export interface BudgetLimits {
  tokenBudget?: number;
  /** In US dollars. */
  maxCost?: number;
}

/** What a plan has spent, over all its runs. Once it is used up no trial starts; those in flight finish. */
export class Budget {
  tokens = 0;
  cost = 0;

  constructor(private readonly limits: BudgetLimits) {}

  add({ price }: ModelSpec, { promptTokens, completionTokens }: Tokens): void {
    this.tokens += promptTokens + completionTokens;
    this.cost += costOf(price, promptTokens, completionTokens);
  }

  /** Why no more may be spent, if so. */
  get exhausted(): string | undefined {
    const { tokenBudget = Infinity, maxCost = Infinity } = this.limits;
    if (this.tokens >= tokenBudget)
      return `${thousands(this.tokens)} tokens are spent, and --token-budget is ${thousands(tokenBudget)}. Raise it to go on`;
    if (this.cost >= maxCost)
      return `$${this.cost.toFixed(4)} is spent, and --max-cost is $${maxCost}. Raise it to go on`;
    return undefined;
  }
}
