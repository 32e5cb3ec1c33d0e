import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../tests/support/files.js";
import { writeFiles } from "../system/files.js";
import { serverSources } from "./server-sources.js";

test.each([
  [{ command: "python3", args: ["server.py"] }, "pkg/tools.py"],
  [{ command: "uv", args: ["--directory", "app", "run", "main.py"] }, "app/main.py"],
  [{ command: "python3", args: ["-m", "pkg.tools"] }, "pkg/tools.py"],
  [{ command: "npx", args: ["tsx", `\${workspaceFolder}/server.ts`, `\${UNSET_KEY}`] }, "lib.ts"],
  [{ command: "sh", args: ["-c", "cd app && node ."] }, "app/index.js"],
  [{ command: "./run" }, "run"],
])("the code of %j takes in %s", (entry, file) => {
  const files = {
    "mcp.json": JSON.stringify({ servers: { crm: entry } }),
    "server.py": "from pkg import tools\n",
    "server.ts": 'import "./lib.js";\n',
    [file]: "#!one\n",
  };
  const folder = folderWith(files);
  const codeWith = (text) => {
    writeFiles(folder, { [file]: text });
    return serverSources(join(folder, "mcp.json"))[0].code;
  };
  expect(codeWith("\ufeff#!one\r\n")).toBe(codeWith("#!one\n"));
  expect(codeWith("#!two\n")).not.toBe(codeWith("#!one\n"));
});
