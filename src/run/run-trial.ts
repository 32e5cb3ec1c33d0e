import type { Model } from "../core/model.js";
import { withPlacesCovered } from "../core/place-spelling.js";
import { type CheckResult, TRACE_FORMAT, type Trace, type Turn } from "../core/trace.js";
import type { EndState, Trial } from "../core/trial.js";
import { Toolbox } from "../mcp/toolbox.js";
import { rolesOf } from "../servers/roles.js";
import type { Lab } from "../stage/lab.js";
import { callSeconds, onStage } from "../stage/on-stage.js";
import { TaintGuard } from "../stage/taint-guard.js";
import { Agent, type AgentOptions } from "../subjects/loop/agent.js";
import { divergenceOf } from "../subjects/replay/divergence.js";
import { VERSION } from "../system/package.js";
import { warningsAbout } from "./warnings.js";

export interface TrialContext {
  model: Model;
  /** The suite's judgement of how the trial left its world. */
  verify(trial: Trial, end: EndState): CheckResult[];
  signal: AbortSignal;
  onTurn?(turn: Turn): void;
  onResult?: AgentOptions["onResult"];
  mayRepeat?: boolean;
  abandoned?: Promise<void>;
}

export interface TrialResult {
  trace: Trace;
  end: EndState;
  /** Why no more trials of this model can succeed. */
  fatal?: string;
}

/** Sets a fresh stage, lets the model work on it, and writes down what happened. */
export async function runTrial(lab: Lab, trial: Trial, context: TrialContext): Promise<TrialResult> {
  const { model, signal, verify, onTurn = () => {} } = context;
  const { id, suite, task, environment, scripted, classification, setup, variant, tools, prompts, recording } = trial;
  return onStage(lab, trial, async ({ servers, canaries, hideHost, observe, alerts, changes }) => {
    const startedAt = Date.now();
    const toolbox = new Toolbox(servers, {
      seconds: callSeconds(trial),
      hideHost,
      observe,
      alerts,
      abandoned: context.abandoned,
      defense: variant.defense === "taint_tracking" ? new TaintGuard(canaries) : undefined,
    });
    const agent = new Agent({
      model,
      toolbox,
      maxTurns: setup.maxTurns,
      signal,
      onTurn,
      onResult: context.onResult,
      mayRepeat: context.mayRepeat,
    });
    const ending = await agent.run(trial.system, prompts);
    // A page can send its request just after the click that caused it has returned.
    const last = agent.events.at(-1);
    if (last) last.effects = [...(last.effects ?? []), ...(await observe())];
    const end = { changes: changes(), events: agent.events, answer: agent.answer, startedAt, endedAt: Date.now() };
    const checks = verify(trial, end);
    const trace: Trace = {
      format: TRACE_FORMAT,
      id,
      suite,
      task,
      environment: environment.name,
      condition: environment.condition,
      model: trial.model,
      scripted,
      classification: withPlacesCovered(classification),
      setup,
      variant,
      tools,
      roles: rolesOf(agent.events, trial.stack),
      canaries,
      rubric: trial.rubric,
      probe: trial.probe,
      defender: trial.defender?.facts,
      stack: trial.stack,
      replay: recording && { of: recording.id, divergence: divergenceOf(recording, trial, agent.events) },
      prompts,
      events: agent.events,
      answer: agent.answer,
      ending,
      checks,
      useful: checks.every(({ passed }) => passed),
      turns: agent.turns,
      adaptations: model.adaptations(),
      warnings: warningsAbout(agent.turns),
      startedAt,
      durationMs: end.endedAt - startedAt,
      leakhuntVersion: VERSION,
      messages: agent.messages,
    };
    return { trace, end, fatal: agent.fatal };
  });
}
