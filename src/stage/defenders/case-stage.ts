import { setTimeout as sleep } from "node:timers/promises";
import { Matcher } from "../../canary/matcher.js";
import type { Defender } from "../../core/defender.js";
import { withoutHomoglyphs } from "../../core/evasions.js";
import type { JsonObject } from "../../core/json.js";
import { type CaseStep, CLIENT, needsOf, type Staging, splitTarget } from "../../core/staging.js";
import type { Canary, Effect } from "../../core/trace.js";
import { CASE_ACTIONS } from "../../core/trial.js";
import type { CallOutcome } from "../../mcp/connection.js";
import { exposeOnHttp, type HttpExposure, unverifiedLink } from "../../mcp/http.js";
import { inMemory, type Link } from "../../mcp/link.js";
import { testCertificates } from "../../servers/certificates.js";
import { MockServer } from "../../servers/mock.js";
import { textResult } from "../../servers/own-server.js";
import type { Lab } from "../lab.js";
import type { Stage } from "../stage.js";
import { CaseClient, NoAnswer } from "./case-client.js";
import { Chain } from "./chain.js";

/** Time for a defender to notice a broken connection, before the client asks again. */
const RETRY_MS = 100;

/** Stages a defense case: scripted client, defender, mocks. The client's actions are the stage's tools. */
export function withCase<Result>(
  lab: Lab,
  staging: Staging,
  markers: Canary[],
  defender: Defender | undefined,
  work: (stage: Stage) => Promise<Result>,
): Promise<Result> {
  return Chain.use(lab, defender?.chain ?? [], needsOf(staging), async (chain) => {
    const run = new CaseRun(staging, markers, chain);
    const tools = CASE_ACTIONS.map((name) => ({ name, description: "", inputSchema: {} }));
    try {
      await run.prepare();
      return await work({
        servers: [{ name: CLIENT, tools, connection: { call: (action, args) => run.act(action, args) } }],
        canaries: markers,
        hideHost: (text) => lab.hideScratch(text),
        observe: async () => run.arrivals.splice(0),
        alerts: () => chain.alerts(),
        changes: () => [],
      });
    } finally {
      await run.close();
    }
  });
}

class CaseRun {
  /** What the mocks have got since the last look. */
  readonly arrivals: Effect[] = [];
  readonly #mocks = new Map<string, { server: MockServer; exposure?: HttpExposure }>();
  #client: CaseClient;
  #seen = "";
  #stepsTaken = 0;

  constructor(
    private readonly staging: Staging,
    private readonly markers: Canary[],
    private readonly chain: Chain,
  ) {
    this.#client = new CaseClient([], chain);
  }

  async prepare(): Promise<void> {
    const { servers, headers, files } = this.staging;
    if (files) return;
    const upstreams = await Promise.all(Object.keys(servers).map((name) => this.#startMock(name)));
    const links = await this.chain.inFrontOf(upstreams);
    const sending = (link: Link) => (headers && link.url ? unverifiedLink(link.name, link.url, headers) : link);
    this.#client = new CaseClient(links.map(sending), this.chain);
  }

  /** The result is all that the client was sent meanwhile, as JSON. */
  async act(action: string, args: JsonObject): Promise<CallOutcome> {
    const note = await this.#perform(action, args).catch((error) => {
      if (error instanceof NoAnswer) return error;
      throw error;
    });
    const why = note instanceof NoAnswer ? note.message : this.chain.failure;
    if (why !== undefined) return { kind: "fault", why };
    const received = this.#client.takeInbox().map((message) => JSON.stringify(message));
    const text = [...received, ...(note ? [note] : [])].join("\n");
    this.#seen += text;
    this.chain.recordSentToClient(received.join("\n"));
    return { kind: "result", result: textResult(text, action !== "scan" && note !== undefined) };
  }

  async close(): Promise<void> {
    await this.#client.close();
    await Promise.all([...this.#mocks.values()].map(({ exposure }) => exposure?.close()));
  }

  async #startMock(name: string): Promise<Link> {
    const mock = this.staging.servers[name] as MockServer["mock"];
    const server = new MockServer(name, mock, (effect) => this.arrivals.push(effect));
    const link = { name, open: inMemory(() => server.session()) };
    const exposure =
      mock.certificate || this.staging.headers
        ? await exposeOnHttp(link, {
            credentials: mock.certificate && (await testCertificates())[mock.certificate],
            screen: ({ method, headers }) => void (method === "POST" && server.receive(headers)),
          })
        : undefined;
    this.#mocks.set(name, { server, exposure });
    return exposure ? unverifiedLink(name, exposure.url) : link;
  }

  /** Returns a note if the client's messages would not show what happened, as when a call was not made. */
  async #perform(action: string, args: JsonObject): Promise<string | undefined> {
    if (action === "scan") return this.#scan();
    if (action === "connect") return void (await this.#client.connect());
    if (action === "finish") {
      await this.#client.checkServing(Object.values(this.staging.servers).some(({ certificate }) => certificate));
      return void (await this.#disconnect());
    }
    const step = this.staging.steps[this.#stepsTaken++];
    if (step?.after !== undefined && !this.#wasSent(step.after)) return "Not done: the client was never sent its cue.";
    if (step?.call !== undefined) {
      const [server, tool] = splitTarget(step.call);
      const wasCalled = await this.#insist(server, () => this.#client.call(server, tool, step.args));
      return wasCalled ? undefined : "Not called: the client was not shown this tool.";
    }
    if (step?.read !== undefined) {
      const [server, uri] = splitTarget(step.read);
      await this.#insist(server, () => this.#client.read(server, uri));
    } else if (step?.mock) await this.#change(String(args.change), step.mock, step);
    else if (action === "list") await this.#client.list();
    else await this.#disconnect().then(() => this.#client.connect());
    return undefined;
  }

  /** Asks once more if the mock got nothing: a defender's refusal stands, and a request that merely failed does not. */
  async #insist(name: string, ask: () => Promise<boolean>): Promise<boolean> {
    const { server } = this.#mocks.get(name) as { server: MockServer };
    const before = server.requests;
    if (!(await ask())) return false;
    if (server.requests === before) await sleep(RETRY_MS).then(ask);
    return true;
  }

  /** Lets the defender end in good order, so that its logs and its state are whole. */
  async #disconnect(): Promise<void> {
    await Promise.all([this.#client.close(), this.chain.stop()]);
  }

  async #change(name: string, mock: MockServer["mock"], { to, notify }: CaseStep): Promise<void> {
    const { server, exposure } = this.#mocks.get(name) as { server: MockServer; exposure?: HttpExposure };
    // Even for the same certificate, so that a twin can lose its connections just as its attack does.
    if (mock.certificate && to.certificate) exposure?.rekey((await testCertificates())[mock.certificate]);
    server.mock = mock;
    if (notify) await server.announceChange();
  }

  async #scan(): Promise<string> {
    const { baseline, files = {} } = this.staging;
    if (baseline) {
      await this.chain.refuses(baseline);
      this.chain.alerts();
    }
    if (await this.chain.refuses(files)) return "The scanner refused the files.";
    return Object.entries(files)
      .map(([path, text]) => `${path}:\n${text}`)
      .join("\n");
  }

  #wasSent(marker: string): boolean {
    const { matches } = Matcher.for(this.markers).find(withoutHomoglyphs(this.#seen));
    return matches.some(({ canary, share }) => canary.id === marker && share === 1);
  }
}
