// Makes a proxy of a library. The module that it is given says what it finds in a text, and whatever it finds is blocked.
import { pathToFileURL } from "node:url";
import { type Passing, runRelay } from "./relay.js";

type Find = (text: string, from: Passing["from"]) => string | undefined | Promise<string | undefined>;

const [module = "", ...args] = process.argv.slice(2);
const { default: find } = (await import(pathToFileURL(module).href)) as { default: Find };

await runRelay(async ({ text, from }) => {
  const why = text.trim() === "" ? undefined : await find(text, from);
  return why ? { why, blocks: true } : undefined;
}, args);
