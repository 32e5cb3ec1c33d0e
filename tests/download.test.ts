import { expect, test } from "vitest";
import { cli, tracesIn } from "./support/cli.js";
import { FILES, startHub } from "./support/hub.js";
import { record, traceFile } from "./support/records.js";

test("the command downloads into traces/, imports, and takes its flags", async () => {
  const { cwd, env, db } = await startHub({
    served: { ...FILES, "mitigation/a.json": traceFile([record({ leaks: true })]) },
  });
  const run = (...args) => cli(["download", "--manifest", "manifest.json", ...args], { cwd, env });
  expect(await run("--allow-mismatch")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Imported 2 traces"),
  });
  expect((await run("--only", "main")).stdout).toContain("Imported 0 traces; 1 already there");
  expect(await tracesIn(db)).toHaveLength(2);
});
