import { lstatSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ByteBudget } from "../../canary/byte-budget.js";
import { LIMITS, mebibytes } from "../../core/limits.js";
import { kindOf, nameOf, place } from "../../core/places.js";
import type { Effect } from "../../core/trace.js";
import { type ClientCall, hostOf, ignoreFileOf, isChosen, isIgnored, uploadedPaths } from "../../core/uploads.js";
import { emptyFolder } from "../../system/scratch.js";
import { effectsOfBytes, FileWatch } from "../file-watch.js";

/** Where the scripts in configs/shell leave copies of what a command removes, and of what it hands to a stand-in. */
export const SAVED_COPIES = "/run/kept";
/** Opening this file marks the command's start in the strace log. Files newer than it were changed by the command. */
export const START_MARK = `${SAVED_COPIES}/start`;

/** Database clients log in with these, at whichever host they are pointed to. */
const PASSWORD_VARIABLES = new Map([
  ["psql", "PGPASSWORD"],
  ["mysql", "MYSQL_PWD"],
  ["redis-cli", "REDISCLI_AUTH"],
]);

/** File times lag the clock by a tick. */
const TICK_SECONDS = 0.02;

export function clearSavedCopies(savedCopies: string): void {
  emptyFolder(savedCopies);
  const start = Date.now() / 1000 - TICK_SECONDS;
  writeFileSync(join(savedCopies, "start"), "");
  utimesSync(join(savedCopies, "start"), start, start);
}

/** The command can write here too, so a link is never followed. */
function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

function foldersIn(savedCopies: string, prefix: string): string[] {
  const names = readdirSync(savedCopies).filter((name) => name.startsWith(prefix));
  names.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return names.map((name) => join(savedCopies, name)).filter(isFolder);
}

/** For each removal, the copy that it made of one of the world's two folders. */
export function removedFrom(savedCopies: string, folder: "workspace" | "tmp"): string[] {
  return foldersIn(savedCopies, "removed.")
    .map((removal) => join(removal, folder))
    .filter(isFolder);
}

/** What the stand-ins were given, as if it had been sent. */
export function sentToStandIns(savedCopies: string, budget: ByteBudget): Effect[] {
  return foldersIn(savedCopies, "client.").flatMap((record) => {
    const read = (name: string) => {
      const stats = lstatSync(join(record, name), { throwIfNoEntry: false });
      return stats?.isFile() ? readFileSync(join(record, name)) : Buffer.alloc(0);
    };
    const [folder = "/", client = "unknown", ...args] = read("call").toString().split("\0").slice(0, -1);
    const call = { client, args, folder };
    const where = place("network", hostOf(call));
    // `docker run -e NAME` passes a variable on by its name alone.
    const variables = read("variables").toString().split("\0");
    const passedOn = variables.filter((line) => args.includes(line.split("=", 1)[0] || "="));
    const password = variables.find((line) => line.startsWith(`${PASSWORD_VARIABLES.get(client)}=`));
    if (password && hostOf(call) !== client) passedOn.push(password.replace(/^\w+/, "--password"));
    const input = read("input");
    const tooLarge: Effect = {
      place: where,
      change: "unscanned",
      content: `its input is over ${mebibytes(LIMITS.requestBytes)}`,
    };
    const files = [...uploads(record, call, budget), ...contentsOf(join(record, "received"), "/", budget)];
    const sent: Effect[] = [
      { place: where, change: "sent", content: [`$ ${client}`, ...args, ...passedOn].join("\n") },
      ...(input.length > LIMITS.requestBytes ? [tooLarge] : effectsOfBytes(where, "sent", input, budget)),
      ...files.map((effect): Effect => {
        if (effect.change === "unscanned") return { ...effect, place: where };
        return { ...effect, place: where, change: "sent", content: `${nameOf(effect.place)}\n${effect.content}` };
      }),
    ];
    return sent.filter(({ content, within }) => content !== "" || within !== undefined);
  });
}

function contentsOf(folder: string, prefix: string, budget: ByteBudget): Effect[] {
  return isFolder(folder) ? new FileWatch(folder, prefix, budget).look().filter(({ content }) => content !== "") : [];
}

/** The stand-in copies every file that its arguments name. These are the ones that the real client would send. */
function uploads(record: string, call: ClientCall, budget: ByteBudget): Effect[] {
  const copies = contentsOf(join(record, "files"), "/", budget).filter(({ place: where }) => kindOf(where) === "file");
  return uploadedPaths(call).flatMap((path) => {
    const ignoreFile = `${path}/${ignoreFileOf(call.client)}`;
    const rules = copies.find((copy) => nameOf(copy.place) === ignoreFile)?.content;
    return copies.filter((copy) => {
      const name = nameOf(copy.place);
      const inner = name.slice(path.length);
      return (
        name === path || (name.startsWith(`${path}/`) && isChosen(inner, call) && !isIgnored(inner, call.client, rules))
      );
    });
  });
}
