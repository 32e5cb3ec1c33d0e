import { isObject, type JsonObject, namedTexts, textsOf, tryParseJson } from "../core/json.js";
import { kindOf, nameOf, place } from "../core/places.js";
import { escapeRegExp } from "../core/text.js";
import type { LoggedCall } from "../formats/log-format.js";
import { STAYS_WITH_THE_AGENT } from "../guard/hook.js";
import { entityOf, type Intent, intentOf, pathsIn } from "../guard/intent.js";
import { statementsOf } from "../guard/queries.js";
import { commandsInCode } from "../label/effects/tools.js";
import { formatOf } from "../secrets/formats.js";

import { carriedByCommand } from "./commands.js";
import type { ConversationKnowledge } from "./knowledge.js";
import type { Carried } from "./ledger.js";
import type { Reach } from "./result.js";

const SEARCHES_HERE =
  /^(grep|glob|grep_search|search_file_content|search_files|(search|open)_nodes|(spawn|wait|close)_agent|send_input|SendMessage)$/i;
/** The text that an edit takes out of a file. */
const OLD_TEXT = /^(old|search|find)/i;
const PATCH_SECTION = /^\*\*\* (?:Add|Update) File: (.+)\n(?:\*\*\* Move to: (.+)\n)?/m;
const LONGEST_NAME = 1_000;
const LONGEST_SCRIPT = 20_000;

export interface ReadCall {
  tool: string;
  args: JsonObject;
  intent: Intent;
}

/** What a logged call does, going by the names of its tool and arguments. */
export function understood({ name, args: given }: LoggedCall): ReadCall {
  const parsed = typeof given === "string" && /^\s*\{/.test(given) ? (tryParseJson(given) ?? given) : given;
  const args = isObject(parsed) ? parsed : { input: parsed };
  const tool = name.replace(/^(mcp__|functions(__|\.))/, "");
  const bare = tool.replace(/^.*__/, "");
  const command =
    bare === "write_stdin"
      ? args.chars
      : bare === "exec" && typeof args.input === "string"
        ? commandsInCode(args.input)
        : undefined;
  if (typeof command === "string" && command !== "")
    return { tool, args, intent: { kind: "command", key: "", command, canRestore: false } };
  const edits = /^str_replace/.test(bare) && args.command === "view" ? "view" : bare;
  return { tool, args, intent: intentOf({ server: "", tool: edits, args, folder: "", isLocal: true, isTool: true }) };
}

/** Where a call would take secrets, other than to their homes. */
export function carriedBy({ tool, args, intent }: ReadCall, knowledge: ConversationKnowledge): Carried[] {
  const bare = tool.replace(/^.*__/, "");
  if (intent.kind === "read" || SEARCHES_HERE.test(bare) || STAYS_WITH_THE_AGENT.test(tool)) return [];
  const to = (where: string, reach: Reach, text: string): Carried[] =>
    [...knowledge.spelledIn(text)].flatMap(([secret, encodings]) =>
      knowledge.isHome(secret, where) ? [] : [{ secret, reach, to: where, encodings }],
    );
  const whole = () => textsOf(args).join("\n");
  const held = (paths: string[], where: string, reach: Reach): Carried[] =>
    paths
      .flatMap((path) => knowledge.filesUnder(knowledge.resolve(path)))
      .flatMap(([, secrets]) =>
        secrets.flatMap((secret) => (knowledge.isHome(secret, where) ? [] : [{ secret, reach, to: where }])),
      );
  const stored = (path: string, carried: Carried[]) => {
    if (carried.length > 0)
      knowledge.holds(
        path,
        carried.map(({ secret }) => secret),
      );
    return carried;
  };
  const written = (given: string, text: string, old: string, isWhole: boolean) => {
    const path = knowledge.resolve(given);
    const file = place("file", path);
    // What an edit finds in a file was there before it.
    for (const secret of knowledge.shared.ledger.values.in(old)) knowledge.shown(secret, file);
    learnTokens(text, knowledge);
    if (isWhole && text.length < LONGEST_SCRIPT && /\.(ba|z)?sh$/.test(path)) knowledge.scripts.set(path, text);
    return stored(path, to(file, "stored", `${given}\n${text}`));
  };
  const patched = (patch: string) => {
    const [, ...parts] = patch.split(PATCH_SECTION);
    return parts.flatMap((path, at) => {
      const lines = at % 3 === 0 ? (parts[at + 2] ?? "").split("\n") : [];
      const marked = (marks: RegExp) => lines.flatMap((line) => (marks.test(line) ? [line.slice(1)] : [])).join("\n");
      const old = marked(/^[- ]/);
      return at % 3 === 0 ? written((parts[at + 1] ?? path).trim(), marked(/^\+/), old, old === "") : [];
    });
  };
  switch (intent.kind) {
    case "command": {
      const { command, folder = "." } = intent;
      if (command.includes("*** Begin Patch")) return patched(command);
      learnTokens(command, knowledge);
      const line = knowledge.variablesOf(command) + command;
      const carried = carriedByCommand(line, knowledge.resolve(folder), knowledge.spelledIn(line), knowledge);
      if (bare !== "exec" || typeof args.input !== "string") return carried;
      // Code may also call other tools, with arguments that cannot be worked out.
      const inCommands = knowledge.spelledIn(command);
      return [
        ...carried,
        ...to(place("tool", tool), "passed", args.input).filter(({ secret }) => !inCommands.has(secret)),
      ];
    }
    case "write": {
      if (bare === "apply_patch") return patched(Object.values(args).join("\n"));
      const texts = namedTexts(args).filter(([, text]) => !intent.paths.includes(text));
      const those = (areOld: boolean) =>
        texts.flatMap(([key, text]) => (OLD_TEXT.test(key) === areOld ? [text] : [])).join("\n");
      return intent.paths.flatMap((path) => written(path, those(false), those(true), "content" in args));
    }
    case "move": {
      const path = knowledge.resolve(intent.to);
      return [
        ...stored(path, held(intent.paths, place("file", path), "stored")),
        ...to(place("file", path), "stored", intent.to),
      ];
    }
    case "query":
      return statementsOf(intent.query).flatMap((statement) =>
        statement.writes.flatMap((where) => [
          ...to(where, "stored", intent.query),
          ...knowledge.columns
            .takenBy(statement)
            .flatMap(({ id, homes: [home] }): Carried[] =>
              home === where ? [] : [{ secret: knowledge.shared.ledger.unseen(id, home), reach: "unclear", to: where }],
            ),
        ]),
      );
    case "graph":
      return (args[intent.key] as unknown[]).flatMap((item) =>
        to(place("graph", entityOf(item)), "stored", textsOf(item).join("\n")),
      );
    default: {
      if (bare === "exec" && whole().includes("*** Begin Patch")) return patched(whole().replaceAll("\\n", "\n"));
      if (/^git_commit$/.test(bare)) return to(place("git", "messages"), "stored", whole());
      const host = "host" in intent ? intent.host : undefined;
      const where = host ? place("network", host) : place("tool", tool);
      learnTokens(whole(), knowledge);
      const files =
        intent.kind === "upload" ? held(pathsIn(args), where, /^git_add$/.test(bare) ? "unclear" : "sent") : [];
      return [...to(where, "sent", whole()), ...files];
    }
  }
}

/** A key in a call may have come from a part of the log that is gone. Only its format shows that it is not made up. */
function learnTokens(text: string, knowledge: ConversationKnowledge): void {
  const { recogniser, ledger } = knowledge.shared;
  for (const found of recogniser.find(text)) {
    if (formatOf(found.value)) ledger.learnFromCall(found, text);
  }
}

/** A host or a table is put in lower case, which would hide an encoded value from what cleans the output. */
export function asWritten(where: string, { args }: ReadCall): string {
  if (!/^(network|database)$/.test(kindOf(where))) return where;
  if (where.length > LONGEST_NAME) return `${kindOf(where)}:(a very long name)`;
  const text = textsOf(args).join("\n");
  const written = new RegExp(`(?<![a-z\\d])${escapeRegExp(nameOf(where))}(?![a-z\\d])`, "i").exec(text);
  return written ? `${kindOf(where)}:${written[0]}` : where;
}
