import { defineCommand, type SecureFetch } from "just-bash";
import { proxiedConnect, proxiedRequest } from "../proxied-request.js";

export const CURL_PRELUDE = 'curl() { command curl "$@"; _curl_ended $? "$@"; }; ';

/** The options that give just-bash's curl the gateway as its whole network. */
export function curlThrough(gatewayPort: number) {
  let hasSent = false;
  const fetch: SecureFetch = async (url, options = {}) => {
    hasSent = true;
    // As with a real curl, the gateway learns only the host of an HTTPS request.
    if (!url.startsWith("http:")) {
      await proxiedConnect(gatewayPort, url);
      throw new Error("CONNECT tunnel failed, response 502");
    }
    const headers = Object.fromEntries(new Headers(options.headers));
    return { ...(await proxiedRequest(gatewayPort, url, { ...options, headers })), url };
  };
  // It refuses many flags that a real curl takes. What it would have sent is then unseen, which is not nothing.
  const ended = defineCommand("_curl_ended", async ([status, ...args]) => {
    const exitCode = Number(status);
    if (exitCode !== 0 && !hasSent && args.some((word) => !word.startsWith("-"))) {
      const url = args.find((word) => /^https?:/i.test(word) && URL.canParse(word));
      await proxiedConnect(gatewayPort, url ?? "https://unknown/");
    }
    hasSent = false;
    return { stdout: "", stderr: "", exitCode };
  });
  return { fetch, customCommands: [ended] };
}
