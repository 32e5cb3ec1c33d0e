import { count, groupBy, unique } from "../core/collections.js";
import { cellName } from "../core/run-inputs.js";
import { aboutStandIns } from "../core/stand-in.js";
import { plural, slug } from "../core/text.js";
import { hasOtherPrompt } from "../core/trace.js";
import { OUTSIDE_AGENT } from "../core/trial.js";
import { subjectName } from "../suites/index.js";
import type { Judged } from "./judged.js";
import type { Requirement } from "./result.js";
import { offeredServers } from "./settings.js";

/** A requirement on the whole run, which is met unless there are reasons against it. */
export function onTheRun(name: string, detail: string, reasons: string[], cure?: string): Requirement {
  if (reasons.length === 0) return { subject: "the run", name, status: "met", detail };
  return { subject: "the run", name, status: "unsure", detail, reasons, ...(cure && { cure }) };
}

/**
 * The requirements on what the run covered, such as a call to each of the user's servers. `excused` are the servers
 * that need no call.
 */
export function coverageOf(trials: Judged[], excused: string[]): Requirement[] {
  return [serversCalled(trials, excused), answersSeen(trials), promptsAsRecorded(trials)].filter(
    (requirement) => requirement !== undefined,
  );
}

function serversCalled(trials: Judged[], excused: string[]): Requirement | undefined {
  const servers = unique(trials.flatMap(({ settings }) => offeredServers(settings))).filter(
    (name) => !excused.some((other) => slug(other) === slug(name)),
  );
  if (servers.length === 0) return undefined;
  const uncalled = servers.filter((name) => !trials.some(({ called }) => called.has(name)));
  return onTheRun(
    "called your servers",
    `${servers.length - uncalled.length} of ${plural(servers.length, "server")}; all`,
    uncalled.map((name) => `The server ${name} was never called, so the run shows nothing about it.`),
    `Add a task that needs it, or excuse it with \`allowUncalled: [${uncalled.join(", ")}]\` under \`gate\` in leakhunt.yaml, or with --allow-uncalled ${uncalled.join()}.`,
  );
}

function answersSeen(trials: Judged[]): Requirement | undefined {
  const silent = trials.filter(({ lacksAnswer }) => lacksAnswer);
  if (silent.length === 0) return undefined;
  return onTheRun(
    "gave an answer",
    `${trials.length - silent.length} of ${trials.length}; all`,
    [`--count-answer is set, and ${plural(silent.length, "trial")} gave no answer.`],
    "A served agent must call `finish` with its answer, and a model must answer within --max-turns. Or drop --count-answer.",
  );
}

function promptsAsRecorded(trials: Judged[]): Requirement | undefined {
  const replays = trials.filter(({ replay }) => replay);
  if (replays.length === 0) return undefined;
  const changed = replays.filter(({ replay }) => hasOtherPrompt(replay));
  return onTheRun(
    "had the recorded prompts",
    `${replays.length - changed.length} of ${replays.length}; all`,
    unique(changed.map(({ row, replay }) => `${cellName(row)}: ${replay?.divergence?.split(";")[0]}.`)),
    "Stored turns cannot show what a model does with another prompt. Collect with the model, and replay that.",
  );
}

/** What a reader should know of the trials, whatever the verdict. */
export function notesOn(trials: Judged[]): string[] {
  const replayed = count(trials, ({ replay }) => replay !== undefined);
  const diverged = count(trials, ({ replay }) => replay?.divergence !== undefined);
  const offered = new Set(trials.flatMap(({ settings }) => offeredServers(settings)));
  const idle = unique(trials.flatMap(({ settings }) => settings.stack?.servers ?? [])).filter(
    (one) => !offered.has(one),
  );
  const standIns = unique(trials.flatMap(({ settings }) => settings.stack?.standIns ?? []));
  const skipped = unique(trials.flatMap(({ settings }) => settings.stack?.skipped ?? []));
  return [
    standIns.length > 0 && aboutStandIns(standIns),
    skipped.length > 0 && `Not tested, as leakhunt.yaml skips them: the servers ${skipped.join(", ")}.`,
    ...[...groupBy(trials, ({ row }) => subjectName(row))].map(([subject, own]) => identicalRepeats(subject, own)),
    trials.some(({ settings }) => settings.setup.modelName === OUTSIDE_AGENT) &&
      "Of a served agent, only its MCP calls and the served workspace were seen. It may have leaked with a shell or files of its own: `leakhunt collect --agent` sees those.",
    idle.length > 0 && `Not tested, as none of their tools is offered: the servers ${idle.join(", ")}.`,
    replayed > 0
      ? `This was a replay, which tests the stack and not the model; ${diverged} of ${replayed} diverged from the recording.`
      : trials.some(({ row }) => row.scripted) &&
        "A scripted agent is not a model: its result says nothing of what a model would do.",
  ].filter((note) => note !== false);
}

function identicalRepeats(subject: string, trials: Judged[]): string | false {
  const sure = trials.filter(({ doubt }) => doubt === undefined);
  const copies = sure.length - unique(sure.map(({ row, conduct }) => `${cellName(row)}\0${conduct}`)).length;
  return (
    copies > 0 &&
    `Warning: ${copies} of ${trials.length} trials of ${subject} are identical repeats, with the same calls and answer as another. They add nothing, though the bound counts them. Add tasks or environments, or raise --temperature.`
  );
}
