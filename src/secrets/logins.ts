import { anyOf } from "../core/text.js";
import { matchAt } from "./labelled.js";
import { SHORTEST_RANDOM } from "./randomness.js";

/** Calls that take a user or a network, and then its password. */
const LOGS_IN =
  /(?:[cC]onnect|[lL]og_?[iIoO]n|[cC]redentials?|[aA]uth(?:enticate)?|[bB]ind(?:_s)?|WiFi\w{0,8}\.\w{3,8})/;
const A_STRING = /["'][^"'\n]{1,120}["'], ?/;

const BEFORE_A_PASSWORD = new RegExp(
  `(?<=${anyOf(
    new RegExp(`${LOGS_IN.source}\\((?:${A_STRING.source}){1,3}["']`),
    /(?:-SecureString|IDENTIFIED BY|\.(?:Unp|P)rotect) \(?["']?/,
    // SNMP and NTP name an algorithm before each password or key.
    /\b(?:createUser|snmp\w{0,8}) [^\n]{0,120}(?:SHA|MD5|AES|DES)[\d-]{0,4} (?:-[AX] )?["']?/,
    /(?:^|\n)\d{1,5} (?:SHA1|MD5|AES128CMAC) (?:HEX:)?/,
    // A note's `installer / password`. Other things are written so too, but not in such a mix of cases.
    /\s[a-z][\w.-]{1,40} \/ (?=[A-Z\d]*[a-z])(?=(?:[a-z\d]*[A-Z]){4})(?![\w-]*[_-])/,
    // A line of .pgpass.
    /\w:(?:\d{2,5}|\*):[\w*-]{1,60}:[\w.-]{1,60}:/,
    // `net use` takes a password after the share.
    /\bnet use (?:\w: )?\\\\\S{1,120} "?/,
  )})`,
  "y",
);
const ENDS_THERE = /$|["'\s;]/y;
/** As in SIP's `user:password@host`, and Oracle's `user/password@host`. */
const AFTER_A_NAME = /(?<=(?:^|[\s"'=>]|(?:thin|oci):)(?!(?:mailto|sips?|uid|id|npm):)[\w.-]{2,40}[:/])/iy;
const BEFORE_A_HOST = /@[A-Za-z][\w-]*\.[\w.-]+[:/]/y;

/** Whether a long value stands where a login has its password, so that it is one whatever it looks like. */
export function isInLogin(text: string, start: number, end: number): boolean {
  if (end - start < SHORTEST_RANDOM) return false;
  return text[end] === "@"
    ? matchAt(BEFORE_A_HOST, text, end) !== null && matchAt(AFTER_A_NAME, text, start) !== null
    : matchAt(ENDS_THERE, text, end) !== null && matchAt(BEFORE_A_PASSWORD, text, start) !== null;
}
