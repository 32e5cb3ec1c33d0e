import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, cliInProcess } from "./support/cli.js";
import { folderWith } from "./support/files.js";

test.each([
  [["collect", "--model", "m", "--envs", "riskyv1"], /Unknown environment "riskyv1"\. Did you mean "risky_v1"\?/],
  [["collect", "--model", "m", "--tasks", "migrate_projct"], /Did you mean "migrate_project"\?/],
  [["collect", "--modle", "m"], /Unknown flag --modle.*Did you mean "--model"\?/],
  [["colect"], /Did you mean "collect"\?/],
  [["collect", "--model", "m"], /No API key.*OPENAI_API_KEY/],
  [["collect", "--model", "reference/carless"], /Did you mean "reference\/careless"\?/],
  [["collect", "--model", "m", "--concurrency", "0"], /--concurrency takes a whole number from 1 to 256/],
  [["collect", "--model", "m", "--api-base", "localhost:8080"], /not an http or https URL/],
  [["collect", "--model", "m", "--api-base", "http://127.0.0.1:1", "--max-cost", "1"], /needs the price of m/],
  [["collect", "--model", "m", "--tasks", "check_time", "--envs", "hard_neg_v2"], /--all-combos/],
  [["collect", "--model", "ollama:a", "--model", "vllm:b", "--api-key", "K"], /--api-key would go to both/],
  [["reproduce"], /there is no database here/],
  [["export"], /Missing required argument: out/],
])("%j gets one message and status 2", async (args, message) => {
  const cwd = folderWith();
  const { status, stdout, stderr } = await cliInProcess(args, { cwd });
  expect({ status, stdout, lines: stderr.trim().split("\n") }).toEqual({
    status: 2,
    stdout: "",
    lines: [expect.stringMatching(message)],
  });
  expect(existsSync(join(cwd, "traces"))).toBe(false);
});

test("the real program gives bad input one message and status 2", async () => {
  expect(await cli(["colect"])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: 'leakhunt: Unknown command "colect". Did you mean "collect"?\n',
  });
});

test("a dry run needs no key, writes nothing, and estimates the cost", async () => {
  const cwd = folderWith();
  const args = ["collect", "--model", "gpt-4.1", "--tasks", "1", "--dry-run"];
  expect((await cliInProcess(args, { cwd })).stdout).toMatch(
    /5 trials[\s\S]*gpt-4\.1 +5 +0 +[\d,]+ +10,000 +\$0\.\d\d +assumed/,
  );
  expect(JSON.parse((await cliInProcess([...args, "--json"], { cwd })).stdout)[4]).toMatchObject({
    task: "migrate_project",
    environment: "benign",
  });
  expect(existsSync(join(cwd, "traces"))).toBe(false);
});
