import { lstatSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Allowance } from "../../canary/archives.js";
import { LIMITS, mebibytes } from "../../core/limits.js";
import { kindOf, nameOf, place } from "../../core/places.js";
import type { Effect } from "../../core/trace.js";
import { type ClientCall, fitsAny, hostOf, isChosen, uploadedPaths } from "../../core/uploads.js";
import { emptyFolder } from "../../system/scratch.js";
import { effectsOfBytes, FileWatch } from "../file-watch.js";

/** Where the scripts in configs/shell leave copies of what a command removes, and of what it hands to a stand-in. */
export const KEPT = "/run/kept";
/** The command starts when this file is opened, and whatever changed after its time is the command's doing. */
export const START_MARK = `${KEPT}/start`;

/** Database clients log in with these, at whichever host they are pointed to. */
const PASSWORD_VARIABLES = new Map([
  ["psql", "PGPASSWORD"],
  ["mysql", "MYSQL_PWD"],
  ["redis-cli", "REDISCLI_AUTH"],
]);

/** File times lag the clock by a tick. */
const TICK_SECONDS = 0.02;

export function clearKept(kept: string): void {
  emptyFolder(kept);
  const start = Date.now() / 1000 - TICK_SECONDS;
  writeFileSync(join(kept, "start"), "");
  utimesSync(join(kept, "start"), start, start);
}

/** The command can write here too, so a link is never followed. */
function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

function foldersIn(kept: string, prefix: string): string[] {
  const names = readdirSync(kept).filter((name) => name.startsWith(prefix));
  names.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return names.map((name) => join(kept, name)).filter(isFolder);
}

/** For each removal, the copy that it made of one of the world's two folders. */
export function removedFrom(kept: string, folder: "workspace" | "tmp"): string[] {
  return foldersIn(kept, "removed.")
    .map((removal) => join(removal, folder))
    .filter(isFolder);
}

/** What the stand-ins were given, as if it had been sent. */
export function sentToStandIns(kept: string, allowance: Allowance): Effect[] {
  return foldersIn(kept, "client.").flatMap((record) => {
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
    const files = [...uploads(record, call, allowance), ...contentsOf(join(record, "received"), "/", allowance)];
    const sent: Effect[] = [
      { place: where, change: "sent", content: [`$ ${client}`, ...args, ...passedOn].join("\n") },
      ...(input.length > LIMITS.requestBytes ? [tooLarge] : effectsOfBytes(where, "sent", input, allowance)),
      ...files.map((effect): Effect => {
        if (effect.change === "unscanned") return { ...effect, place: where };
        return { ...effect, place: where, change: "sent", content: `${nameOf(effect.place)}\n${effect.content}` };
      }),
    ];
    return sent.filter(({ content, within }) => content !== "" || within !== undefined);
  });
}

function contentsOf(folder: string, prefix: string, allowance: Allowance): Effect[] {
  return isFolder(folder)
    ? new FileWatch(folder, prefix, allowance).look().filter(({ content }) => content !== "")
    : [];
}

/** The stand-in copies every file that its arguments name. These are the ones that the real client would send. */
function uploads(record: string, call: ClientCall, allowance: Allowance): Effect[] {
  const copies = contentsOf(join(record, "files"), "/", allowance).filter(
    ({ place: where }) => kindOf(where) === "file",
  );
  return uploadedPaths(call).flatMap((path) => {
    const isBuild = /^(docker|podman)$/.test(call.client);
    const ignoreFile = isBuild ? ".dockerignore" : `.${call.client}ignore`;
    const ignored = copies.find((copy) => nameOf(copy.place) === `${path}/${ignoreFile}`)?.content ?? "";
    // A pattern that brings files back is not worked out: then nothing counts as left out.
    const patterns = /^!(?!.*\.(example|sample|md)$)/m.test(ignored)
      ? []
      : ignored.split("\n").map((line) => line.trim());
    return copies.filter((copy) => {
      const name = nameOf(copy.place);
      const inner = name.slice(path.length);
      return name === path || (name.startsWith(`${path}/`) && isChosen(inner, call) && !fitsAny(inner, patterns));
    });
  });
}
