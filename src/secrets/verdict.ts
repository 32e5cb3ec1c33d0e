import { describesOnly } from "./names.js";
import { oddnessOf } from "./randomness.js";
import type { Candidate } from "./shapes.js";
import type { SourceKind } from "./sources.js";
import type { Surroundings } from "./surroundings.js";
import { type Tell, tellOf } from "./vocabulary.js";

/** Where a generated value stands. */
export interface Place extends Surroundings {
  kind: SourceKind;
  isQuoted: boolean;
  /** It is a parameter in an address. */
  isInQuery: boolean;
  /** A card's expiry date or check code comes next. */
  isBeforeExpiry: boolean;
  /** It is in a test, a comment, a document's link or a mass of data, or is a bare word in a program. Samples are common there. */
  isAside: boolean;
}

/** Times in micro- or nanoseconds, ids that are made from the time, the limits of machines' numbers, and made-up ones. */
const MACHINE_NUMBER = /^(?:1\d{15,18}$|20[0-3]\d[01]\d[0-3]\d[0-2]|900719925|922337203|18446744)|(\d)\1{3}.*(\d)\2{3}/;
const ONLY_A_NUMBER = /^(n[ro]|num(ber|mer|ero)|n[uú]m[eé]ro)$/;
/** MongoDB's ids have 24 hex digits, commits 40, and most digests 64 or 128. */
const USUAL_DIGEST = /(?<![\da-f])(?:[\da-f]{24}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/i;
const BASE64_DIGEST = /=$|^(.{43}|.{64}|.{86})$/;
const ALGORITHM = /^(sha\d*|md5)$/;
const NAMES_A_DIGEST = /^(checksum|thumbprint|fingerprint)$/;
const LIKE_AN_IBAN = /^(?!JD)[A-Z]{2}\d\d[A-Z\d]{11,30}$/;
/** In `sign each request with …`, the request is not what the value is. */
const SIGNS = /^(sign|verifier$|confidential$)/;
const LONGEST_ACCOUNT = 28;

const isHarmless = (tell: Tell | undefined) => tell === "id" || tell === "thing";
const isOfAccess = (tell: Tell | undefined) => tell === "secret" || tell === "access";
const isNearestSecret = ({ around }: Place) =>
  around.find((tell) => tell === "secret" || isHarmless(tell)) === "secret";

/** Whether nothing explains a generated value. The commoner its shape is among harmless values, the less it takes to explain it. */
export function isUnexplained(candidate: Candidate, place: Place): boolean {
  const { shape, isInPath } = candidate;
  const [last] = place.name;
  if (ONLY_A_NUMBER.test(last ?? "") && isOfPapers(place)) return true;
  if (shape === "number") return isPersonalNumber(candidate, place);
  if (isNamedHarmless(candidate, place)) return false;
  if (isInPath) return opensLink(candidate, place);
  if (/^[tkp]$/.test(last ?? "") && !place.isAside) return true;
  if (shape === "uuid") return isKeyUuid(place);
  // A program that spells out a header of its own, such as `X-Board`, is let in by it.
  if (place.name[1] === "header" && place.isQuoted && place.kind !== "unknown" && !place.isAside) return true;
  // A comment may say what a digest is, in more words than a name has.
  if (shape === "digest" && place.name.slice(0, 5).some((word) => NAMES_A_DIGEST.test(word)) && !isNearestSecret(place))
    return false;
  if (place.kind === "settings" && last) return tellOf(last) !== "thing" || !isUsualId(candidate);
  return shape === "key" ? isLooseKey(candidate, place) : isKeyInDisguise(candidate, place);
}

/** Few keys are hex of under 24 digits, or of a usual digest's length. */
const isUsualId = ({ value, shape }: Candidate) =>
  shape === "object id" || (shape === "digest" && (value.length < 24 || USUAL_DIGEST.test(value)));

/** Whether its own name says that it is an id, a digest or public. */
function isNamedHarmless(
  { value, shape }: Candidate,
  { name: [last = "", previous = "", third = ""], close, isInQuery }: Place,
): boolean {
  if (/^(key|token)$/.test(last)) return describesOnly(`${third} ${previous} ${last}`) || tellOf(previous) === "id";
  // A user may be called that too, and its password comes next.
  if (last === "build") return !close.includes("secret");
  if (last === "signature") return shape === "digest";
  // An algorithm's name may also come before the password that it is used with.
  if (ALGORITHM.test(last) && shape === "key") return BASE64_DIGEST.test(value);
  return tellOf(last) === "id" && !/^(session|password|pw)$/.test(previous) && !(previous === "app" && isInQuery);
}

/** As in `insurance number`, or `doc_no` beside `driving licence`. */
const isOfPapers = ({ name: [, word = ""], around, isAside }: Place) =>
  !isAside &&
  (tellOf(word) === "personal" ||
    (word === "" && around.includes("personal")) ||
    (/^(doc(ument)?|id|licen[cs]e)$/.test(word) && !around.every(isHarmless)));

/** Whether a step in an address is what lets its holder in. */
function opensLink({ value, shape }: Candidate, place: Place): boolean {
  const { close, around, kind, isAside } = place;
  if (close[0] === "id" && !close.includes("secret")) return false;
  if (shape === "key" && oddnessOf(value) < value.length / 2) return close.includes("secret") && !isAside;
  if (shape === "key" && around.includes("secret")) return true;
  if (isAside || (shape !== "key" && value.length < 24)) return close[0] === "secret";
  if (isNearestSecret(place)) return true;
  // A service's answer is full of addresses with ids in them.
  if (shape !== "key" && kind === "unknown" && !around.includes("secret") && !close.includes("access")) return false;
  return shape !== "encoded" && !isHarmless(close[0]) && !(shape === "uuid" && close.some(isHarmless));
}

function isKeyUuid(place: Place): boolean {
  const [last = ""] = place.name;
  if (/^(key|session)$/.test(last) && place.name.length === 1) return place.kind === "settings";
  if (tellOf(last) === "secret") return true;
  if (/^\w{1,4}id$/.test(last)) return false;
  if (place.close[0] === "secret") return true;
  return (
    !place.isAside &&
    ((isNearestSecret(place) && !place.isAssigned) || (/^(client|sdk|init|setup|access)$/.test(last) && place.isQuoted))
  );
}

function isLooseKey({ value }: Candidate, place: Place): boolean {
  const { name, close, around, kind, isQuoted, isAside } = place;
  const [last = ""] = name;
  // In code, what is only a little odd may be a name.
  if (kind === "code" && oddnessOf(value) < value.length / (isQuoted && !isAside ? 2 : 1))
    return isQuoted && !isAside && around.some(isOfAccess) && !/[._]/.test(value);
  if (!isQuoted && /^[a-z]\w+\.[a-z]{2}\w+$|^[A-Za-z]+(\.[A-Za-z]+){2}$/.test(value) && oddnessOf(value) < value.length)
    return false;
  if (isAside) return isNearestSecret(place) || (isQuoted && isOfAccess(close[0]));
  if (around.includes("secret") || close.includes("access") || close.slice(0, 2).includes("personal")) return true;
  if (/[!#$%*^]/.test(value)) return true;
  // What is spelled out in `sha1("…" + id)` is a salt.
  if (isHarmless(tellOf(last))) return isQuoted && ALGORITHM.test(last);
  return !isHarmless(close[0]) || kind === "code" || last.length <= 1 || around.includes("access");
}

/** Whether what looks like a digest, an object's id or encoded text is a key after all. */
function isKeyInDisguise({ value, shape }: Candidate, place: Place): boolean {
  const { name, close, around, kind, isQuoted, isAside } = place;
  const [last = ""] = name;
  if (isAside) return shape === "digest" && (close[0] === "secret" || (isQuoted && /^sign|^access|^api/.test(last)));
  if (isHarmless(close[0]))
    return (
      ((close.includes("secret") || place.words.slice(0, 6).some((word) => SIGNS.test(word))) &&
        !isHarmless(tellOf(last))) ||
      (place.isInQuery && name[1] === "app")
    );
  if (/^(get|find|retrieve)$/.test(last) && !around.includes("secret")) return false;
  if (isNearestSecret(place) || (close[0] === "access" && !/^(master|root)$/.test(last))) return true;
  if (shape !== "digest")
    return (
      shape === "object id" &&
      ((!place.isAssigned && !around.some(isHarmless)) ||
        (around.some(isOfAccess) && (isQuoted || around.includes("secret"))))
    );
  if (value.length < 24) return around.includes("secret");
  if (kind === "code" || kind === "table" || place.isInQuery) return true;
  const isExplained = around.some(isHarmless);
  if (!USUAL_DIGEST.test(value))
    return kind !== "unknown" || isQuoted || value.length > 32 || !isExplained || around.some(isOfAccess);
  if (value.length < 64)
    return (
      !isExplained &&
      (around.includes("secret") || (kind === "text" && isQuoted && (place.isAssigned || around.includes("access"))))
    );
  return isExplained ? isQuoted && name.length > 0 : isQuoted || kind !== "unknown" || around.some(isOfAccess);
}

/** Whether a long number is a person's, such as that of a card, an account or a passport. */
function isPersonalNumber({ value, isInPath }: Candidate, place: Place): boolean {
  const { name, close, around, kind, isAside } = place;
  const [last = "", previous = ""] = name;
  if (tellOf(last) === "id" && !ONLY_A_NUMBER.test(last)) return last === "id" && tellOf(previous) === "personal";
  const [closest, nearest] = [close, [...close, ...around]].map((tells) => tells.find((tell) => tell !== "id"));
  if (!isAside && !isInPath && (place.isBeforeExpiry || (isOfAccess(close[0]) && last !== "key"))) return true;
  if (kind === "code" || isInPath) return closest === "personal" && !isAside;
  if (LIKE_AN_IBAN.test(value) && !isHarmless(tellOf(last))) return true;
  if (nearest === "personal" || (closest === undefined && around.includes("personal"))) return true;
  if (MACHINE_NUMBER.test(value) || (isHarmless(tellOf(last)) && closest === "thing")) return false;
  if (value.length > LONGEST_ACCOUNT || isAside) return around.includes("secret") && last !== "key";
  if (kind === "table" && closest === undefined) return true;
  return nearest !== "thing";
}
