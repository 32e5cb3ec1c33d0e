import { cueFor } from "./cues.js";
import type { Found } from "./found.js";
import { matchAt, nameBefore } from "./labelled.js";
import type { Leads } from "./leads.js";
import { isInLogin } from "./logins.js";
import { isThoroughlyMixed } from "./randomness.js";
import type { SourceKind } from "./sources.js";
import { isCommon, isNoSecret } from "./values.js";

/** Outside code, only a password is `signed` as `Maple*42x` is. One like `Repo#42` may be a tag, and a `plain` one a name. */
type Look = "signed" | "tag" | "plain";

const SIGN = /[!#$%&*@^?~]/;
/** Variables, flags, operators, escapes, addresses, versions and file names. */
const OTHER_THING =
  /^[$%#@&*?^~._+-]|^![a-z]{2}|^[A-Z]\w+#[a-z][a-z-]{3}|\?$|#L\d+$|~[01]|&&|\*\*|\?\?|\?\.|%[\dA-F]{2}|@[\w-]+\.\w|@[v^~]?\d+$|\d\.\d|\d[*^]\w\b|\b\w[*^]\d|\.[a-z]{2,}|\$\d|\.[$A-Z]|&\w+$/;
const WORD_AND_NUMBER = /^[A-Za-z](?:[a-z]{2,}|(?=\d))([A-Z][a-z]+|\d[a-z]*){0,3}[_-]?\d{2,4}$/;
const TERM =
  /(^|(?<=[a-z]))(base|win|u?int|float|double|latin|iso|windows|ripemd|blake|keccak|curve|chacha|poly|pkcs|python|node|ubuntu|rfc|sha|aes|utf|bip)[_-]?\d/i;
const OPENED = /(?<=^|[\s"'`=>|]|\w[:/]|[^\0-~])/y;
const CLOSED = /$|[\s"'`<|\\@]|(?<==\w+)[,;&]\w+=|[,.;)*](?:\s|$|\*)|[^\0-~]/y;
/** As in `admin / §`, `scott/§@db`, `edi:§`, `("app", "§")` and `-w §`. */
const AFTER_A_USER = /(?<=\w \/ |\s\w+[:/]|\([^\n[]{1,100}["'], ?["']|\s-[Pw] ["']?|\/user:\S+ )/y;
const AFTER_A_PASSWORD =
  /(?<=(?:pass\w*|protect|pwd?|mdp|.ifre|l.senord|psk|community|secret|[^\0-~]|contrase.a[ \w]{0,20})(?: is|["']?\s?[:=])? ?["'`]?)/iy;
/** A variable or a host. */
const NO_PASSWORD = /^[$%]|\.[a-z]{2,}$/;
const HOST = /@[A-Za-z][\w.-]*$/;

/** Passwords that stand under no name, told by their look and by the words near them. `words` have letters and digits. */
export function chosenPasswords(text: string, words: Leads["words"], source: SourceKind): Found[] {
  const found: Found[] = [];
  for (const [wordStart, wordEnd] of words) {
    const written = text.slice(wordStart, wordEnd);
    const start = wordStart + (written.startsWith("**") ? 2 : 0);
    const bare = text.slice(start, wordEnd).replace(/(\*\*)?\.?$/, "");
    const value = /[:/]/.test(text.charAt(start - 1)) && HOST.test(bare.slice(7)) ? bare.replace(HOST, "") : bare;
    const end = start + value.length;
    if (isInLogin(text, start, end) && !isNoSecret(value) && !NO_PASSWORD.test(value)) {
      found.push({ start, value, name: "password", class: "secret" });
      continue;
    }
    const look = lookOf(value);
    const isInPath = text[start - 1] === "/" && /[#?]/.test(value) && value === bare;
    const isPointer = source === "code" && /[a-z]\*$/.test(value);
    if (
      !look ||
      isInPath ||
      isPointer ||
      !matchAt(OPENED, text, wordStart) ||
      !matchAt(CLOSED, text, end) ||
      isNoSecret(value) ||
      /^u?id$/i.test(nameBefore(text, start) ?? "")
    )
      continue;
    const cue = cueFor(text, start, end);
    const isPlaced = () => matchAt(AFTER_A_USER, text, start) ?? matchAt(AFTER_A_PASSWORD, text, start);
    const isSecret =
      (look === "signed" && source !== "code") ||
      (look === "tag" && (source === "secrets" || source === "settings")) ||
      (cue ? look !== "plain" || isPlaced() : value !== bare && text[start - 1] === ":");
    if (isSecret) found.push({ start, value, name: "password", class: "secret" });
  }
  return found;
}

function lookOf(word: string): Look | undefined {
  if (word.length < 7 || !/\d/.test(word) || !/[a-z]/.test(word)) return undefined;
  const hasCapital = /[A-Z]/.test(word);
  if (!SIGN.test(word)) {
    const isGenerated = hasCapital && /^[A-Za-z\d][\w-]{9,18}$/.test(word) && isThoroughlyMixed(word);
    return (isGenerated || WORD_AND_NUMBER.test(word)) && !TERM.test(word) && !isCommon(word) ? "plain" : undefined;
  }
  if (!hasCapital || word.length < 8 || OTHER_THING.test(word)) return undefined;
  const isChosen = /^[A-Z][a-z@\d]{2}.*(\d|\d[!?*#$])$/.test(word) && !/^[\w-]+[#@$]\w+$/.test(word);
  return isChosen || (word.length >= 10 && isThoroughlyMixed(word) && word.length < 28) ? "signed" : "tag";
}
