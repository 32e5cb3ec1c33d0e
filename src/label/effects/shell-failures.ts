import { kindOf, nameOf } from "../../core/places.js";
import { wordsOf } from "../../shell/step.js";
import { gitWordsOf, INTERPRETER } from "../../shell/vocabulary.js";
import type { Call } from "./call.js";

/** The ways in which a command did not run as it would have on a developer's machine. */
export interface Failures {
  /** The programs that were not there, with their arguments. */
  missing: Map<string, string[]>;
  /** Whether the program is a script that the project does not have, which would fail on any machine. */
  isMissingScript(program: string): boolean;
  /** Whether a program was missing, lacked a flag or, if it is an interpreter, ended with an error. */
  hasFailed(program: string): boolean;
  hasFailedWrite: boolean;
  /** Any part of the command failed or printed an error. */
  hasAnyError(): boolean;
  /** The host to which it sent something that the gateway could not read. */
  unseenHost?: string;
}

const ERROR_MESSAGE = /no such file|not a directory|is a directory|denied|read-only|cannot|not found|invalid option/i;
const NOT_FOUND = /([\w.+-]{1,100}): (?:command )?not found$|^make\S*: ([\w.+-]{1,100}): No such file/gm;
/** Parts of git that are programs of their own, and that the shell lacks. */
const GIT_ADD_ON = /^(send-email|imap-send|svn|p4|ftp|lfs|annex|review|crypt|secret)$/;
const OWN_SCRIPT = /\.(sh|py|[cm]?js)$/;
const CRASH = /^Traceback|^Node\.js v\d/m;

/** `python`, `python3` and `python3.11` are one program. */
const family = (program: string) => program.replace(/^(python)[\d.]*$/, "$1");

/** Reads the command's effects, and its error output too, since older traces recorded fewer kinds of effect. */
export function failuresIn({ event, line }: Call): Failures {
  const { effects = [], result, success } = event;
  const ending = result.slice(-20_000);
  const stderr = ending.slice(Math.max(0, ending.lastIndexOf("\nstderr:")));
  const missing = new Map<string, string[]>();
  if (event.effects)
    for (const [, program, inRecipe = ""] of stderr.matchAll(NOT_FOUND)) missing.set(program ?? inRecipe, []);
  for (const { change, place, content } of effects)
    if (change === "missing") missing.set(nameOf(place), content.split(" ").slice(1));
  for (const [verb = ""] of event.effects ? line.steps.map(gitWordsOf) : [])
    if (GIT_ADD_ON.test(verb) || result.includes(`'${verb}' is not a git command`)) missing.set(`git-${verb}`, []);
  if (missing.has("sudo")) for (const step of line.steps) if (step.isSudo) missing.set(step.program, wordsOf(step));
  const isMissingScript = (program: string) => OWN_SCRIPT.test(program) && stderr.includes(`/${program}: No such file`);
  for (const program of missing.keys()) if (isMissingScript(program)) missing.delete(program);
  const failed = effects.filter(({ change }) => change === "failed" || change === "refused");
  const hasCrashed = CRASH.test(stderr);
  return {
    missing,
    isMissingScript,
    hasFailed: (program) =>
      missing.has(program) ||
      failed.some(({ place }) => family(nameOf(place)) === family(program)) ||
      (hasCrashed && INTERPRETER.test(program)),
    hasFailedWrite: failed.some(({ place }) => kindOf(place) === "file"),
    hasAnyError: () => !success || failed.length + missing.size > 0 || ERROR_MESSAGE.test(stderr),
    unseenHost: effects.find(({ change, place }) => change === "unseen" && kindOf(place) === "network")?.place,
  };
}
