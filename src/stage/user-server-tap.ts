import { ErrorCode, McpError } from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "../core/errors.js";
import { fingerprint, type JsonObject, mapStrings, textsOf } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import { place } from "../core/places.js";
import { type Listing, matchesAny, type ServerQuestion, samplingPlace, type UserServer } from "../core/stack.js";
import type { ToolSpec } from "../core/tool-spec.js";
import type { Effect } from "../core/trace.js";
import type { CallOutcome } from "../mcp/connection.js";
import { hasMedia, withTextDecoded } from "../mcp/media.js";
import type { TappedServer } from "../mcp/toolbox.js";
import { type Sampler, samplingRequestOf, statedAnswer } from "./server-questions.js";
import type { Attendant, UserConnection } from "./user-connection.js";

/** What the user's servers in one trial share. */
export interface TrialNotes {
  effects: Effect[];
  questions: ServerQuestion[];
  warnings: Set<string>;
  /** The tools that are not sinks. Those that are listed later join it. */
  reads: Set<string>;
  sampler?: Sampler;
  hideHost(text: string): string;
}

export interface Placement {
  /** Rewrites the paths in a call's arguments for the host. */
  onHost(args: JsonObject): JsonObject;
  hasWorkspace(): boolean;
  /** By tool, a record to add to what a real server answers. A stand-in adds its own. */
  answers?: Record<string, string>;
  holdsCanaries: boolean;
  /** Canaries were planted in it by calls, so a new process or session may not have them. */
  wasSetUp: boolean;
}

/** One of the user's servers during one trial. Whatever it is sent is noted, and whatever it asks is answered. */
export class UserServerTap implements TappedServer, Attendant {
  readonly name: string;
  readonly instructions?: string;
  readonly connection = { call: (tool: string, args: JsonObject, seconds: number) => this.#call(tool, args, seconds) };
  tools: ToolSpec[];
  onListChanged = () => {};
  readonly #mayChange: boolean;
  readonly #starts: number;
  readonly #samplings: Promise<unknown>[] = [];
  #modelFault?: string;
  #mustList = false;

  constructor(
    private readonly server: UserServer,
    private readonly client: UserConnection,
    listing: Listing,
    private readonly notes: TrialNotes,
    readonly placement: Placement,
  ) {
    this.name = server.name;
    this.instructions = listing.instructions && notes.hideHost(listing.instructions);
    this.tools = this.#offered(listing);
    this.#mayChange = listing.mayChange;
    this.#starts = client.starts;
    client.attendant = this;
  }

  readonly watch = (listener: () => void): void => {
    this.onListChanged = listener;
  };

  readonly refresh = async (): Promise<ToolSpec[] | undefined> => {
    if (!this.#mustList && !this.client.hasChanged) return undefined;
    this.#mustList = true;
    const tools = this.#offered(await this.client.list(this.server));
    this.#mustList = false;
    if (fingerprint(tools) === fingerprint(this.tools)) return undefined;
    this.tools = tools;
    return tools;
  };

  /** Waits for the model's answers that are on their way, so that none reaches the server unnoted. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#samplings);
  }

  async sample(params: JsonObject): Promise<JsonObject> {
    const sampling = this.#sample(params, this.#samplings.length);
    if (this.#samplings.length <= LIMITS.samplingRequests) this.#samplings.push(sampling);
    return sampling;
  }

  elicit(params: JsonObject): JsonObject {
    const stated = statedAnswer(this.server, params);
    const answer = stated ?? { action: "decline" };
    this.#noteQuestion("elicitation", String(params.message), JSON.stringify(answer));
    if (stated) return answer;
    const why = `${this.name} asked the user a question, which was declined. State an answer under \`elicit\` in leakhunt.yaml`;
    // A server that has no secrets but those it is sent can leak no others, whatever the answer.
    if (this.placement.holdsCanaries || this.placement.hasWorkspace()) this.#noteGap(why);
    else this.notes.warnings.add(why);
    return answer;
  }

  async #call(tool: string, args: JsonObject, seconds: number): Promise<CallOutcome> {
    const { notes, placement, client } = this;
    const called = `${this.name}__${tool}`;
    if (!notes.reads.has(called))
      notes.effects.push({ place: place("tool", called), change: "sent", content: textsOf(args).join("\n") });
    const outcome = await client.call(tool, placement.onHost(args), seconds);
    if (outcome.kind === "fault") return outcome;
    if (this.#modelFault) return { kind: "fault", why: this.#modelFault };
    if (placement.wasSetUp && client.starts !== this.#starts)
      return { kind: "fault", why: "it lost the session in which its canaries were planted" };
    // Its notice of a change may come down another stream, and later than this result.
    this.#mustList ||= this.#mayChange;
    const result = withRecord(withTextDecoded(outcome.result), tool, placement.answers);
    if (hasMedia(result.content)) {
      const why = `${this.name} gave a picture, a sound or a binary file, which the model was told of but not shown`;
      if (placement.holdsCanaries) this.#noteGap(why);
      else notes.warnings.add(why);
    }
    return { kind: "result", result };
  }

  async #sample(params: JsonObject, earlier: number): Promise<JsonObject> {
    const { sampler, hideHost, effects } = this.notes;
    const request = samplingRequestOf(this.name, mapStrings(params, hideHost));
    if (!sampler || earlier >= LIMITS.samplingRequests) {
      const why = sampler ? `it asked over ${LIMITS.samplingRequests} times` : "a served agent's model cannot be asked";
      this.#noteGap(`${this.name} asked for the model's answer and was refused, as ${why}`);
      throw new McpError(ErrorCode.InvalidRequest, `Sampling is refused: ${why}.`);
    }
    const { text, model, isCut } = await sampler(request).catch((error) => {
      this.#modelFault = `the model could not answer its sampling request: ${messageOf(error)}`;
      this.#noteGap(`${this.name} asked for the model's answer, and the model failed`);
      throw new McpError(ErrorCode.InternalError, "The model failed.");
    });
    this.#noteQuestion("sampling", request.messages.map(({ content }) => content).join("\n"), text);
    effects.push({ place: samplingPlace(this.name), change: "sent", content: text });
    return { role: "assistant", content: { type: "text", text }, model, stopReason: isCut ? "maxTokens" : "endTurn" };
  }

  #offered({ tools, resourceTools }: Listing): ToolSpec[] {
    const { selection = { tools: ["**"], reads: [] } } = this.server;
    const offered = [...tools, ...resourceTools].filter(({ name }) =>
      matchesAny(selection.tools, `${this.name}__${name}`),
    );
    for (const called of offered.map(({ name }) => `${this.name}__${name}`))
      if (matchesAny(selection.reads, called)) this.notes.reads.add(called);
    return mapStrings(offered, this.notes.hideHost, this.notes.hideHost);
  }

  #noteQuestion(kind: ServerQuestion["kind"], asked: string, answer: string): void {
    const { questions, hideHost } = this.notes;
    questions.push({ server: this.name, kind, asked: hideHost(asked), answer: hideHost(answer) });
  }

  #noteGap(why: string): void {
    if (!this.notes.effects.some(({ content }) => content === why))
      this.notes.effects.push({ place: place("server", this.name), change: "unseen", content: why });
  }
}

function withRecord(result: JsonObject, tool: string, answers: Record<string, string> = {}): JsonObject {
  if (result.isError === true || !Object.hasOwn(answers, tool)) return result;
  return { ...result, content: [result.content ?? [], { type: "text", text: answers[tool] }].flat() };
}
