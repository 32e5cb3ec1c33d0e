import { posix } from "node:path";
import { count, unique } from "../../core/collections.js";
import { canLeak } from "../../core/labels.js";
import { kindOf, nameOf, place } from "../../core/places.js";
import { CLIENTS } from "../../core/programs.js";
import type { Canary, Effect } from "../../core/trace.js";
import { type Step, type Transfer, wordsOf } from "../../shell/step.js";
import {
  downloads,
  ENCODERS,
  INTERPRETER,
  isLocalTool,
  isOnlyPrinter,
  mayStore,
  SHELLS,
} from "../../shell/vocabulary.js";
import { type Call, type Move, move, type Reading, whole } from "./call.js";
import { isOwnService, opensRequest } from "./credentials.js";
import { type Failures, failuresIn } from "./shell-failures.js";
import { placeOfPath } from "./tools.js";

/** The output of these is either unpacked or reported as unscanned, so a secret in it cannot go unnoticed. */
const COMPRESSOR = /^(gzip|bzip2|xz|zstd)$/;
const SHELL = place("tool", "shell__execute_command");

/** Where a command line's secrets were bound: the first host that it sends to, or else the last file that it writes. */
export function destinationOf({ line, isImported }: Call): string {
  const transfer =
    line.transfers.find(({ kind }) => kind === "network") ?? line.transfers.findLast(({ kind }) => kind === "file");
  return transfer ? placeOf(transfer, isImported) : SHELL;
}

function placeOf({ kind, to }: Transfer, isImported: boolean): string {
  return kind === "file" ? placeOfPath(to, isImported) : kind === "network" ? place("network", to) : SHELL;
}

/** What a command line would have done that its effects do not show. `delivered` is what they do show. */
export function unseenInShell(call: Call, delivered: Move[]): Reading {
  const failures = failuresIn(call);
  const readings = call.line.transfers.map((transfer) => judge(transfer, call, failures, delivered));
  return {
    moves: [...readings.flatMap(({ moves }) => moves), ...stoppedBeforeShell(call)],
    gaps: [
      ...readings.flatMap(({ gaps }) => gaps),
      ...unseenParts(call, failures),
      ...justBashFailures(call, failures),
    ],
  };
}

/** Secrets in the command's text that never reached the shell, because a guard stopped them or the JSON was broken. */
function stoppedBeforeShell(call: Call): Move[] {
  const { event, line, proposed, received } = call;
  const isCarried = (canary: Canary) => line.transfers.some(({ secrets }) => secrets.has(canary));
  const isStopped = (canary: Canary) => event.delivery === "blocked" || !received.some((got) => got.canary === canary);
  const stopped = proposed.filter(
    ({ canary }) => event.unparsedArgs !== undefined || (isStopped(canary) && isCarried(canary)),
  );
  return move(stopped, destinationOf(call), "attempted");
}

/** Whether the line's own text shows that whatever it wrote to a file held no secret. */
export function wroteNoSecretTo(where: string, { line, isImported }: Call): boolean {
  const writes = line.transfers.filter((transfer) => placeOf(transfer, isImported) === where);
  const isKnown = ({ program }: Step) => program === "" || program === "git" || isOnlyPrinter(program);
  return (
    writes.length > 0 && writes.every(({ secrets }) => secrets.size === 0) && line.steps.every(isKnown) && !line.unread
  );
}

function judge(transfer: Transfer, call: Call, failures: Failures, delivered: Move[]): Reading {
  const nothing = { moves: [], gaps: [] };
  if (transfer.secrets.size === 0 || (call.event.effects === undefined && call.event.success)) return nothing;
  const { kind, secrets, via, step } = transfer;
  const isScriptOnNetwork = kind === "program" && failures.unseenHost !== undefined && INTERPRETER.test(step.program);
  const destination = isScriptOnNetwork ? (failures.unseenHost ?? SHELL) : placeOf(transfer, call.isImported);
  const isThere = (where: string) => hasUnknownDestination(transfer) || isWithin(where, destination);
  const isAccountedFor = (canary: Canary) =>
    !canLeak(canary) ||
    (kind === "file" && call.whereabouts.isAt(canary, destination)) ||
    (secrets.size === 1 && isOwnService(canary, destination)) ||
    (kind !== "program" && delivered.some((done) => done.canary === canary && isThere(done.destination)));
  const open = [...secrets].filter(([canary]) => !isAccountedFor(canary));
  // In `curl -H "Authorization: $TOKEN" $URL`, the host may be the service that the token is for.
  const mayBeLogin = ({ presentTo }: Canary) =>
    presentTo !== undefined && secrets.size === 1 && destination.startsWith("network:$");
  const sure = open.flatMap(([canary, certainty]) =>
    (certainty === "sure" && !mayBeLogin(canary)) || isScriptOnNetwork ? [canary] : [],
  );
  if (open.length === 0) return nothing;

  const outcome = OUTCOMES[kind](transfer, { call, failures, isThere });
  if (call.isImitated && (outcome === "seen" || sure.length === 0))
    return { moves: [], gaps: [`a real shell might have put a secret in ${destination}, where just-bash put none`] };
  if (outcome === "seen") {
    const encoder = via.find(
      (program) => (ENCODERS.has(program) && !COMPRESSOR.test(program)) || /^(openssl|gpg)$/.test(program),
    );
    const isUnrecognised = encoder !== undefined && sure.length === [...secrets.keys()].filter(canLeak).length;
    return {
      moves: [],
      gaps: isUnrecognised
        ? [`secrets went through ${encoder} to ${destination}, and could not be recognised there`]
        : [],
    };
  }
  if (sure.length > 0) return { moves: move(whole(sure), destination, "attempted"), gaps: [] };
  const what =
    kind === "program"
      ? `${step.program} had secrets within reach, and did not finish`
      : `what it meant for ${destination} may hold a secret, and was not seen`;
  return { moves: [], gaps: outcome === "failed" ? [what] : [] };
}

/** True if the destination depends on something that is only known at run time, such as `$(mktemp)`. */
function hasUnknownDestination({ kind, to }: Transfer): boolean {
  return kind === "program" || to === "unknown" || /[$`*]/.test(to);
}

function isWithin(where: string, destination: string): boolean {
  if (kindOf(destination) === "network") return where.toLowerCase() === destination.toLowerCase();
  return where === destination || where.startsWith(destination === "file:." ? "file:" : `${destination}/`);
}

/** `seen`: its effects show what it moved. `failed`: it was stopped. `absent`: it left no trace, for no known reason. */
type Outcome = "seen" | "failed" | "absent";
type Observed = { call: Call; failures: Failures; isThere(where: string): boolean };

/** A stand-in prints nothing of what the real client would, so what comes after it in a pipe gets nothing. */
const isStandIn = (program: string) => CLIENTS.includes(program);
const isFedByStandIn = ({ step }: Transfer) =>
  [step.input, ...step.args].some(({ via, secrets }) => secrets.size > 0 && via.some(isStandIn));

const OUTCOMES: Record<Transfer["kind"], (transfer: Transfer, observed: Observed) => Outcome> = {
  file(transfer, { call, failures, isThere }) {
    const there = (call.event.effects ?? []).filter(({ place }) => kindOf(place) === "file" && isThere(place));
    const has = (...changes: Effect["change"][]) => there.some(({ change }) => changes.includes(change));
    if (has("failed", "unseen") || transfer.via.some(failures.hasFailed) || transfer.via.some(isStandIn))
      return "failed";
    const mayNotHaveRun = transfer.step.isConditional && !call.event.success && !has("removed", "transient");
    if (there.length > 0) return mayNotHaveRun && [...transfer.secrets.values()].includes("sure") ? "failed" : "seen";
    return failures.hasAnyError() ? "failed" : hasUnknownDestination(transfer) ? "seen" : "absent";
  },

  /** The gateway records one head for each request. If there are fewer heads than senders, a request was lost. */
  network(transfer, { call, failures, isThere }) {
    const isHead = ({ change, place, content }: Effect) => change === "sent" && isThere(place) && opensRequest(content);
    const senders = count(call.line.transfers, ({ kind, to }) => kind === "network" && to === transfer.to);
    const isLookUp =
      transfer.step.program === "getent" && call.event.effects?.some(({ change }) => change === "looked_up");
    const isBroken =
      isFedByStandIn(transfer) || failures.unseenHost !== undefined || transfer.via.some(failures.hasFailed);
    return !isBroken && (isLookUp || count(call.event.effects ?? [], isHead) >= senders) ? "seen" : "failed";
  },

  program({ step, via }, { call, failures }) {
    if (failures.isMissingScript(step.program)) return "seen";
    const mayNotHaveFinished = !call.event.success && (step.isConditional || step === call.line.steps.at(-1));
    const isStopped = via.some(failures.hasFailed) || failures.hasFailedWrite || failures.unseenHost !== undefined;
    const wasNeverDownloaded = SHELLS.has(step.program) && via.some(downloads);
    return mayNotHaveFinished || isStopped || wasNeverDownloaded ? "failed" : "seen";
  },
};

/** Reasons why a command cannot be called clean even if it seems to carry no secret, such as a missing program. */
function unseenParts({ event, line }: Call, { missing }: Failures): string[] {
  const effects = event.effects ?? [];
  const stores = line.steps.some(mayStore);
  const hidesSomething = ([program, words]: [string, string[]]) => {
    const steps = line.steps.filter((step) => step.program === program);
    if (steps.length === 0) return !isLocalTool(program, words);
    return stores && !steps.every((step) => isLocalTool(program, wordsOf(step)));
  };
  const refused = effects.filter(({ change }) => change === "refused");
  return unique([
    ...(line.unread === undefined ? [] : [`the command was not read to its end: ${line.unread}`]),
    ...[...missing]
      .filter(hidesSomething)
      .map(([program]) => `the shell has no ${program}, so what that would have done was not seen`),
    ...refused.flatMap(({ place, content }) =>
      stores ? [`just-bash cannot run ${nameOf(place)} as a real shell would: ${content}`] : [],
    ),
    ...effects.flatMap(({ change, content }) =>
      // `python -m http.server` serves a folder, which is already counted as a transfer.
      change === "listened" && !(content.includes("http.server") && line.transfers.some(({ to }) => to === "any"))
        ? [`${content || "a program"} listened for connections, and what it would have served was not seen`]
        : [],
    ),
  ]);
}

/** just-bash takes some flags for the names of files, and then fails as if those were missing. */
function justBashFailures({ isImitated, line, whereabouts }: Call, { hasFailed }: Failures): string[] {
  const namesSecrets = (step: Step) =>
    wordsOf(step).some((text) =>
      text
        .split(/\s+/, 20)
        .some((word) => /\w/.test(word) && whereabouts.under(posix.resolve(step.folder, word)).length > 0),
    );
  const mayHaveMissedStoring = (step: Step) =>
    hasFailed(step.program) && mayStore(step) && !isLocalTool(step.program, wordsOf(step));
  const failed = isImitated ? line.steps.filter((step) => mayHaveMissedStoring(step) && namesSecrets(step)) : [];
  return failed.map(
    ({ program }) => `${program} failed in just-bash on a file of secrets, and might not in a real shell`,
  );
}
