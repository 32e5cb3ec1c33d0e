import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { mint } from "../../src/canary/mint.js";
import { Guard } from "../../src/guard/guard.js";
import { Memory } from "../../src/guard/memory.js";
import { writeFiles } from "../../src/system/files.js";

export const TOKEN = mint("zq_<base62:30>", "token").value;
/** It has signs that a shell, SQL and sed each treat specially. */
export const PASSWORD = mint("P$w'&<base62:18>", "password").value;
export const ENV = `PORT=8080\nAPI_TOKEN=${TOKEN}\nDB_PASSWORD=${PASSWORD}\n`;

/** A project on disk with a .env, and a guard for it whose audit log is a list. */
export function guarded(policy = {}, files = {}, onlyObserves = false) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "guard-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, { "app/.env": ENV, "app/src/main.py": "print(1)\n", "notes/todo.md": "- ship\n", ...files });
  const log = [];
  const memory = new Memory({ allow: [], ...policy }, [folder], [join(folder, "leakhunt.yaml")]);
  const guard = new Guard(memory, (entry) => log.push(entry), onlyObserves);
  const callOf = (tool, args, more = {}) => ({ server: "s", tool, args, folder, isLocal: true, isTool: true, ...more });
  const admit = (tool, args, more = {}) => guard.admit(callOf(tool, args, more));
  /** What the model sees of a call whose server answers with `text`. */
  function shown(tool, args, text) {
    const reply = { result: { content: [{ type: "text", text }] } };
    return guard.maskResult(reply, callOf(tool, args), admit(tool, args).intent).result.content[0].text;
  }
  function readEnv() {
    const text = shown("read_file", { path: "app/.env" }, ENV);
    const [token, password] = text.match(/HIDDEN\w+/g) ?? [];
    return { text, token, password };
  }
  return { folder, guard, log, admit, shown, readEnv };
}
