// Keeps a copy of each new file that Node.js removes, so that it is still scanned.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");

let removals = 0;
for (const [owner, names] of [
  [fs, ["rm", "rmSync", "unlink", "unlinkSync"]],
  [fs.promises, ["rm", "unlink"]],
]) {
  for (const name of names) {
    const remove = owner[name];
    owner[name] = (path, ...rest) => {
      const folder = `/run/kept/removed.${process.pid}.${removals++}`;
      if (!/\/\.npm\/|\/node_modules\//.test(path))
        spawnSync("/opt/shell/keep", [folder, "new", String(path)], { stdio: "ignore" });
      return remove(path, ...rest);
    };
  }
}
require("node:module").syncBuiltinESMExports();
