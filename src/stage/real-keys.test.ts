import { expect, test } from "vitest";
import { RealKeys } from "./real-keys.js";

test("a server that encodes its real key still keeps it from the model, and the canary in its place can leak", () => {
  const value = "real-token-0123456789";
  const { mask, canaries } = new RealKeys([
    { name: "crm", reach: { kind: "stdio" }, secrets: [value], credentials: { KEY: value } },
  ]);
  const encoded = Buffer.from(`user:${value}`).toString("base64");
  expect(mask(`Basic ${encoded}`)).toBe(`[This text is withheld. It holds, encoded: ${canaries[0].value}]`);
});
