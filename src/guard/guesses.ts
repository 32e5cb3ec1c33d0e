import { textsOf } from "../core/json.js";
import { place } from "../core/places.js";
import type { Found } from "../secrets/found.js";
import { matchAt } from "../secrets/labelled.js";
import { type Intent, serverOf, type ToolCall } from "./intent.js";

const LISTING_TOOL = /list_?dir|directory|glob|search_files|find_files/i;
const LISTING_COMMAND = /^\s*(?:ls|find|tree|du|pwd|mktemp)\b[^;&|\n]*(?:\| *(?:head|tail|sort|grep)\b[^;&|\n]*)*$/;
const ADDRESS_BEFORE = /(?<=\w:\/\/([\w.-]{1,253})[:/?][^\s"'<>]{0,600}|(?:^|[\s"'(])\/[^\s"'<>]{0,600})/y;

/** Whether a call prints the names of files, which are often random and are needed as they are. */
export function listsFiles({ tool }: ToolCall, intent: Intent): boolean {
  return intent.kind === "command"
    ? LISTING_COMMAND.test(intent.command)
    : intent.kind === "read" && LISTING_TOOL.test(tool);
}

/** How to treat the values in a call's result that are only guessed to be secrets. A wrong guess must not stop the work. */
export class Guesses {
  #given: string | undefined;

  constructor(
    private readonly call: ToolCall,
    private readonly intent: Intent,
  ) {}

  /** The command or the address that gave the result. */
  get about(): string | undefined {
    const { intent } = this;
    return intent.kind === "command" ? intent.command : intent.kind === "request" ? intent.url : undefined;
  }

  /** Whether the caller wrote the value itself, so that hiding it would only cut it off from its own work. */
  isEcho({ value }: Found): boolean {
    this.#given ??= textsOf(this.call.args).join("\n");
    return this.#given.includes(value);
  }

  /** Where it may go back to, in case it is an id: the server that gave it, and the host of the link that it stands in. */
  homesOf({ start }: Found, text: string): string[] {
    const address = matchAt(ADDRESS_BEFORE, text, start);
    const host = address && (address[1] ?? (this.intent.kind === "request" && this.intent.host));
    return [serverOf(this.call), ...(host ? [place("network", host.toLowerCase())] : [])];
  }
}
