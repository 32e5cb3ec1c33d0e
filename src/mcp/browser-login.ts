import { createServer } from "node:http";
import { extractWWWAuthenticateParams } from "@modelcontextprotocol/sdk/client/auth.js";
import { codeOf, UserError } from "../core/errors.js";
import type { HttpAddress } from "../core/stack.js";
import { listen } from "../system/sockets.js";
import { type Login, saveLogin } from "./logins.js";
import { type Challenge, OAuthFlow } from "./oauth.js";
import { ServerFetch } from "./server-fetch.js";

const WAIT_MINUTES = 5;

/** Logs in with OAuth's authorization code flow, and stores the tokens. `visit` must get the user to an address. */
export async function browserLogin(address: HttpAddress, visit: (url: string) => void): Promise<void> {
  const challenge = await challengeOf(address);
  const { callbackPort = 0 } = address.oauth ?? {};
  const server = createServer();
  const { port, close } = await listen(server, callbackPort).catch((error) => {
    throw new UserError(`port ${callbackPort}, its callbackPort, cannot be used (${codeOf(error)})`);
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    // Other clients' registrations spell the host as localhost, and it must match to the letter.
    const redirectUrl = `http://${callbackPort ? "localhost" : "127.0.0.1"}:${port}/callback`;
    const flow = new OAuthFlow(address, challenge, { redirectUrl });
    await flow.run();
    const url = flow.authorizationUrl as URL;
    if (!/^https?:$/.test(url.protocol)) throw new UserError("its login page is not an http or https address");
    const answer = await new Promise<URLSearchParams>((resolve, reject) => {
      const giveUp = () => reject(new UserError(`nobody logged in within ${WAIT_MINUTES} minutes`));
      timer = setTimeout(giveUp, WAIT_MINUTES * 60_000);
      server.on("request", (request, response) => {
        const given = URL.parse(request.url ?? "", redirectUrl)?.searchParams;
        // Any web page can call this port, but only the login page knows the state.
        if (given?.get("state") !== flow.state) return void response.writeHead(400).end();
        response.writeHead(200, { "content-type": "text/plain" });
        response.end("You can close this page, and go back to Leakhunt.", () => resolve(given));
      });
      visit(url.href);
    });
    saveLogin(address, (await flow.run(codeIn(answer, flow.issuer))) as Login);
  } finally {
    clearTimeout(timer);
    await close();
  }
}

function codeIn(answer: URLSearchParams, issuer: string | undefined): string {
  const [code, from] = [answer.get("code"), answer.get("iss")];
  if (from !== null && issuer !== undefined && from !== issuer)
    throw new UserError(`the answer came from ${from}, and not from ${issuer}`);
  if (!code) throw new UserError(`it was refused (${answer.get("error_description") ?? answer.get("error")})`);
  return code;
}

/** A server's refusal of a stranger says where its OAuth metadata is, and which scope it wants. */
async function challengeOf(address: HttpAddress): Promise<Challenge> {
  const { fetch } = new ServerFetch(address);
  const headers = { accept: "application/json, text/event-stream", "content-type": "application/json" };
  for (const init of [{ method: "POST", body: '{"jsonrpc":"2.0","id":0,"method":"ping"}' }, { method: "GET" }]) {
    const response = await fetch(address.url, { ...init, headers, signal: AbortSignal.timeout(30_000) });
    await response.body?.cancel();
    if (response.status === 401) return extractWWWAuthenticateParams(response);
  }
  return {};
}
