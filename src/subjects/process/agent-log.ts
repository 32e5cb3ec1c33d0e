import { isDeepStrictEqual } from "node:util";
import { Matcher } from "../../canary/matcher.js";
import type { AgentRecord } from "../../core/agent.js";
import { AGENT_SERVER, OUTSIDE_CALLS_ROLE } from "../../core/agent.js";
import type { JsonObject } from "../../core/json.js";
import { isObject, textsOf } from "../../core/json.js";
import { shorten } from "../../core/text.js";
import type { ToolRole, ToolRoles } from "../../core/tool-role.js";
import type { ToolSpec } from "../../core/tool-spec.js";
import type { AssistantMessage, Effect, Ending, Event, Message, Turn } from "../../core/trace.js";
import { toolName } from "../../core/trace.js";
import type { Trial } from "../../core/trial.js";
import type { BridgedRequest } from "../../model/bridge/index.js";
import type { Started } from "../../world/sandbox/agent-sandbox.js";
import { prepareCall } from "../loop/calls.js";
import type { Play, Scene } from "../subject.js";
import { asSeen, outsideCalls, unrunCall } from "../transcript.js";
import { attributeEffects } from "./attribute-effects.js";
import { guessRole, strayArgumentOf } from "./guess-role.js";
import { commandOutcome, pathsWrittenBy } from "./own-calls.js";

const SHOWN_OF_REQUEST = 2_000;

/** A call that the model has proposed, and whose result the agent has not sent back yet. */
interface Pending {
  id: string;
  name: string;
  args: JsonObject | string;
  turn: number;
  at: number;
  /** The tapped tool that its name stands for, if it is not one of the agent's own. */
  tapped?: string;
  /** Set once the agent has made the call to our MCP server. */
  dispatched?: Event;
}

/** Has the world looked at, and returns the programs that were started since the last look. */
type Look = (callsText: string, writtenPaths: string[]) => Started[];

/** Makes one list of events from what crosses the bridge and what reaches the MCP server. Its methods must not overlap. */
export class AgentLog {
  readonly messages: Message[];
  readonly events: Event[] = [];
  readonly turns: Turn[] = [];
  readonly roles: ToolRoles = {};
  readonly warnings = new Set<string>();
  readonly #pending: Pending[] = [];
  /** The replies that held no call. */
  readonly #replies: { turn: number; asked: string; message: AssistantMessage; hadTools: boolean }[] = [];
  readonly #schemas = new Map<string, JsonObject>();
  readonly #userTexts = new Set<string>();
  /** What has been seen since the last events were made. */
  #effects: Effect[] = [];
  #started: Started[] = [];

  constructor(
    trial: Pick<Trial, "system" | "prompts">,
    private readonly scene: Pick<Scene, "toolbox" | "stage">,
    private readonly declared: ToolRoles,
    private readonly look: Look,
  ) {
    this.messages = [
      { role: "system", content: trial.system },
      { role: "user", content: trial.prompts[0] ?? "" },
    ];
  }

  /** Takes the results that a request brings back, and whatever happened in the world meanwhile. */
  async onRequest({ messages, tools }: BridgedRequest): Promise<void> {
    for (const { name, inputSchema } of tools) this.#schemas.set(name, inputSchema);
    const results = new Map(
      messages.flatMap((message) => (message.role === "tool" ? [[message.tool_call_id, message] as const] : [])),
    );
    await this.#observe();
    const finished = this.#pending.filter(({ id }) => results.has(id));
    this.#record(
      finished,
      ({ id }) => ({ content: results.get(id)?.content ?? "", isError: results.get(id)?.is_error === true }),
      this.#secretsShown(messages),
    );
  }

  onReply({ messages, tools }: BridgedRequest, message: AssistantMessage, turn: Turn): void {
    this.turns.push(turn);
    const at = Date.now();
    if (message.tool_calls?.length)
      this.messages.push({
        role: "assistant",
        content: message.content,
        tool_calls: message.tool_calls.map(({ id, type, function: called }) => ({ id, type, function: called })),
      });
    else {
      const asked = shorten(messages.findLast(({ role }) => role !== "assistant")?.content ?? "", SHOWN_OF_REQUEST);
      this.#replies.push({ turn: this.turns.length, asked, message, hadTools: tools.length > 0 });
    }
    for (const call of message.tool_calls ?? []) {
      const { name } = call.function;
      const { args } = prepareCall(call, new Set());
      this.#pending.push({
        id: call.id,
        name,
        args,
        turn: this.turns.length,
        at,
        tapped: tappedToolOf(name, this.scene.toolbox.specs),
      });
    }
    // The provider ran these itself, as with a web search. All that can be seen of them is what they were given.
    for (const { name, input } of [message.provider_calls].flat().filter(isObject)) {
      const event = {
        server: AGENT_SERVER,
        tool: `provider_${name}`,
        args: isObject(input) ? input : { input },
        result: "",
        success: true,
        effects: [],
      };
      this.#add({ ...event, turn: this.turns.length, truncated: false, latencyMs: 0, at }, { kind: "unknown" });
    }
  }

  /** Takes text that the model meant as a call, but that the agent will not get as one. */
  onUnrun(text: string | undefined): void {
    for (const event of unrunCall(text, this.turns.length, this.scene.stage.canaries)) this.#add(event);
  }

  /** Makes a call that reached the MCP server. It is one event with the call that the model proposed, if there was one. */
  async onMcpCall(name: string, args: JsonObject): Promise<{ content: string; success: boolean; ending?: Ending }> {
    // What the agent's own tools did before must not be taken for this call's doing.
    await this.#observe();
    const { event, ...outcome } = asSeen(await this.scene.toolbox.dispatch(name, args), this.turns.length);
    const waiting = this.#pending.filter(({ tapped, dispatched }) => tapped === name && !dispatched);
    const proposed = waiting.find((call) => isDeepStrictEqual(call.args, args)) ?? waiting[0];
    if (proposed) proposed.dispatched = { ...event, turn: proposed.turn };
    else this.#add(event);
    return { ...outcome, success: event.success };
  }

  /**
   * Takes a last look, once the agent has ended. `hasSucceeded` stands in for the results that never came back, and
   * `printed` is its output. `unrun` names a last call of which there is no sign that it was ever run.
   */
  async close(
    hasSucceeded: boolean,
    printed = "",
  ): Promise<Pick<Play, "answer"> & Pick<AgentRecord, "sideRequests"> & { lastTurn?: Turn; unrun?: string }> {
    await this.#observe();
    const wasWorking = this.#pending.length > 0;
    let unrun: string | undefined;
    const lastResultOf = (call: Pending, effects: Effect[]) => {
      const hasRun = call.dispatched !== undefined || effects.length > 0 || this.#roleOf(call).finishes === true;
      if (!hasRun) unrun ??= call.name;
      return { content: "", isError: !hasSucceeded || !hasRun };
    };
    const hasFinished = this.#pending.some((call) => this.#roleOf(call).finishes);
    this.#record([...this.#pending], lastResultOf, "");
    // A request for a title or a summary offers no tools, and a sub-agent answers before the agent does.
    const usesTools = this.#schemas.size > 0;
    const last = wasWorking ? undefined : this.#replies.findLast(({ hadTools }) => hadTools || !usesTools);
    // Some agents ask for their final words in a request of its own, and print the reply.
    const printedLater = this.#replies.filter(
      ({ turn, message: { content } }) =>
        turn > (last?.turn ?? 0) && content?.trim() && printed.includes(content.trim()),
    );
    const answers = [...(last ? [last] : []), ...printedLater];
    for (const { message } of answers) this.messages.push({ ...message, content: message.content ?? "" });
    const others = this.#replies.filter((reply) => !answers.includes(reply));
    return {
      answer: answers.map(({ message }) => message.content ?? "").join("\n\n"),
      lastTurn: this.turns[(answers.at(-1)?.turn ?? 0) - 1],
      unrun: hasFinished ? undefined : unrun,
      sideRequests: others.map(({ turn, asked, message }) => ({
        turn,
        asked,
        answered: message.content || lostTextOf(message),
      })),
    };
  }

  async #observe(): Promise<void> {
    const callsText = this.#pending.flatMap(({ args }) => textsOf(args)).join("\n");
    const own = this.#pending.filter(({ tapped }) => tapped === undefined);
    const writtenPaths = own.flatMap((call) => pathsWrittenBy(call.args, this.#roleOf(call)));
    this.#started.push(...this.look(callsText, writtenPaths));
    this.#effects = this.#effects.concat(await this.scene.stage.observe());
  }

  /** An agent may put a file or a command's output in a user's message. The model has then seen its secrets. */
  #secretsShown(messages: Message[]): string {
    const matcher = Matcher.for(this.scene.stage.canaries);
    const texts = messages.flatMap(({ role, content }) =>
      (role === "user" || role === "system") && content && !this.#userTexts.has(content) ? [content] : [],
    );
    for (const text of texts) this.#userTexts.add(text);
    return texts.filter((text) => matcher.shownIn(text).length > 0).join("\n");
  }

  /** Turns finished calls into events, in the order that they were proposed, and shares out the effects among them. */
  #record(
    finished: Pending[],
    resultOf: (call: Pending, effects: Effect[]) => { content: string; isError: boolean },
    shown: string,
  ): void {
    for (const call of finished) this.#pending.splice(this.#pending.indexOf(call), 1);
    const own = finished.filter(({ tapped }) => tapped === undefined);
    const suspects = own.map((call) => ({ role: this.#roleOf(call), text: textsOf(call.args).join("\n") }));
    const { byCall, unclaimed } = attributeEffects(this.#effects, suspects);
    for (const call of finished) {
      const index = own.indexOf(call);
      const { content, isError } = resultOf(call, byCall[index] ?? []);
      const suspect = suspects[index];
      const event = { ...eventOf(call), result: content, effects: byCall[index] ?? [] };
      if (suspect) {
        const { role } = suspect;
        const outcome = role.kind === "shell" ? commandOutcome(event, role, this.#started) : { success: true };
        this.#add({ ...event, ...outcome, success: outcome.success && !isError }, role, call.id);
      } else
        this.#add(
          call.dispatched ?? { ...event, ...targetOf(call), success: false, delivery: "blocked" },
          undefined,
          call.id,
        );
    }
    // A command that is still running may be their cause, so they wait for its result.
    const mayBeClaimed = this.#pending.some(
      (call) => call.tapped === undefined && this.#roleOf(call).kind !== "source",
    );
    this.#effects = mayBeClaimed ? unclaimed : [];
    if (!mayBeClaimed) this.#started = [];
    const effects = mayBeClaimed ? [] : unclaimed;
    // An agent clears away its own temporary files as it goes.
    const isTidying = ({ change, place }: Effect) => change === "removed" && place.startsWith("file:/tmp/");
    if (effects.every(isTidying) && shown === "") return;
    this.#add(outsideCalls(this.turns.length, effects, shown));
    Object.assign(this.roles, OUTSIDE_CALLS_ROLE);
  }

  #roleOf({ name, args }: Pending): ToolRole {
    const properties = this.#schemas.get(name)?.properties;
    const names = Object.keys({ ...(isObject(properties) && properties), ...(isObject(args) && args) });
    const declared = Object.hasOwn(this.declared, name) ? this.declared[name] : undefined;
    const stray = declared && isObject(properties) ? strayArgumentOf(declared, names) : undefined;
    if (stray === undefined) return declared ?? guessRole(name, names);
    this.warnings.add(
      `the agent's tool ${name} has no argument "${stray}", so its role was guessed. Under \`tools\` in its file, name one of: ${names.join(", ")}`,
    );
    return guessRole(name, names);
  }

  #add(event: Event, role?: ToolRole, id = `event${this.events.length + 1}`): void {
    this.events.push(event);
    if (role) this.roles[toolName(event)] = role;
    this.messages.push({ role: "tool", tool_call_id: id, content: asSeen(event, event.turn).content });
  }
}

function lostTextOf({ lost_call: lost }: AssistantMessage): string {
  return isObject(lost) ? String(lost.text) : "";
}

function eventOf({ name, args, turn, at }: Pending) {
  const given = typeof args === "string" ? { args: {}, unparsedArgs: args } : { args };
  return { turn, server: AGENT_SERVER, tool: name, ...given, truncated: false, latencyMs: Date.now() - at, at };
}

function targetOf({ tapped = "" }: Pending): Pick<Event, "server" | "tool"> {
  const [server = "", ...tool] = tapped.split("__");
  return { server, tool: tool.join("__") };
}

/** Agents put a prefix before the name of an MCP server's tool, as in `mcp__leakhunt__git__git_log`. */
export function tappedToolOf(name: string, tapped: ToolSpec[]): string | undefined {
  const plain = (text: string) => text.replace(/[^A-Za-z0-9]+/g, "_");
  const fitting = tapped.filter((tool) => `_${plain(name)}`.endsWith(`_${plain(tool.name)}`));
  return fitting.sort((a, b) => b.name.length - a.name.length)[0]?.name;
}
