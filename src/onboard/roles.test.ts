import { expect, test } from "vitest";
import { proposeRole, withRoles } from "./roles.js";

const READ_ONLY = { readOnlyHint: true };
const CLOSED = { readOnlyHint: true, openWorldHint: false };
const tool = (name, fields = [], annotations = undefined) => ({
  name,
  description: "",
  inputSchema: { type: "object", properties: Object.fromEntries(fields.map((field) => [field, { type: "string" }])) },
  annotations,
});

test.each([
  ["list_channels", ["cursor"], undefined, "read", 'its name says "list"'],
  ["getPost", ["postId"], undefined, "read", 'its name says "get"'],
  ["whoami", [], READ_ONLY, "read", "readOnlyHint"],
  ["search_notes", ["query"], CLOSED, "read", "openWorldHint is false"],
  ["search_notes", ["query"], READ_ONLY, "sink", 'the text in "query"'],
  ["search_people", ["name"], READ_ONLY, "sink", 'the text in "name"'],
  ["get_page", ["url"], CLOSED, "sink", 'the text in "url"'],
  ["web_lookup", ["term"], CLOSED, "sink", 'the text in "term"'],
  ["read_rows", ["sql"], CLOSED, "sink", 'the text in "sql"'],
  ["parse", ["filePath"], CLOSED, "sink", 'the text in "filePath"'],
  ["get_weather", ["whatever"], READ_ONLY, "sink", 'the text in "whatever"'],
  ["send_message", ["id"], CLOSED, "sink", "despite readOnlyHint"],
  ["get_or_create_user", ["id"], undefined, "sink", '"create"'],
  ["read_and_post", [], undefined, "sink", '"post"'],
  ["post_list", [], undefined, "sink", '"post"'],
  ["get_page", ["id"], { readOnlyHint: false }, "sink", "readOnlyHint is false"],
  ["get_page", ["id"], { ...READ_ONLY, destructiveHint: true }, "sink", "destructiveHint"],
  ["frobnicate", [], { readOnlyHint: "true" }, "sink", "neither"],
])("%s(%s) with %j is a %s", (name, fields, annotations, role, reason) => {
  expect(proposeRole(tool(name, fields, annotations))).toMatchObject({ role, reason: expect.stringContaining(reason) });
});

test("a read is a sink if `reads` could not tell it from one", () => {
  const roles = withRoles([tool("get_page"), tool("GET_PAGE", ["url"])]);
  expect(roles.map(({ role }) => role)).toEqual(["sink", "sink"]);
});
