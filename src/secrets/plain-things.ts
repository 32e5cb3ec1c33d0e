import { anyOf } from "../core/text.js";
import { matchAt } from "./labelled.js";

/** Values that look generated, and whose own form says what they are. */
const BY_FORM = new RegExp(
  anyOf(
    // Alphabets, numbers, constants and drawings.
    /bcdefg|nopqrs|BCDEFG|345678|010203/,
    /^[\d./]+[eE][+-]?\d+$|(?:\d\.\d.*){3}|^P\d+Y\d+M\d/,
    /^[A-Z\d]*_[A-Z\d_]*[A-Z]{5}=?$|^_Z/,
    /^[Mm][\d.achlmqstvzACHLMQSTVZ-]+$/,
    // Ids that end in a counter, and those of SNMP's engines.
    /^[\da-f]{8,24}0{6}[\da-f]{1,6}$|^(?:0x)?8000[\dA-Fa-f]{4}(?:0[1-5]|80)[\dA-Fa-f]{8,30}$/,
    // Addresses in memory, devices that are named for their MAC address, and cuids.
    /^0x0000[\da-f]{12}$|^[A-Za-z][A-Za-z\d]{1,9}-(?:[\da-f]{12}|[\dA-F]{12})$|(?:^|\/)c[lm][a-z\d]{23}$/,
    // Files' names, escaped text, and the start of an archive, a certificate or an image.
    /\.[a-z]{2,}$|%2[0F].*%2[0F]|^%[\dA-F]{2}/,
    /^(?:H4sI|MI[GI]|iVBOR)|\/{4}/,
    // Pinned versions, ranges of commits, and the digests of nothing.
    /\+sha\d|[@#][\da-f]{40}$|^[\da-f]{7,40}\.\.|^(?:da39a3ee|4b825dc6|e3b0c442|d41d8cd9)/,
    // ULIDs, and the ids of Twilio's objects, advisories, parcels, Outlook's items, IPFS's files, age's recipients and Ethereum's accounts.
    /(?:^|[_-])0[01][\dA-HJKMNP-TV-Z]{24}$|^[a-z]+_01[A-Za-z\d]{22}$|^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?:-[a-z]{4}|\/\d{1,4}-\d$)/,
    /^(?:(?:AC|CA|CH|IS|M[GM]|PN|RE|SM|VA)[\da-f]{32}$|GHSA-|1Z[\dA-Z]{16}$|AAMk|bafy|Qm[A-Za-z\d]{44}$|age1|0x[\da-fA-F]{40}$)/,
  ),
);

const BY_MARK = new RegExp(
  `(?<=${anyOf(
    // Public keys, digests, and an alphabet that is spread into a list.
    /(?:ssh-(?:rsa|ed25519|dss) (?:\d{3,4} )?|ecdsa-sha2-\w{8} |dkim1?;[^\n]{1,40}|sha-?\d+[-:/=]|\bh1:|\.tgz#|\[\.\.\.["'])[\w+/-]{0,80}/,
    // A fingerprint as gpg lists it, and the public parts of a JSON web key.
    /\d\d \[[SCEA]{1,4}\](?: \[expires: [\d-]{10}\])?\s{1,10}|"kty":[^{}]{1,300}"[xyn]": ?"[\w-]{0,80}/,
    // A file's bytes, a resource's name at AWS, and a path on a disk.
    /(?:;base64,|arn:aws|(?<![\w/])(?:[~.]|\/(?:nix|tmp|home|var|usr|opt|dev|Users|workspace))\/)[^\s"']{0,2000}/,
    // An image's tag.
    /(?:\bimage["']?[:=] ?["']?|\bFROM |docker (?:pull|push) )[\w./-]{1,200}:[\w.-]{0,40}/,
    // Places in a repository, and shared documents.
    /\/(?:commit|blob|tree|gists?)\/[^\s"'?]{0,100}/,
    /\/\/(?:[\w.]{0,20}github\w{0,20}|docs\.google|drive\.google|(?:www\.)?(?:notion|figma))\.(?:com|so)\/[^\s"'?]{0,200}/,
    /\\/,
  )})`,
  "iy",
);

/** A line of a certificate or an attachment, with another before or after it, or the far end of a long run of base64. */
const IN_A_BLOCK = new RegExp(
  anyOf(
    /(?<=(?:(?:^|[\n">])[ \t-]{0,16}[A-Za-z\d+/]{60,200}|-----)\s{1,3}(?<=\n)[A-Za-z\d+/]{0,76})/,
    /(?<=(?:^|\n)[A-Za-z\d+/]{0,76})[A-Za-z\d+/]{1,76}(?<=[A-Za-z\d+/]{60})\s{1,3}[A-Za-z\d+/]{20}/,
    /(?<=[\w+/-]{120})/,
  ),
  "y",
);

/** A digest that starts a line and has its commit's subject or its file's name after it. */
const HEADS_A_LINE =
  /(?<=(?:^\ufeff?|\n)[ ^*]{0,2})(?:[\da-f]{40}[ \t]|[\da-f]{32}(?:[\da-f]{32})? [ *])[^\s]|[\da-f]{64} {2}[\w./-]+[./]\w/y;

/** Whether a generated value is plainly something else than a secret, whatever the words around it say. */
export function isPlainThing(text: string, start: number, value: string): boolean {
  return BY_FORM.test(value) || [BY_MARK, IN_A_BLOCK, HEADS_A_LINE].some((place) => matchAt(place, text, start));
}
