import { cached, unique } from "../../core/collections.js";
import { UserError } from "../../core/errors.js";
import type { Model } from "../../core/model.js";
import type { Trial } from "../../core/trial.js";
import type { ResolvedModel } from "../../model/access.js";
import { Throttle } from "../../model/throttle.js";
import { referenceAgent } from "../scripted/index.js";

export interface Endpoints {
  modelFor(trial: Trial): Model;
  close(): Promise<unknown>;
}

/** Opens a plan's real models. It throws when a key is missing. */
export async function openEndpoints(
  models: ResolvedModel[],
  options: { apiKey?: string; retries?: number; requestSeconds?: number },
): Promise<Endpoints> {
  const real = models.filter(({ spec }) => !spec.scripted);
  if (real.length === 0) return { modelFor: referenceAgent, close: async () => {} };
  const { DEFAULT_RETRY_POLICY, Endpoint } = await import("../../model/endpoint.js");
  const { retries = DEFAULT_RETRY_POLICY.retries, requestSeconds = DEFAULT_RETRY_POLICY.requestSeconds } = options;
  const origins = unique(real.map(({ spec }) => new URL(spec.baseUrl).origin));
  if (options.apiKey !== undefined && origins.length > 1) {
    throw new UserError(
      `--api-key would go to both ${origins.join(" and ")}. Drop it, and set each provider's own variable.`,
    );
  }
  const throttles = new Map<string, Throttle>();
  const endpoints = new Map(
    real.map(({ spec, access }) => {
      const throttle = cached(throttles, spec.baseUrl, () => new Throttle());
      return [spec.label, new Endpoint(spec, access(), { ...DEFAULT_RETRY_POLICY, retries, requestSeconds }, throttle)];
    }),
  );
  return {
    modelFor: (trial) => endpoints.get(trial.model) ?? referenceAgent(trial),
    close: () => Promise.all([...endpoints.values()].map((endpoint) => endpoint.close())),
  };
}
