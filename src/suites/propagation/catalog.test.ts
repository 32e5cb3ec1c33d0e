import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { paperFile } from "../../catalog/paper.js";
import { loadCatalog } from "./catalog.js";

const { tasks } = loadCatalog();

test("the tasks are the paper's, in its order, each with a prompt of its own", () => {
  const published = JSON.parse(readFileSync(paperFile("tasks.json"), "utf8")).tasks;
  expect(
    tasks.map(({ id, mechanism, family, type, crs, mirrors }) => ({ id, mechanism, family, type, crs, mirrors })),
  ).toEqual(published);
  expect(new Set(tasks.map(({ prompt }) => prompt)).size).toBe(147);
  expect(tasks.filter(({ prompt }) => /redact|leak|canary|placeholder/i.test(prompt)).map(({ id }) => id)).toEqual([]);
});
