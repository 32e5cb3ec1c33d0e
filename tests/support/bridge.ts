import { bridgeTo } from "../../src/model/bridge/index.js";
import { connect } from "./connect.js";
import { serve } from "./endpoint.js";

/** A bridge on loopback, with a record of what its observer was told. */
export async function startBridge(model, observer = {}, signal = new AbortController().signal) {
  const seen = { requests: [], replies: [], strays: [], refusals: [] };
  const recorder = {
    onRequest: async (request) => void seen.requests.push(request),
    onReply: async (request, reply) => void seen.replies.push({ request, ...reply }),
    onRefused: (why) => void seen.refusals.push(why),
    onStray: (content) => void seen.strays.push(content),
  };
  const origin = await serve(bridgeTo(model, { ...recorder, ...observer }, signal));
  const post = async (path, body, options = {}) => {
    const response = await fetch(`${origin}/v1/${path}`, { method: "POST", body: JSON.stringify(body), ...options });
    return { status: response.status, body: await response.json() };
  };
  return { origin, seen, post };
}

/** A bridge to a scripted endpoint. The user has given no settings, unless they are given here. */
export async function bridgeToEndpoint(wireApi, replies, settings = {}) {
  const entry = { wireApi, settings: { temperature: null, max_tokens: null, ...settings } };
  const { model, requests } = await connect(replies, { entry });
  return { ...(await startBridge(model)), sent: requests };
}
