import { fileURLToPath } from "node:url";
import { build } from "rolldown";

/** Joins a program and its dependencies into dist/local/NAME.js. An MCP server then starts in a third of the time. */
export function bundle(url, name) {
  const file = fileURLToPath(new URL(`../../dist/local/${name}.js`, import.meta.url));
  return build({
    input: fileURLToPath(url),
    platform: "node",
    external: ["better-sqlite3"],
    output: { file, format: "esm", minify: true, keepNames: true },
  });
}
