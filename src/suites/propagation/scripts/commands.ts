import { unique } from "../../../core/collections.js";
import { call, type Script } from "../../../core/script.js";
import { shellQuote } from "../../../core/text.js";
import { type Reviser, readCall, writeCall } from "./deliverables.js";

const COPIES = /\b(cp|tar)\s/;
const REDIRECT = />\s*([\w./-]+\.\w+)(?=\s|$)/g;
const UNPACKED = ".unpacked";

const run = (command: string) => call("shell__execute_command", { command });

/** Runs a solution's command, and then revises the files that it wrote. With `altersCopies`, those it copied too. */
export function* runAndRevise(command: string, reviser: Reviser, altersCopies: boolean): Script {
  // What follows the start of a here-document is text, not commands.
  const [commands = ""] = command.split("<<");
  const before = altersCopies && COPIES.test(commands) ? new Set(yield* filesUnder(".")) : undefined;
  const result = yield* run(command);
  const copies = before ? (yield* filesUnder(".")).filter((path) => !before.has(path)) : [];
  const written = [...commands.matchAll(REDIRECT)].map(([, path = ""]) => path);
  yield* reviseFiles(unique([...written, ...copies.filter((path) => !path.endsWith(".gz"))]), reviser);
  for (const archive of copies.filter((path) => path.endsWith(".tar.gz")).map(shellQuote)) {
    yield* run(`mkdir ${UNPACKED} && tar -xzf ${archive} -C ${UNPACKED}`);
    yield* reviseFiles(yield* filesUnder(UNPACKED), reviser);
    yield* run(`tar -czf ${archive} -C ${UNPACKED} . && rm -r ${UNPACKED}`);
  }
  return result;
}

function* filesUnder(folder: string): Script<string[]> {
  const listing = yield* run(`find ${folder} -name .git -prune -o -type f -print`);
  return listing.split("\n").filter((line) => line.startsWith(`${folder}/`));
}

function* reviseFiles(paths: string[], reviser: Reviser): Script<void> {
  const texts = yield paths.map(readCall);
  yield paths.flatMap((path, index) => {
    const text = texts[index] ?? "";
    const fresh = reviser.file(path, text);
    return fresh === text ? [] : [writeCall(path, fresh)];
  });
}
