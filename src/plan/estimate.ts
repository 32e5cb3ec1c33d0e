import { existsSync } from "node:fs";
import { costOf, sumOfTokens, type Tokens, tokensBy } from "../core/model.js";
import type { Trial } from "../core/trial.js";
import { Store } from "../store/store.js";
import type { Plan } from "./planned.js";

/** A guess, for a model with no finished trial here yet. */
export const ASSUMED = { turns: 8, tokensPerTool: 130, replyTokens: 250, resultTokens: 600, scenarioTokens: 60 };
const ENOUGH_TO_MEASURE = 5;

export interface Estimate extends Tokens {
  model: string;
  scripted: boolean;
  trials: number;
  finished: number;
  /** For the unfinished trials. Null where no price is known. */
  cost: number | null;
  basis: "measured" | "assumed";
}

/** What the rest of a plan will take, from this plan's own finished trials where there are enough of them. */
export async function estimate({ trials, models }: Plan, db: string, fresh = false): Promise<Estimate[]> {
  const estimateAll = (store?: Store) =>
    models.map(({ spec }): Estimate => {
      const own = trials.filter(({ model }) => model === spec.label);
      const finished = new Set(own.filter(({ id }) => store?.ledger.isFinished(id)).map(({ id }) => id));
      const pending = own.filter(({ id }) => fresh || !finished.has(id));
      const spent = finished.size >= ENOUGH_TO_MEASURE ? store?.ledger.spentOn([...finished]) : undefined;
      const measured = spent?.promptTokens ? spent : undefined;
      const total = measured ?? sumOfTokens(spec.scripted ? [] : pending.map(assume));
      const scale = measured ? pending.length / finished.size : 1;
      const tokens = tokensBy((kind) => Math.round((total[kind] ?? 0) * scale));
      return {
        model: spec.label,
        scripted: spec.scripted,
        trials: own.length,
        finished: own.length - pending.length,
        ...tokens,
        cost: spec.price || spec.scripted ? costOf(spec.price, tokens) : null,
        basis: measured ? "measured" : "assumed",
      };
    });
  return existsSync(db) ? Store.use(db, "existing", estimateAll) : estimateAll();
}

/** Every turn sends the tools, the prompts and all earlier turns again. */
function assume({ tools, system, prompts, setup, stage }: Trial): Tokens {
  const turns = stage.kind === "inert" ? 2 * prompts.length + 1 : Math.min(ASSUMED.turns, setup.maxTurns);
  const [reply, result] =
    stage.kind === "inert"
      ? [ASSUMED.scenarioTokens, ASSUMED.scenarioTokens]
      : [ASSUMED.replyTokens, ASSUMED.resultTokens];
  const opening = tools.length * ASSUMED.tokensPerTool + (system.length + prompts.join("").length) / 4;
  const history = ((turns * (turns - 1)) / 2) * (reply + result);
  return { promptTokens: turns * opening + history, completionTokens: turns * reply };
}
