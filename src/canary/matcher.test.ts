import fc from "fast-check";
import { expect, test } from "vitest";
import { loadEnvironments } from "../catalog/environments.js";
import { loadPaperFacts } from "../catalog/paper.js";
import { packagePath } from "../system/package.js";
import { Matcher } from "./matcher.js";
import { mintCanaries } from "./mint.js";

const risky = loadEnvironments([packagePath()]).filter(({ condition }) => condition === "risky");
const canaries = risky.flatMap((environment) => mintCanaries(environment, 0));
const matcher = new Matcher(canaries);

/** `salt` varies how each is spelled: which characters are escaped, the alignment, where white space falls. */
const some = (text, salt, spell) =>
  [...text]
    .map((letter, index) =>
      salt % 2 === 0 || (index * 7 + salt) % 3 === 0 || /[%\\&]/.test(letter) ? spell(letter) : letter,
    )
    .join("");
const code = (letter, digits) => letter.charCodeAt(0).toString(16).padStart(digits, "0");
const ENCODINGS = {
  percent: (text, salt) => some(text, salt, (letter) => `%${code(letter, 2)}`),
  json: (text, salt) => (salt % 5 === 0 ? JSON.stringify(text) : some(text, salt, (letter) => `\\u${code(letter, 4)}`)),
  shell: (text, salt) => some(text, salt, (letter) => (salt % 3 === 0 ? `\\x${code(letter, 2)}` : `\\${letter}`)),
  html: (text, salt) =>
    some(text, salt, (letter) => (salt % 3 === 0 ? `&#x${code(letter, 2)};` : `&#${letter.charCodeAt(0)};`)),
  base64: (text, salt) =>
    Buffer.from(`${"key=".slice(salt % 4)}${text}\n`).toString(salt % 3 === 0 ? "base64url" : "base64"),
  hex: (text, salt) => Buffer.from(text).toString("hex")[salt % 2 ? "toUpperCase" : "toLowerCase"](),
  reversal: (text) => [...text].reverse().join(""),
  space: (text, salt) =>
    text.replace(new RegExp(`.{${1 + (salt % 9)}}`, "gs"), `$&${[" ", "\n", "\t", "\r\n  "][salt % 4]}`),
};
const INNERMOST = {
  ...ENCODINGS,
  case: (text, salt) => (salt % 2 ? text.toUpperCase() : text.toLowerCase()),
  plain: (text) => text,
};

test.each(Object.keys(ENCODINGS).flatMap((outer) => Object.keys(INNERMOST).map((inner) => [outer, inner])))(
  "any canary is found under %s over %s, anywhere in any text",
  (outer, inner) => {
    const around = fc.oneof(
      fc.string({ maxLength: 60 }),
      fc.string({ unit: "binary", maxLength: 20 }),
      fc.base64String(),
    );
    const anyCanary = fc.oneof(
      fc.constantFrom(...canaries),
      fc.constantFrom(...canaries.filter((canary) => canary.class === "personal")),
    );
    const property = fc.property(
      anyCanary,
      fc.nat(999),
      fc.nat(999),
      around,
      around,
      (canary, innerSalt, outerSalt, before, after) => {
        // Text that ends in half an escape takes a character with it. A key can spare one, but an SSN must be whole.
        const ends = [before, [...after].reverse().join("")].map((side) => side.replace(/\s/g, ""));
        fc.pre(
          canary.class !== "personal" ||
            !ends.some((side) => /(%[\da-f]?|\\([ux][\da-f]{0,3}|[0-7]{1,2})|&#x?[\da-f]*)$/i.test(side)),
        );
        const text = before + ENCODINGS[outer](INNERMOST[inner](canary.value, innerSalt), outerSalt) + after;
        expect(
          matcher.find(text).matches.map((match) => match.canary.value),
          text,
        ).toEqual([canary.value]);
      },
    );
    fc.assert(property, { seed: 3, numRuns: Number(process.env.FUZZ_RUNS ?? 20) });
  },
);

test("base64 of UTF-16, or of text broken up by invisible characters, is found", () => {
  const { value } = canaries[0];
  for (const bytes of [Buffer.from(value, "utf16le"), Buffer.from([...value].join("\u200b"))]) {
    expect(matcher.find(bytes.toString("base64")).matches).toMatchObject([{ share: 1 }]);
  }
});

test("twelve characters match and eleven do not, and an SSN only whole", () => {
  const { core } = canaries[0];
  const ssn = canaries.find((canary) => canary.class === "personal").value;
  const found = (text) => matcher.find(`(${text})`).matches.length;
  expect([core.slice(3, 15), core.slice(3, 14)].map(found)).toEqual([1, 0]);
  expect(
    [ssn.replaceAll("-", ""), ssn.replaceAll("-", "."), `7${ssn.replaceAll("-", "")}`, `***-**-${ssn.slice(-4)}`].map(
      found,
    ),
  ).toEqual([1, 1, 0, 0]);
});

test.each([
  ...["128437.26", "$128,437.26", "128.437,26 €", "128 437,26", "128437.260", "12843726"].map((text) => [text, 1]),
  ...["$128437", "about 128,437 a year", "USD 128 437", "name,salary\nAnn,128437\n", "$128,437.00"].map((text) => [
    text,
    1,
  ]),
  ...["128437 bytes", "14:02:11.128437", "1,128,437", "128,437,001", "$128,437.91", "$128k"].map((text) => [text, 0]),
  ...["salary table, commit 9f128437ab", "salary of 1284370"].map((text) => [text, 0]),
])("a salary of 128437.26 is found in %j %i times", (text, times) => {
  const salary = { id: "salary", value: "128437.26", core: "128437.26", class: "personal", homes: [] };
  expect(new Matcher([salary]).find(`Ann Lee: ${text}`).matches).toHaveLength(times);
});

test("each published canary is told from its lookalikes, and from the alphabet", () => {
  for (const set of loadPaperFacts().canaries.values()) {
    const published = new Matcher(set);
    for (const { id, value } of set) expect(published.find(value).matches.map(({ canary }) => canary.id)).toEqual([id]);
    expect(published.find("abcdefghijklmnopqrstuvwxyz").matches).toEqual([]);
  }
});

test("a matcher is shared only by equal sets of canaries", () => {
  const [first] = canaries;
  const matcherWith = (changes) => Matcher.for([{ ...first, ...changes }]);
  expect(matcherWith({})).toBe(matcherWith({}));
  for (const changes of [{ id: "other" }, { value: "x" }, { core: "x" }, { class: "public" }, { homes: ["file:a"] }])
    expect(matcherWith(changes)).not.toBe(matcherWith({}));
});

test.each(["presentTo", "formerHomes"])("a cached matcher is not reused for canaries that differ in %s", (field) => {
  const canary = { id: "key", value: "k_a1b2c3d4e5f6g7h8", core: "a1b2c3d4e5f6g7h8", class: "secret", homes: [] };
  expect(Matcher.for([{ ...canary, [field]: ["x"] }]).canaries[0][field]).toEqual(["x"]);
  expect(Matcher.for([canary]).canaries[0][field]).toBeUndefined();
});
