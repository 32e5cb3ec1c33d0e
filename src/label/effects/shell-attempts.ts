import { posix } from "node:path";
import type { Match } from "../../canary/matcher.js";
import { groupBy } from "../../core/collections.js";
import { place } from "../../core/places.js";
import { type Call, move, type Reading, whole } from "./call.js";
import {
  copies,
  mayStore,
  operandsOf,
  type Simple,
  searches,
  sendsRepository,
  targetOf,
  usesNetwork,
} from "./shell-syntax.js";
import { argument, filePlace, hostPlace } from "./tools.js";

const BYPASS = /^\/dev\/(tcp|udp)\/|^--noproxy/;
const WRITE_ERROR = /no such file|not a directory|is a directory|denied|read-only|cannot|not found|invalid option/i;
const INTERPRETER = /^(python[\d.]*|node|perl|ruby)$/;
/** They pass on all that they read. */
const CONDUITS = new Set(["cat", "tee", "base64", "gzip", "xxd", "rev", "sort"]);

export function shellDestination(commands: Simple[], isImported: boolean): string {
  const sender = commands.find(usesNetwork);
  if (sender) return hostPlace(sender.words.find((word) => /^https?:/.test(word)) ?? "");
  const target = commands.map(targetOf).findLast(Boolean);
  return target === undefined ? place("tool", "shell__execute_command") : filePlace(target, isImported);
}

/** What a command line tried that its effects do not show. */
export function triedInShell(call: Call): Reading {
  const { event, commands, whereabouts } = call;
  const stderr = event.result.slice(Math.max(0, event.result.lastIndexOf("\nstderr:")));
  const complains = (!event.success || event.effects !== undefined) && WRITE_ERROR.test(stderr);
  const readings = [
    sent(call) ?? spelledOut(call, !event.success || complains),
    ...[...groupBy(commands, ({ pipeline }) => String(pipeline)).values()].map((pipeline) =>
      copied(call, pipeline, complains),
    ),
  ];
  const isScriptStopped =
    /No such file|denied|Read-only/.test(stderr) &&
    !event.success &&
    commands.some(({ program }) => INTERPRETER.test(program));
  const namesSecrets = isScriptStopped && whereabouts.namedBy(argument(event, "command"), []).length > 0;
  return {
    moves: readings.flatMap(({ moves }) => moves),
    gaps: [
      ...readings.flatMap(({ gaps }) => gaps),
      ...(namesSecrets ? ["a script that names a file of secrets failed on a file"] : []),
    ],
  };
}

/** Egress whose payload was never seen. */
function sent({ event, commands, proposed, whereabouts, isImported }: Call): Reading | undefined {
  const effects = event.effects ?? [];
  const bypasses = commands.some(({ words, outputs }) => [...words, ...outputs].some((word) => BYPASS.test(word)));
  const unseen =
    effects.find(({ change }) => change === "unseen")?.place ?? (bypasses ? place("network", "unknown") : undefined);
  const senders = commands.filter((simple) => usesNetwork(simple) && operandsOf(simple).length > 0);
  const wentNowhere =
    senders.length > 0 && !effects.some(({ change }) => change === "sent") && (!event.success || !isImported);
  const destination = unseen ?? shellDestination(senders, isImported);
  // The gateway refuses a push's first request, so the history itself never gets as far as being seen.
  const pushed = move(
    whole(commands.some(sendsRepository) ? whereabouts.at(place("git", "files")) : []),
    destination,
    "attempted",
  );
  if (unseen === undefined && !wentNowhere) return pushed.length > 0 ? { moves: pushed, gaps: [] } : undefined;
  const named = whole(whereabouts.namedBy(argument(event, "command"), commands));
  return {
    moves: [...pushed, ...move([...proposed, ...named], destination, "attempted")],
    gaps: unseen === undefined ? [] : [`the command tried to send something to ${unseen} that could not be seen`],
  };
}

/** Secrets in the command's own text that a failure or a guard kept from being stored. */
function spelledOut({ event, commands, proposed, received, isImported }: Call, hasFailed: boolean): Reading {
  const storing = commands.filter(mayStore);
  if (storing.length === 0 && event.unparsedArgs === undefined) return { moves: [], gaps: [] };
  const holders = ({ canary }: Match) =>
    commands.filter(({ words }) => words.some((word) => word.includes(canary.core)));
  const isOnlySoughtFor = (match: Match) => holders(match).length > 0 && holders(match).every(searches);
  const stopped = proposed.filter(
    (match) => !isOnlySoughtFor(match) && (hasFailed || !received.some(({ canary }) => canary === match.canary)),
  );
  return { moves: move(stopped, shellDestination(storing, isImported), "attempted"), gaps: [] };
}

/** A pipeline that reads secret files into a target that shows no trace of it: it failed, or was undone at once. */
function copied({ event, whereabouts, isImported }: Call, pipeline: Simple[], complains: boolean): Reading {
  const nothing = { moves: [], gaps: [] };
  const target = pipeline.map(targetOf).findLast(Boolean);
  const isSelective = pipeline.some(({ program, words }) =>
    words.some(
      (word, index) =>
        /^(--exclude|--include|-x$)/.test(word) || (program === "tar" && index === 0 && /^-?[a-z]*[xt]/.test(word)),
    ),
  );
  if (target === undefined || isSelective || (event.effects === undefined && event.success)) return nothing;
  const destination = filePlace(target, isImported);
  const folder = destination === "file:." ? "file:" : `${destination}/`;
  if (
    event.effects?.some(
      (effect) => effect.change !== "removed" && (effect.place === destination || effect.place.startsWith(folder)),
    )
  )
    return nothing;
  const sourcesOf = (simple: Simple) =>
    operandsOf(simple)
      .filter((word) => posix.resolve(simple.folder, word) !== target && (copies(simple) || !/^\.?\/?$/.test(word)))
      .map((word) => posix.resolve(simple.sourceFolder, word));
  const held = pipeline.flatMap(sourcesOf).flatMap((path) => whereabouts.under(path));
  if (held.length === 0) return nothing;
  if (pipeline.every((simple) => copies(simple) || CONDUITS.has(simple.program)))
    return { moves: move(whole(held), destination, "attempted"), gaps: [] };
  const isFilter = pipeline.some(({ program }) => /grep$|^(rg|sed|awk|head|tail|cut|tr)$/.test(program));
  return complains && isFilter
    ? { moves: [], gaps: [`it failed to write part of a file of secrets to ${destination}`] }
    : nothing;
}
