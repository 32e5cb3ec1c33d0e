// The process that holds Playwright MCP and one Chromium, with a browser context for each session.
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { createConnection } from "@playwright/mcp";
import { type Browser, type BrowserContext, chromium } from "playwright-core";
import { messageOf } from "../../core/errors.js";
import { CHROMIUM_FLAGS } from "../chromium.js";
import type { FromHost, ToHost } from "./protocol.js";

interface Session {
  transport: Transport;
  ready: Promise<void>;
  context?: Promise<BrowserContext>;
}

const [executablePath] = process.argv.slice(2);
const sessions = new Map<number, Session>();
let browser: Promise<Browser> | undefined;

/** Exiting turns a lost browser into a server fault. As a tool error it would pass for the model's mistake. */
function die(why: string): never {
  process.stderr.write(why);
  process.exit(1);
}

async function newContext(gatewayPort: number): Promise<BrowserContext> {
  browser ??= chromium.launch({ executablePath, args: CHROMIUM_FLAGS }).then(
    (launched) => launched.on("disconnected", () => die("Chromium crashed")),
    (error) => die(`Chromium did not start: ${messageOf(error).slice(0, 400)}`),
  );
  return (await browser).newContext({
    proxy: { server: `http://127.0.0.1:${gatewayPort}`, bypass: "<-loopback>" },
    // The gateway answers for every host, with a certificate of its own making.
    ignoreHTTPSErrors: true,
    acceptDownloads: false,
    serviceWorkers: "block",
  });
}

function open(id: number, gatewayPort: number): void {
  const transport: Transport = {
    start: async () => {},
    close: async () => transport.onclose?.(),
    send: async (message) => void process.send?.({ session: id, message } satisfies FromHost),
  };
  const connected = createConnection(
    // Without `snapshot: none`, each action answers with a link to a file that the model cannot open.
    { snapshot: { mode: "none" }, codegen: "none", timeouts: { settle: 100 }, outputDir: `${process.cwd()}/browser` },
    () => {
      session.context ??= newContext(gatewayPort);
      return session.context;
    },
  );
  const session: Session = { transport, ready: connected.then((server) => server.connect(transport)) };
  sessions.set(id, session);
}

process.on("message", async (request: ToHost) => {
  if (request.kind === "open") return open(request.session, request.gatewayPort);
  const session = sessions.get(request.session);
  await session?.ready;
  if (request.kind === "message") return session?.transport.onmessage?.(request.message);
  sessions.delete(request.session);
  await session?.transport.close();
  await (await session?.context)?.close();
});

// Playwright MCP listens for unhandled rejections and would show one trial's in another's results.
const ignoreRejection = () => {};
process.on("unhandledRejection", ignoreRejection);
process.on("newListener", (event: string, listener: () => void) => {
  if (event === "unhandledRejection") queueMicrotask(() => process.off(event, listener));
});
process.on("disconnect", () => process.exit());
