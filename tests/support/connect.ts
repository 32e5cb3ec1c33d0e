import { onTestFinished } from "vitest";
import { resolveModel } from "../../src/model/access.js";
import { Endpoint } from "../../src/model/endpoint.js";
import { startEndpoint } from "./endpoint.js";

export const KEY = "sentinel-key-0123456789";

/** A model behind a scripted endpoint on loopback. `replies` is a list, whose last repeats, or a function. */
export async function connect(replies, { entry = {}, policy = {}, throttle } = {}) {
  const server = await startEndpoint(
    Array.isArray(replies) ? (_body, index) => replies[Math.min(index, replies.length - 1)] : replies,
  );
  const config = { providers: {}, models: { m: { baseUrl: server.url, keyEnv: "KEY", ...entry } } };
  const { spec, access } = resolveModel("m", {}, config, { KEY });
  const model = new Endpoint(
    spec,
    access(),
    { requestSeconds: 30, retries: 3, firstWaitMs: 1, longestWaitMs: 400, ...policy },
    throttle,
  );
  onTestFinished(() => model.close());
  const ask = () =>
    model.query({ messages: [{ role: "user", content: "?" }], tools: [], signal: new AbortController().signal });
  return { model, ask, requests: server.requests };
}
