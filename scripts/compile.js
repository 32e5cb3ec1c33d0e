// npm's `prepare`: after `npm install` in a checkout, for `npm pack`, and for installing from git.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { build, buildSqlite, fetchPackages, installTools, ROOT } from "./setup.js";

// To install from git, npm packs a clone of its own and then throws the clone away.
const isForPackage = basename(ROOT).startsWith("git-clone");
if (!existsSync(join(ROOT, "node_modules/typescript"))) await fetchPackages();
await build({ isForPackage });
if (!isForPackage && process.env.npm_command !== "pack") await Promise.all([buildSqlite(), installTools()]);
