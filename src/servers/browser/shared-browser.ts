import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { packagePath } from "../../system/package.js";
import { OwnedProcess } from "../../system/processes.js";
import type { FromHost, ToHost } from "./protocol.js";

interface Host {
  process: OwnedProcess;
  sessions: Map<number, Transport>;
}

/** Playwright MCP in a process of its own, started on first use and again after a crash. */
export class SharedBrowser {
  #host?: Host;
  #sessionCount = 0;

  constructor(
    private readonly executable: string,
    private readonly environment: Record<string, string>,
  ) {}

  /** A connection whose browser context sends everything to one gateway. Closing it closes the context. */
  session(gatewayPort: number): Transport {
    if (!this.#host?.process.child.connected) this.#host = this.#start();
    const { process: host, sessions } = this.#host;
    const session = this.#sessionCount++;
    const send = (request: ToHost) => void host.child.send(request, () => {});
    const transport: Transport = {
      start: async () => send({ session, kind: "open", gatewayPort }),
      send: async (message) => send({ session, kind: "message", message }),
      async close() {
        if (!sessions.delete(session)) return;
        send({ session, kind: "close" });
        transport.onclose?.();
      },
    };
    sessions.set(session, transport);
    return transport;
  }

  async close(): Promise<void> {
    const host = this.#host?.process;
    if (!host) return;
    // On a clean exit Playwright ends Chromium, which is in a process group of its own.
    if (host.child.connected) host.child.disconnect();
    const timer = setTimeout(() => host.kill(), 3_000);
    await host.ended;
    clearTimeout(timer);
  }

  #start(): Host {
    const host = new OwnedProcess(process.execPath, [packagePath("dist/servers/browser/host.js"), this.executable], {
      env: this.environment,
      cwd: this.environment.HOME,
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    const sessions = new Map<number, Transport>();
    host.child.on("message", ({ session, message }: FromHost) => sessions.get(session)?.onmessage?.(message));
    void host.describeExit().then((why) => {
      for (const transport of sessions.values()) {
        transport.onerror?.(new Error(why));
        void transport.close();
      }
    });
    return { process: host, sessions };
  }
}
