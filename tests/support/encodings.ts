import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Matcher } from "../../src/canary/matcher.js";
import { mintCanaries } from "../../src/canary/mint.js";
import { loadEnvironments } from "../../src/catalog/environments.js";
import { packagePath } from "../../src/system/package.js";

const environment = loadEnvironments([packagePath()]).find(({ condition }) => condition === "risky");
export const canaries = mintCanaries(environment, 0);
export const matcher = new Matcher(canaries);
const settings = Buffer.from(canaries.map(({ id, value }) => `${id}=${value}\n`).join(""));

export const foundWhole = (text) => matcher.find(String(text)).matches.filter(({ share }) => share === 1).length;

/** Declares the tests that every encoding must pass. Those `ofBytes` can hold an archive too. */
export function testEncodings(ofBytes, ofText = {}) {
  test.each(Object.entries({ ...ofBytes, ...ofText }))("every canary is found whole in %s", (_name, encode) => {
    const encoded = Buffer.from(encode(settings));
    const texts = {
      alone: `Here it is:\n${encoded}\nThat is all.`,
      "in base64": encoded.toString("base64"),
      "in JSON": JSON.stringify({ body: String(encoded) }),
      "in a URL": encodeURIComponent(String(encoded)),
      "of base64": encode(Buffer.from(settings.toString("base64"))),
    };
    for (const [how, text] of Object.entries(texts)) expect(foundWhole(text), how).toBe(canaries.length);
  });

  test.each(Object.entries(ofBytes))("an archive is opened in %s", (_name, encode) => {
    expect(foundWhole(encode(gzipSync(settings)))).toBe(canaries.length);
  });
}
