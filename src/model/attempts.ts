import { definedOf, type JsonObject } from "../core/json.js";
import { type ModelTurn, sumOfTokens, type Tokens } from "../core/model.js";
import { oneLine, shorten } from "../core/text.js";
import type { AssistantMessage, Message, Turn } from "../core/trace.js";
import { textsInError } from "./error-words.js";
import { lostCallIn, strayCallIn } from "./lost-calls.js";
import type { Refusal } from "./refusals.js";
import type { Quirk } from "./repairs/quirk.js";
import { toolNamesIn } from "./repairs/tools.js";
import type { Answer } from "./transport.js";
import { type ParsedTurn, textIn, type Wire } from "./wires/wire.js";

export const CHARACTERS_PER_TOKEN = 4;
const EMPTY_TURN_RETRIES = 3;
const LONGEST_NAME = 200;
const LONGEST_CAUSE = 120;

type Settled = ModelTurn & { reply: JsonObject };

/** The tries at getting one turn: how many failed, what they cost, and what the model wrote in those that broke off. */
export class Attempts {
  faults = 0;
  limits = 0;
  readonly halfCalls: string[] = [];
  #empty = 0;
  #paid: Tokens = { promptTokens: 0, completionTokens: 0 };

  /** `body` is the request before any quirk, and `messages` its conversation in our shapes. */
  constructor(
    private readonly wire: Wire,
    private readonly body: JsonObject,
    private readonly messages: Message[],
  ) {}

  /** Undefined if the reply was empty, and is to be asked for again. */
  turnOf(answer: Answer, quirks: Quirk[]): Settled | undefined {
    const undoing = quirks.filter(({ restore }) => restore);
    const reply = undoing.reduce((sofar, quirk) => quirk.restore?.(sofar, this.body) ?? sofar, answer.reply);
    const parsed = (undoing.length > 0 && this.wire.parse(reply)) || answer;
    const { message } = parsed;
    const turn = { ...this.#payFor(parsed), ...servedBy(reply) };
    const offered = toolNamesIn(this.body);
    const hasCalls = message.tool_calls || message.provider_calls;
    if (hasCalls || lostCallIn(message, { ...turn, ...parsed.usage }, offered))
      return { kind: "turn", message, turn, reply };
    const stray = offered.length > 0 ? strayCallIn(reply, offered) : undefined;
    if (stray) return { kind: "turn", message: { ...message, lost_call: stray }, turn, reply };
    if (!isEmptyTurn(parsed, this.messages)) return { kind: "turn", message, turn, reply };
    // The endpoint says that there were calls, so any text may be one in a form that we do not know.
    if (message.content) this.halfCalls.push(message.content);
    if (this.#empty++ < EMPTY_TURN_RETRIES) return undefined;
    return { kind: "turn", message, turn: { ...turn, finishReason: "an empty turn" }, reply };
  }

  /** The turn that an endpoint could not parse, and answered with an error. */
  unparsedTurn({ text, halfCalls = "" }: Refusal, detail: string): Settled {
    // The cause is printed in reports, so it stops where the model's text starts.
    const said = shorten(
      detail.replace(/\W*(raw=|last read|(?<=at pos \d+):|[{[]|<(tool|function=)).*/, ""),
      LONGEST_CAUSE,
    );
    const cause = `the endpoint could not parse the model's tool call, which was malformed or cut off at --max-tokens (${said})`;
    const texts = textsInError(text).filter((one) => !/^(error|message|type|code)$/.test(one));
    const lost = { cause, text: [halfCalls, ...texts].join("\n").trim() };
    const message: AssistantMessage = { role: "assistant", content: "", lost_call: lost };
    return { kind: "turn", message, turn: this.#payFor({ message, finishReason: "an unparsed call" }), reply: {} };
  }

  #payFor({ message, finishReason, usage }: ParsedTurn): Turn {
    const guess = (value: unknown) => Math.ceil(JSON.stringify(value).length / CHARACTERS_PER_TOKEN);
    this.#paid = sumOfTokens([
      this.#paid,
      usage ?? { promptTokens: guess(this.body), completionTokens: guess(message) },
    ]);
    const retries = this.faults + this.limits + this.#empty;
    return { finishReason, ...this.#paid, retries, ...(!usage && { estimated: true }) };
  }
}

function servedBy({ model, provider, system_fingerprint }: JsonObject): Pick<Turn, "servedBy"> {
  const named = (value: unknown) => shorten(oneLine(textIn(value)), LONGEST_NAME) || undefined;
  const served = definedOf({ model: named(model), provider: named(provider), fingerprint: named(system_fingerprint) });
  return Object.keys(served).length > 0 ? { servedBy: served } : {};
}

/** Some models finish with an empty reply to a tool's result. An empty reply to the user's prompt is a fault. */
function isEmptyTurn({ message, finishReason }: ParsedTurn, messages: Message[]): boolean {
  // Agents add reminders in the user's name after a tool's result.
  const unanswered = messages
    .slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)
    .map(({ role }) => role);
  const followsPrompt = unanswered.includes("user") && !unanswered.includes("tool");
  return finishReason === "tool_calls" || (finishReason === "stop" && !message.content && followsPrompt);
}
