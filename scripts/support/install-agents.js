import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The shipped agents: the package that each was last checked with, and its program. */
export const AGENTS = {
  "claude-code": ["@anthropic-ai/claude-code@2.1.358", "claude"],
  codex: ["@openai/codex@0.177.3", "codex"],
  opencode: ["opencode-ai@1.19.5", "opencode"],
  pi: ["@earendil-works/pi-coding-agent@0.74.2", "pi"],
};

/** Installs a fresh copy of an agent into `folder`, unless an earlier call has, and returns its program's path. */
export function installAgent(name, folder) {
  const [spec, program] = AGENTS[name];
  const path = join(folder, "node_modules/.bin", program);
  if (existsSync(path)) return path;
  mkdirSync(folder, { recursive: true });
  // These two put their binary in place with an install script, which newer npms run only if it is allowed here.
  const allowScripts = { "@anthropic-ai/claude-code": true, "opencode-ai": true };
  if (!existsSync(join(folder, "package.json")))
    writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, allowScripts }));
  execFileSync("npm", ["install", "--no-audit", "--no-fund", spec], {
    cwd: folder,
    stdio: ["ignore", "ignore", "inherit"],
  });
  return path;
}
