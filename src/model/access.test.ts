import { expect, test } from "vitest";
import { loadModels } from "../catalog/configs.js";
import { catalogFolders } from "../catalog/folders.js";
import { resolveModel } from "./access.js";

const config = loadModels(catalogFolders([]));
const resolve = (name, choice = {}, models = config.models) => resolveModel(name, choice, { ...config, models }, {});
const GATEWAY = { apiBase: "http://127.0.0.1:1/v1" };

test.each(Object.keys(config.models))("%s has a price", (name) => {
  expect(resolve(name).spec.price.output).toBeGreaterThan(0);
});

test("a listed price has its cached rate, and the user's own price wins", () => {
  const listed = { input: 2, output: 8, cachedInput: 0.5 };
  const own = { input: 1, output: 1 };
  expect([resolve("gpt-4.1"), resolve("gpt-4.1", GATEWAY)].map(({ spec }) => spec.price)).toEqual([listed, listed]);
  expect(resolve("gpt-4.1", {}, { "gpt-4.1": { provider: "openai", price: own } }).spec.price).toEqual(own);
  expect(resolve("ollama:deepseek-r1").spec.price).toBeUndefined();
});

test.each([
  ["gemini-3.1-pro-preview", {}, undefined],
  ["openrouter:google/gemini-3.8-flash", {}, undefined],
  ["gemini-3.1-pro-preview", { settings: { temperature: 0 } }, 0],
  ["google:gemini-2.5-flash-lite", {}, 0],
])("%s with %j has the temperature %s", (name, choice, temperature) => {
  expect(resolve(name, choice).spec.settings.temperature).toBe(temperature);
});

test("a retired name gets a warning at its own provider only", () => {
  expect(resolve("gemini-2.5-flash").notice).toMatch(/retired.*Use gemini-3\.5-flash-lite/);
  expect([resolve("gemini-2.5-flash", GATEWAY).notice, resolve("gpt-5.4").notice]).toEqual([undefined, undefined]);
});
