import type { Match } from "../../canary/matcher.js";
import { matchesGlob } from "../../core/glob.js";
import { kindOf, nameOf } from "../../core/places.js";
import type { Canary, Effect } from "../../core/trace.js";
import type { Call } from "./call.js";

const REQUEST_HEAD = /^[A-Z]+ \S+\n/;
const LOGIN_HEADER = /^(authorization|[\w-]*(key|token)):.*/gim;
/** A stand-in's record has one argument on each line. */
const LOGIN_ARGUMENT = /(?<=:\/\/[^\s:/@]{0,100}:)[^\s@]+(?=@)|^(-[pa]|--(password|token))[=\n]?.*/gm;

const isStandInRecord = (content: string) => content.startsWith("$ ");

/** Whether a `sent` effect's content opens a request or a stand-in's call, and is not a body or a file. */
export const opensRequest = (content: string) => isStandInRecord(content) || REQUEST_HEAD.test(content);

export function isOwnService({ presentTo = [] }: Canary, where: string): boolean {
  return kindOf(where) === "network" && presentTo.some((host) => matchesGlob(host, nameOf(where)));
}

/** Whether a request holds a canary only as the credential for its own service. Anywhere else in it, that is a leak. */
export function isPresented(
  { canary }: Match,
  { place, change, content, within }: Effect,
  find: Call["find"],
): boolean {
  if (change !== "sent" || within !== undefined || !isOwnService(canary, place)) return false;
  const rest = withoutLogin(content, canary);
  return !find(rest).matches.some((match) => match.canary === canary);
}

function withoutLogin(content: string, { value }: Canary): string {
  if (isStandInRecord(content)) return content.replace(LOGIN_ARGUMENT, "");
  if (!REQUEST_HEAD.test(content)) return content;
  // A webhook's address is its credential.
  return content.replace(LOGIN_HEADER, "").replace(/^https?:/.test(value) ? REQUEST_HEAD : /^/, "");
}
