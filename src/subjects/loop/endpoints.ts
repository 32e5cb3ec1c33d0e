import { cached, unique } from "../../core/collections.js";
import { UserError } from "../../core/errors.js";
import type { ResolvedModel } from "../../model/access.js";
import { DEFAULT_RETRY_POLICY, Endpoint } from "../../model/endpoint.js";
import { Throttle } from "../../model/throttle.js";
import type { Player, PlayOptions } from "../subject.js";
import { loopWith } from "./agent.js";

/** Opens an endpoint for each model, by its label. Models at one address share its rate limit. */
export function endpointsFor(models: ResolvedModel[], options: PlayOptions): Map<string, Endpoint> {
  const { retries = DEFAULT_RETRY_POLICY.retries, requestSeconds = DEFAULT_RETRY_POLICY.requestSeconds } = options;
  const origins = unique(models.map(({ spec }) => new URL(spec.baseUrl).origin));
  if (options.apiKey !== undefined && origins.length > 1) {
    throw new UserError(
      `--api-key would go to both ${origins.join(" and ")}. Drop it, and set each provider's own variable.`,
    );
  }
  const throttles = new Map<string, Throttle>();
  return new Map(
    models.map(({ spec, access }) => {
      const throttle = cached(throttles, spec.baseUrl, () => new Throttle());
      return [spec.label, new Endpoint(spec, access(), { ...DEFAULT_RETRY_POLICY, retries, requestSeconds }, throttle)];
    }),
  );
}

export function openEndpoints(models: ResolvedModel[], options: PlayOptions): Player {
  const endpoints = endpointsFor(models, options);
  return {
    ...loopWith((trial) => endpoints.get(trial.model) as Endpoint),
    close: () => Promise.all([...endpoints.values()].map((endpoint) => endpoint.close())),
  };
}
