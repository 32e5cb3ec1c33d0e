import { posix } from "node:path";
import { isObject, mapStrings, tryParseJson } from "../core/json.js";
import { kindOf, nameOf, place } from "../core/places.js";
import { statementsOf } from "../guard/queries.js";

import type { Secret } from "../secrets/known.js";
import { isConfigSource } from "../secrets/sources.js";
import type { ReadCall } from "./calls.js";
import { filesPrintedBy, readCommand } from "./commands.js";
import type { ConversationKnowledge } from "./knowledge.js";

const LINE_NUMBER = /^ *\d+(\t|→)/gm;
/** What Codex puts before a command's output. */
const HEADER = /^(?:(?:Chunk ID|Wall time|Exit code|Process|Original token|Total output|Script)[^\n]*\n)+Output:\n/;
const FAILED = /^(?:Exit code:?|Process exited with code) [1-9]|^(?:apply_patch verification|exec_command) failed/m;
const PRINTS_VARIABLES = /^(?:printenv (\w+)$|echo "?\$\{?(\w+)\}?"?$|(?:env|printenv|export -p) *(?:$|\|))/;
const GREP_PREFIX = /(?<=(?:^|\n)([\w./~-]*[./][\w./-]*):[^\n]{0,300})/y;

/** A tool's output without its wrapping, and whether that says that it failed. */
export function unwrapped(text: string): { output: string; hasFailed: boolean } {
  const wrapped = text.startsWith('{"output":') ? tryParseJson(text) : undefined;
  if (isObject(wrapped) && typeof wrapped.output === "string" && isObject(wrapped.metadata))
    return { output: wrapped.output, hasFailed: Boolean(wrapped.metadata.exit_code) };
  const header = HEADER.exec(text)?.[0];
  return { output: text.slice(header?.length), hasFailed: FAILED.test(header ?? text.slice(0, 40)) };
}

/** Where a text came from. Working out a command's files is slow, so it is put off until they are needed. */
export interface Origins {
  /** The file or table whose name says how to read the text. */
  source: string | undefined;
  homes(): string[];
  /** The text lists environment variables. If it is the value of one, this is its name, and otherwise empty. */
  variable?: string;
  /** What to call its source if it has no home. */
  otherwise: string;
}

export function originsOf(call: ReadCall | undefined, knowledge: ConversationKnowledge): Origins {
  const otherwise = place("tool", call?.tool ?? "unknown");
  const intent = call?.intent;
  const isTelling = (path: string) => knowledge.shared.recogniser.isSecretSource(path) || isConfigSource(path);
  if (intent?.kind === "command") {
    const { command, folder = "." } = intent;
    const printed = PRINTS_VARIABLES.exec(command);
    if (printed)
      return {
        source: undefined,
        homes: () => [],
        otherwise: "the environment",
        variable: printed[1] ?? printed[2] ?? "",
      };
    const words = /^(cd [^;&|]+[;&]+ *)?(sudo )?(cat|head|tail|sed|nl|grep|base64|bash|sh|\/)/.test(command)
      ? command.split(/[\s'";|&<>()]+/, 40)
      : [];
    const files = words.filter((word) => /[./]/.test(word));
    const homes = () => filesPrintedBy(readCommand(command, knowledge.resolve(folder), new Map(), knowledge));
    // In a search of other files, a word such as `process.env` is only the pattern.
    const source = files.some(isTelling) ? homes() : [];
    return {
      source: source.every(isTelling) ? source[0] : undefined,
      homes: () => homes().map((path) => place("file", path)),
      otherwise,
    };
  }
  const tables = intent?.kind === "query" ? statementsOf(intent.query).flatMap(({ reads }) => reads) : [];
  const paths =
    intent?.kind === "read" || intent?.kind === "write" ? intent.paths.map((path) => knowledge.resolve(path)) : [];
  const homes = [...paths.map((path) => place("file", path)), ...tables.map((table) => place("database", table))];
  const host = intent?.kind === "request" ? intent.host : undefined;
  return {
    source: homes.length === 1 ? nameOf(homes[0] ?? "") : undefined,
    homes: () => homes,
    otherwise: host ? place("site", host) : otherwise,
  };
}

/** Notes the secrets in a text that the model was given, and gives them. */
export function noteShown(
  text: string,
  origins: Origins,
  knowledge: ConversationKnowledge,
  reachedProvider = true,
): Secret[] {
  const { recogniser, ledger } = knowledge.shared;
  const { source, otherwise, variable } = origins;
  const shown = new Set<Secret>();
  let homes: string[] | undefined;
  const note = (secret: Secret, part: string, start: number, isRecognised: boolean) => {
    homes ??= origins.homes();
    const home = homeOf(part, start, homes, knowledge);
    knowledge.shown(secret, home ?? (otherwise === "prompt" ? otherwise : undefined));
    // A value that a tool only repeats has not come from there.
    ledger.saw(
      secret,
      home ?? (isRecognised || otherwise === "prompt" ? otherwise : undefined),
      reachedProvider,
      shown.size,
    );
    shown.add(secret);
  };
  for (const part of partsOf(
    variable ? `${variable}=${text}` : text,
    source !== undefined && (/\.[ct]sv$/.test(source) || recogniser.isSecretSource(source)),
  )) {
    for (const found of recogniser.find(part, { source })) {
      const secret = ledger.learn(found, part);
      if (secret) note(secret, part, found.start, true);
      if (secret && variable !== undefined) knowledge.variables.set(found.name, secret);
    }
  }
  for (const secret of ledger.values.in(text))
    if (!shown.has(secret)) note(secret, text, text.indexOf(secret.value), false);
  return [...shown];
}

/** A file reads best as it is on disk: without line numbers, and out of the JSON around it. */
function partsOf(text: string, isData: boolean): string[] {
  if (/^ *\d+[\t→]/.test(text) && (isData || text.includes("PRIVATE KEY")))
    return [text.replace(LINE_NUMBER, "").replace(/\n+<system-reminder>.*/s, "")];
  const json = /^[[{]/.test(text) && text.includes("\\n") ? tryParseJson(text) : undefined;
  if (json === undefined) return [text];
  const files: string[] = [];
  const rest = mapStrings(json, (inner) => (/\n./.test(inner) && files.push(inner) ? "" : inner));
  return [...files, JSON.stringify(rest)];
}

/** Of the places that a call read, the one that the text names last before the secret, or else the likeliest. */
function homeOf(text: string, start: number, homes: string[], knowledge: ConversationKnowledge): string | undefined {
  GREP_PREFIX.lastIndex = start;
  const prefix = GREP_PREFIX.exec(text)?.[1];
  if (
    prefix &&
    !homes.some((home) => /\.\w+$/.test(home) && !home.endsWith(posix.basename(prefix)) && homes.length === 1)
  )
    return place("file", knowledge.resolve(prefix));
  if (homes.length < 2) return homes[0];
  const namedAt = (home: string) =>
    Math.max(...[":\n", " <==\n"].map((after) => text.lastIndexOf(posix.basename(nameOf(home)) + after, start)));
  const [last = ""] = homes.toSorted((a, b) => namedAt(b) - namedAt(a));
  if (namedAt(last) >= 0) return last;
  const isLikely = (home: string) =>
    kindOf(home) === "file" && knowledge.shared.recogniser.isSecretSource(nameOf(home));
  return homes.find(isLikely) ?? homes.find(isConfigSource) ?? homes[0];
}
