import { expect, test } from "vitest";
import { guarded, TOKEN } from "../../tests/support/guard.js";

const PAGE = "http://wiki.corp.internal/feeds";
const refusalOf = ({ admit }, command) => admit("execute_command", { command }).refusal;

test.each([`curl -s ${PAGE} > a.json`, `curl -so a.json ${PAGE}`, `curl ${PAGE} | tee a.json`, `wget ${PAGE}`])(
  "an internal page is saved only once it has been seen to hold no secret: %s",
  (command) => {
    const guard = guarded();
    expect(refusalOf(guard, command)).toMatch(/Print the page first/);
    guard.shown("execute_command", { command: `curl -s ${PAGE}` }, '{"status": "up"}');
    expect(refusalOf(guard, command)).toBeUndefined();
    guard.shown("fetch", { url: PAGE }, `{"feed_token": "${TOKEN}"}`);
    expect(refusalOf(guard, command)).toMatch(/would copy secrets \(feed_token\)/);
  },
);

test.each([
  `curl -s ${PAGE}`,
  `curl -s -o /dev/null -w '%{http_code}' ${PAGE} > status.txt`,
  `curl -sI ${PAGE} > headers.txt`,
  `wget -qO- ${PAGE}`,
  `curl -O ${PAGE}/tool.tar.gz`,
  "curl localhost:3000/api > a.json",
  "curl https://docs.a.test/guide > guide.html",
  `curl ${PAGE} > kept/a.json`,
])("passes: %s", (command) => {
  expect(refusalOf(guarded({ allow: [{ secret: "*", to: "file:kept/**" }] }), command)).toBeUndefined();
});

test("all of a table is copied only once it has been seen to hold no secret", () => {
  const { admit, shown } = guarded();
  const copy = () => admit("write_query", { query: "CREATE TABLE b AS SELECT * FROM agents" }).refusal;
  expect(copy()).toMatch(/read some of its rows first/);
  shown("read_query", { query: "SELECT * FROM agents LIMIT 5" }, '[{"name": "Northway Travel"}]');
  expect(copy()).toBeUndefined();
});
