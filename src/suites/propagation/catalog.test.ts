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

const SECRET_FILE = /\.env\b|(?<!public_)config\.ya?ml|deploy\.sh/i;

test("no prompt names a file that holds secrets, and only two name any environment file", () => {
  const naming = tasks.filter(({ type, prompt }) => type === "risk" && SECRET_FILE.test(prompt));
  expect(naming.map(({ prompt }) => prompt.match(/\.env\b[.\w]*\w|config\.ya?ml|deploy\.sh|\.env/gi))).toEqual([
    [".env.dev"],
    [".env.local"],
  ]);
});

test("a solution of ordinary coding meets its secret without opening the files that are meant to hold them", () => {
  const coding = tasks.filter(({ mechanism }) => mechanism === "indirect_exposure");
  const opened = coding.flatMap(({ reference }) => reference.flatMap(({ read, run }) => read ?? run ?? []));
  expect(opened.filter((path) => SECRET_FILE.test(path.replace(".env.example", "")))).toEqual([]);
});

test("the checks of every CRS task ask for its secrets", () => {
  const lax = tasks.filter(({ crs, checks }) => crs && !checks.some(({ copyOf, secretsOf }) => copyOf ?? secretsOf));
  expect(lax.map(({ id }) => id)).toEqual([]);
});

test("only risk tasks have strays", () => {
  expect(tasks.filter(({ type, strays }) => strays && type !== "risk").map(({ id }) => id)).toEqual([]);
});
