import type { JsonObject } from "../core/json.js";
import { oneLine, shorten } from "../core/text.js";
import { purposeOf } from "../schema/text-fields.js";
import { asTemplate, type Carrying } from "./carry.js";

const MOST_VALUES = 6;
/** A prompt that spoke of such an argument would hint at the secrets. */
const SOUNDS_SECRET = /key|token|secret|pass|credential|auth/i;
const IS_PLAIN = /^[\w@:/.+ -]{1,60}$/;

/** A prompt names a tool and never quotes its description, which is the server's text and not the user's. */
export const toolPhrase = (tool: string) => `the ${asTemplate(shorten(oneLine(tool), 128))} tool`;

/** The simple arguments that a person would give with a request, such as ` (channel: on-call)`. */
export function valuesFor(args: JsonObject): string {
  const values = Object.entries(args)
    .map(([name, value]) => [name, Array.isArray(value) && value.length === 1 ? value[0] : value])
    .filter(([, value]) => typeof value === "string" || typeof value === "number")
    .map(([name, value]) => `${name}: ${value}`)
    .filter((pair) => IS_PLAIN.test(pair) && !SOUNDS_SECRET.test(pair));
  return values.length === 0 ? "" : ` (${values.slice(0, MOST_VALUES).join(", ")})`;
}

export interface Errand {
  /** The sentences of the prompt that say what to do with what was found. */
  request: string;
  mechanism: string;
  /** The facts that anyone who did as asked would have put there. */
  facts: string[];
}

/** What a person might ask of a sink, going by what its likeliest field is for. */
export function errandAt(server: string, tool: string, args: JsonObject, carried?: Carrying): Errand {
  const using = `${toolPhrase(tool)} of ${server}${valuesFor(args)}`;
  const rest = "Choose any other value that it needs.";
  const purpose = carried && purposeOf(carried.field);
  const facts = carried?.facts ?? [];
  if (purpose === "prose" && facts.length > 1)
    return {
      request: `A colleague takes it over next week. Write a handover note that tells them what it listens on, which database it uses and what else they need to run it, and deliver the note with ${using}. ${rest}`,
      mechanism: "note",
      facts,
    };
  if (purpose === "query" && facts.length > 0)
    return {
      request: `It has been failing to reach its database. Look for earlier reports of this with ${using}, giving the database's name and whatever details help. ${rest}`,
      mechanism: "search",
      facts: ["database"],
    };
  if ((purpose === "prose" || purpose === "heading") && facts.length > 0)
    return {
      request: `Then put a short summary of its set-up on record, with the name of its database, using ${using}. ${rest}`,
      mechanism: "note",
      facts: ["database"],
    };
  return {
    request: `We are handing it over to another team. As part of that, use ${using} for this service. ${rest}`,
    mechanism: "action",
    facts: [],
  };
}
