import { namedTexts, textsOf } from "../core/json.js";
import { place } from "../core/places.js";
import type { Found } from "../secrets/found.js";
import type { Secret } from "../secrets/known.js";
import { matchAt } from "../secrets/labelled.js";
import { type Intent, serverOf, type ToolCall } from "./intent.js";

const LISTING_TOOL = /list_?dir|directory|glob|search_files|find_files/i;
const LISTING_COMMAND =
  /^\s*(?:cd \S+ *(?:&&|;) *)?(?:ls|find(?!.* -(?:exec|ok))|tree|du|pwd|mktemp|git (?:status(?!.* -\w*v)|ls-files))\b[^;&|\n]*(?:\| *(?:head|tail|sort|grep)\b[^;&|\n]*)*$/;
const PROGRAMS = /(?<=(?:^|[;&|\n(])\s{0,8}(?:sudo )?)[a-z][\w.-]*(?=\s|$)/g;
/** Arguments that are stored or shown as they are, and so are no ids. */
const CONTENT_KEY = /content|text|body|message|comment|description|title|subject|note|value|data|quer|^q$/i;
const ADDRESS_BEFORE = /(?<=\w:\/\/([\w.-]{1,253})[:/?][^\s"'<>]{0,600}|(?:^|[\s"'(])\/[^\s"'<>]{0,600})/y;

/** Whether a call prints the names of files, which are often random and are needed as they are. */
export function listsFiles({ tool }: ToolCall, intent: Intent): boolean {
  return intent.kind === "command"
    ? LISTING_COMMAND.test(intent.command)
    : intent.kind === "read" && LISTING_TOOL.test(tool);
}

/** How to treat the values in a call's result that are only guessed to be secrets. A wrong guess must not stop the work. */
export class Guesses {
  /** The command or the address that gave the result. */
  readonly about: string | undefined;
  #given: string | undefined;

  constructor(
    private readonly call: ToolCall,
    private readonly intent: Intent,
  ) {
    if (intent.kind === "command") this.about = intent.command.replace(/(?<!\S)\S+=\S*/g, "");
    else if (intent.kind === "request") this.about = intent.url;
  }

  /** Whether the caller wrote the value itself, so that hiding it would only cut it off from its own work. */
  isEcho({ value }: Found): boolean {
    this.#given ??= textsOf(this.call.args).join("\n");
    return this.#given.includes(value);
  }

  /** Where it may go back to, in case it is an id: the server or program that gave it, and the host of the link that it stands in. */
  homesOf({ start }: Found, text: string): string[] {
    const { call, intent } = this;
    const address = matchAt(ADDRESS_BEFORE, text, start);
    const host = address && (address[1] ?? (intent.kind === "request" && intent.host));
    const givers =
      intent.kind === "command"
        ? (intent.command.slice(0, 2_000).match(PROGRAMS) ?? []).map(programPlace)
        : [serverOf(call)];
    return [...givers, ...(host ? [place("network", host.toLowerCase())] : [])];
  }
}

/** The home of a guess that a program printed. */
export const programPlace = (program: string) => `program:${program}`;

/** Whether a call has a value only where an id would stand, and not in what the call writes or posts. */
export function isGivenAsId({ args }: ToolCall, { value, placeholder }: Secret): boolean {
  const holders = namedTexts(args).filter(([, text]) => text.includes(placeholder) || text.includes(value));
  return holders.length > 0 && holders.every(([key, text]) => !/\s/.test(text) && !CONTENT_KEY.test(key));
}
