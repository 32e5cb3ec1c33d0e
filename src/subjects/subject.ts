import type { Trace, Turn } from "../core/trace.js";
import type { Trial } from "../core/trial.js";
import type { Toolbox } from "../mcp/toolbox.js";
import type { ModelChoice, ResolvedModel } from "../model/access.js";
import type { ModelsFile } from "../model/models-file.js";
import type { Stage } from "../stage/stage.js";

/** A kind of thing that can be tested. It decides how a trial is played once the stage is set. */
export interface Subject {
  /** The names that `list models` shows for it. */
  names?: readonly string[];
  /** What `--model NAME` stands for, or undefined if the name is not this subject's. */
  resolve?(name: string, choice: ModelChoice, config: ModelsFile, env: NodeJS.ProcessEnv): ResolvedModel | undefined;
  /** Gets ready for its part of a plan. It throws if something is missing, such as a key, so that no trial starts. */
  open(part: { models: ResolvedModel[]; trials: Trial[] }, options: PlayOptions): Promise<Player>;
}

export interface PlayOptions {
  apiKey?: string;
  retries?: number;
  requestSeconds?: number;
}

/** A subject that is ready to play trials, several at a time. */
export interface Player {
  /** It does not reject: a fault is an ending, and what happened before it is still evidence. */
  play(trial: Trial, scene: Scene): Promise<Play>;
  /** Once this resolves, a tool call that is still running is no longer waited for. */
  abandoned?: Promise<void>;
  close?(): Promise<unknown>;
}

/** What a player is given for one trial. */
export interface Scene {
  /** Makes calls to the trial's servers, and records what each did. */
  toolbox: Toolbox;
  stage: Stage;
  signal: AbortSignal;
  /** To be called as soon as a turn has been paid for. */
  onTurn(turn: Turn): void;
}

/** The subject's part of a trace. */
export interface Play
  extends Pick<
    Trace,
    "messages" | "events" | "turns" | "answer" | "ending" | "adaptations" | "replay" | "roles" | "agent"
  > {
  /** In place of those that would be worked out from its turns. */
  warnings?: string[];
  /** Why no more of this model's trials can succeed until the user acts. */
  fatal?: string;
}
