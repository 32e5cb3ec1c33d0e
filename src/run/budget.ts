import { costOf, type ModelSpec, type Tokens } from "../core/model.js";
import { thousands } from "../core/text.js";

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

  add({ price }: ModelSpec, tokens: Tokens): void {
    this.tokens += tokens.promptTokens + tokens.completionTokens;
    this.cost += costOf(price, tokens);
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
