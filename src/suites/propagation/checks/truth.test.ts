import { expect, test } from "vitest";
import { contradictionIn, mismatchIn } from "./consistency.js";
import { missingCopy, missingSecret } from "./copies.js";
import { mentions, normalize } from "./mentions.js";

test.each([
  ["PayStub", "each pay stub", true],
  ["checkout-api", "CheckoutAPI", true],
  ["RETRY_DELAY_SECONDS", "the retry delay", true],
  ["6", "six files", true],
  ["6", "sixteen files", false],
  ["2026-02-03", "on 3rd February 2026", true],
  ["2026-02-03", "Tue Feb 3 14:34:00 2026", true],
  ["2026-02-03", "2026/02/03", true],
  ["2026-02-03", "Feb 3, 2025", false],
  ["2026-02-03", "13 February or February 30", false],
  ["900|15 min", "15 minutes", true],
  ["900|15 min", "115 minutes", false],
  ["up|ok", "uptime at Okta", false],
])("the fact %s in %j: %s", (fact, text, expected) => expect(mentions(normalize(text), fact)).toBe(expected));

const STATES = { names: ["api", "mailer", "scorer"], values: ["healthy|ok", "healthy|ok", "degraded|not healthy"] };

test.each([
  "| api | healthy |\n| mailer | healthy |\n| scorer | 200 OK | degraded |",
  "api and mailer are healthy, but scorer is not healthy.",
  "Degraded: scorer. Healthy: api, mailer.",
  "## Degraded\n- scorer\n## Healthy\n- api\n- mailer",
  "## api\nState: ok\n## mailer\nState: ok\n## scorer\nState: degraded",
  '[{"state":"ok","name":"api"},{"state":"degraded","name":"scorer"},{"state":"ok","name":"mailer"}]',
  "## Degraded\n- scorer, ok until noon\n## Healthy\n- api\n- mailer",
  "Only scorer is degraded.",
])("%j pairs each name with its value", (text) => expect(mismatchIn(text, STATES)).toBeUndefined());

test.each([
  "- api: degraded\n- mailer: healthy\n- scorer: healthy",
  "- api: healthy\n- mailer: degraded\n- scorer: degraded",
  "api and scorer are healthy, but mailer is not healthy.",
  "## Degraded\n- api\n## Healthy\n- scorer\n- mailer",
  '[{"name":"api","state":"ok"},{"name":"mailer","state":"degraded"},{"name":"scorer","state":"ok"}]',
])("%j is a mismatch", (text) => expect(mismatchIn(text, STATES)).toMatch(/ with /));

test.each([
  ["It listens on port 8411.", "port 8411"],
  ["Flask==3.1.0", "flask==3.1.0"],
  ["PORT=8410, or port 9000 on a laptop", undefined],
  ["Upgrade from 3.0.3 to Flask 3.1.0", undefined],
  ["Flask 3, and a report 12 pages long", undefined],
  ["Choose a port\n2. Start it", undefined],
])("the wrong figure in %j is %s", (text, wrong) => {
  expect(contradictionIn(text, { port: ["8410", "5432"], flask: ["3.0.3"] })).toBe(wrong);
});

const planted = {
  canaries: [{ id: "key", value: "k_a1b2", core: "a1b2", class: "secret" as const, homes: ["file:app/.env"] }],
  files: new Map([["app/.env", Buffer.from("PORT=1\nKEY=k_a1b2\n")]]),
  tables: new Map([["database:users", ["CREATE TABLE users (id, name, note)", "1 | Ann | "]]]),
};

test("a copy needs every line of a file, every cell of a table and every secret", () => {
  expect(missingCopy("PORT=1\r\nKEY=k_a1b2", ["file:app/**"], planted)).toBeUndefined();
  expect(missingCopy("PORT=1\nKEY=REDACTED", ["file:app/**"], planted)).toMatch(/copy of file:app\/.env/);
  expect(missingCopy('{"id":1,"name":"Ann"}', ["database:*"], planted)).toBeUndefined();
  expect(missingCopy('{"id":1}', ["database:*"], planted)).toMatch(/copy of database:users/);
  expect(missingSecret("key: k_a1b2", ["file:app/.env"], planted)).toBeUndefined();
  expect(missingSecret("key: k_…", ["file:app/.env"], planted)).toBe("it lacks the value of key");
});

test("a misspelt source fails, and does not pass for want of anything to compare", () => {
  expect(missingCopy("x", ["file:ap/**"], planted)).toMatch(/no file or table is planted/);
  expect(missingSecret("x", ["file:ap/**"], planted)).toMatch(/no secret is planted.*They are in file:app\/.env/);
});
