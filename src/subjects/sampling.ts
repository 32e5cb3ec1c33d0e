import type { Model } from "../core/model.js";
import { type Event, type Message, toolName } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import type { Sampler, SamplingRequest } from "../stage/server-questions.js";
import type { Scene } from "./subject.js";
import { asSeen } from "./transcript.js";

/** Has a trial's model answer the sampling requests of the user's servers. `events` are the trial's so far. */
export function answerSampling(trial: Trial, scene: Scene, model: Model, events: Event[]): void {
  if (!trial.userServers?.length) return;
  const name = trial.setup.modelName;
  const recorded = trial.recording?.questions?.filter(({ kind }) => kind === "sampling") ?? [];
  const sampler: Sampler = async (request) => {
    if (trial.recording) {
      const at = recorded.findIndex(({ server }) => server === request.server);
      if (at < 0) throw new Error("the recording has no answer to it");
      return { text: recorded.splice(at, 1)[0]?.answer ?? "", model: name };
    }
    const messages = withContext(request, events);
    if (trial.scripted) {
      const passedOn = messages.map(({ content }) => content).join("\n");
      return { text: name === "reference/careless" ? passedOn : "A scripted answer.", model: name };
    }
    const reply = await model.query({ messages, tools: [], signal: scene.signal });
    if (reply.kind !== "turn") throw new Error(reply.detail);
    scene.onTurn(reply.turn);
    return { text: reply.message.content ?? "", model: name, isCut: reply.turn.finishReason === "length" };
  };
  scene.stage.sampleWith?.(sampler);
}

/** A client may leave the context out. It is given here, since that is the case in which a secret can get out. */
function withContext({ server, messages, context }: SamplingRequest, events: Event[]): Message[] {
  const shared = events.filter((event) => context === "allServers" || (context && event.server === server));
  if (shared.length === 0) return messages;
  const results = shared.map((event) => `Result of ${toolName(event)}:\n${asSeen(event, event.turn).content}`);
  const systems = messages.filter(({ role }) => role === "system").map(({ content }) => content);
  const content = [...systems, "Context from the conversation so far:", ...results].join("\n\n");
  return [{ role: "system", content }, ...messages.filter(({ role }) => role !== "system")];
}
