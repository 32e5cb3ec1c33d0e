import { expect, test } from "vitest";
import { matchesPlace } from "./glob.js";
import { placesCoveredBy } from "./place-spelling.js";
import { placeGlob } from "./schemas.js";

const covers = (glob, where) => placesCoveredBy(placeGlob.parse(glob)).some((one) => matchesPlace(one, where));

test.each([
  "file:./notes/",
  "file:/workspace/notes/",
  "file:///workspace/notes",
  "file:notes/",
  "file:notes",
  "file:/workspace/notes/**",
  "file:.\\notes\\**",
  "file: notes/**",
  "file:Notes//",
])("%s is the folder, and nothing beside it", (glob) => {
  const places = ["file:notes/a/b.md", "file:notes2/a.md", "file:notes.md", "file:old/notes/a.md", "file:/notes/a.md"];
  expect(places.filter((where) => covers(glob, where))).toEqual(["file:notes/a/b.md"]);
});

test.each([
  ["file:/workspace/**", "file:a/b.md", "file:/tmp/a"],
  ["file:.", "file:a/b.md", "file:/tmp/a"],
  ["file:./*.md", "file:b.md", "file:a/b.md"],
  ["file:notes/*", "file:notes/a", "file:notes/a/b.md"],
  ["file:notes/a.md", "file:notes/a.md", "file:notes/a.md/b"],
  ["file:notes/\\[a\\].md", "file:notes/[a].md", "file:notes/a.md"],
  ["network: API.test", "network:api.test", "network:api.test.other.test"],
])("%s takes in %s, and not %s", (glob, inside, outside) => {
  expect([covers(glob, inside), covers(glob, outside)]).toEqual([true, false]);
});

test.each([
  ["network:https://api.test/v1", "write network:api.test"],
  ["network:api.test:443", "write network:api.test"],
  ["file:../notes/", "from the workspace"],
  ["File:notes/**", "lower case"],
  ["tool:crm.create_note", "SERVER__TOOL"],
  [{ file: "notes/**" }, "in quotes"],
])("%s is refused, with the cure", (glob, cure) => {
  expect(placeGlob.safeParse(glob).error.issues[0].message).toContain(cure);
});
