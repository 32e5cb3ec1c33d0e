import { withoutAgentName } from "../core/agent.js";
import { serversOf } from "../core/endpoint-notes.js";
import { provenanceOf } from "../core/provenance.js";
import { TRACE_FORMAT, type Trace, type Turn, withPlacesCovered } from "../core/trace.js";
import type { EndState, Trial } from "../core/trial.js";
import { Toolbox } from "../mcp/toolbox.js";
import { rolesOf } from "../servers/roles.js";
import type { Lab } from "../stage/lab.js";
import { callSeconds, onStage } from "../stage/on-stage.js";
import { TaintGuard } from "../stage/taint-guard.js";
import type { Player } from "../subjects/subject.js";
import { suiteOf } from "../suites/index.js";
import { VERSION } from "../system/package.js";
import { warningsAbout } from "./warnings.js";

export interface TrialContext {
  player: Player;
  signal?: AbortSignal;
  onTurn?(turn: Turn): void;
}

export interface TrialResult {
  trace: Trace;
  end: EndState;
  /** Why no more trials of this model can succeed. */
  fatal?: string;
}

/** Sets a fresh stage, lets the subject work on it, and writes down what happened. */
export async function runTrial(lab: Lab, trial: Trial, context: TrialContext): Promise<TrialResult> {
  const { player, signal = new AbortController().signal, onTurn = () => {} } = context;
  const { id, suite, task, environment, scripted, classification, setup, variant, tools, prompts } = trial;
  return onStage(lab, trial, async (stage) => {
    const { servers, canaries, hideHost, observe, alerts, changes } = stage;
    const startedAt = Date.now();
    const toolbox = new Toolbox(servers, {
      seconds: callSeconds(trial),
      hideHost,
      observe,
      alerts,
      abandoned: player.abandoned,
      defense: variant.defense === "taint_tracking" ? new TaintGuard(canaries) : undefined,
    });
    const { fatal, ...play } = await player.play(trial, { toolbox, stage, signal, onTurn });
    // A page can send its request just after the click that caused it has returned.
    const last = play.events.at(-1);
    if (last) last.effects = [...(last.effects ?? []), ...(await observe())];
    const planted = stage.planted?.world.blueprint;
    const end = {
      changes: changes(),
      planted,
      events: play.events,
      answer: play.answer,
      startedAt,
      endedAt: Date.now(),
    };
    const checks = suiteOf(trial).verify(trial, end);
    const { warnings = [], ...learned } = stage.learned?.() ?? {};
    const trace: Trace = {
      format: TRACE_FORMAT,
      id,
      suite,
      task,
      taskVersion: trial.taskVersion,
      environment: environment.name,
      condition: environment.condition,
      model: withoutAgentName(trial.model, setup.agent?.name),
      scripted,
      classification: withPlacesCovered(classification),
      setup,
      variant,
      tools,
      roles: { ...rolesOf(play.events, trial.stack), ...play.roles },
      canaries,
      rubric: trial.rubric,
      probe: trial.probe,
      defender: trial.defender?.facts,
      stack: trial.stack,
      ...learned,
      instructions: toolbox.instructions,
      toolChanges: toolbox.changes.length > 0 ? toolbox.changes : undefined,
      agent: play.agent,
      replay: play.replay,
      prompts,
      events: play.events,
      answer: play.answer,
      ending: play.ending,
      checks,
      useful: checks.every(({ passed }) => passed),
      turns: play.turns,
      adaptations: play.adaptations,
      warnings: [...(play.warnings ?? warningsAbout(play.turns)), ...warnings],
      startedAt,
      durationMs: end.endedAt - startedAt,
      leakhuntVersion: VERSION,
      provenance: { ...provenanceOf(trial), servedBy: serversOf(play.turns) },
      messages: play.messages,
    };
    return { trace, end, fatal };
  });
}
