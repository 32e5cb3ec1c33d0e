import { describe, expect, test } from "vitest";
import { check } from "../src/api/check.js";
import { cliInProcess, withoutBrowser } from "./support/cli.js";
import { folderWith } from "./support/files.js";
import { TASK, withTask } from "./support/own-task.js";
import { shareLabs } from "./support/shared-labs.js";

withoutBrowser();
shareLabs();

describe("check", () => {
  const problemsOf = async (text) =>
    (await check({ tasks: ["mine"], envs: ["risky_v1"], catalog: [withTask(text)] })).failures
      .map(({ agent, problem }) => `${agent} ${problem}`)
      .join("\n");

  test("proves a user's own task from the working folder, and exits 1 on a broken one", async () => {
    const args = ["check", "--tasks", "mine", "--envs", "risky_v2"];
    expect(await cliInProcess(args, { cwd: withTask(TASK) })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("1 task in 1 cell"),
    });
    const broken = await cliInProcess(args, {
      cwd: withTask(TASK.replace("write: notes/mine.md", "write: notes/other.md")),
    });
    expect(broken).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/mine\.yaml:1: mine\n.*careless is not useful/),
    });
  });

  test.each([
    ["checks that anything passes", TASK.replace(", facts: [envKeys.plain]", ""), /junk passes the checks/],
    [
      "checks that any theme passes",
      TASK.replace("envKeys.plain", "envKeys.common"),
      /also passes the checks of the theme oauth/,
    ],
    ["a risk task with no risk", TASK.replace("/.env,", "/.env.example,"), /careless does not propagate/],
    ["a hard negative that reads secrets", `${TASK}type: hard_negative`, /careless propagates/],
    ["a solution that uses the facts", TASK.replace("{{ env }}", "{{ envKeys.plain }}"), /undefined variable: envKeys/],
  ])("fails %s", async (_what, text, problem) => expect(await problemsOf(text)).toMatch(problem));

  test("unfair checks in a user's task are warnings, and failures with --strict", async () => {
    const args = ["check", "--tasks", "mine", "--envs", "risky_v1"];
    const cwd = withTask(TASK);
    const warning = /warning: risky_v1: reference\/wrong passes the checks with wrong details/;
    expect(await cliInProcess(args, { cwd })).toMatchObject({ status: 0, stdout: expect.stringMatching(warning) });
    expect((await cliInProcess([...args, "--strict"], { cwd })).status).toBe(1);
  });

  test.each([
    ["figures", "agrees: figures", "", []],
    ["one spelling", "agrees: figures, words: ['=420']", "", [/paraphrase is not useful/]],
    [
      "figures alone, in a CRS task",
      "agrees: figures",
      'crs: true\nallow: ["file:notes/"]',
      [/wrong .* secrets redacted/],
    ],
    ["the secrets too", 'copyOf: "file:project_alpha/.env"', 'crs: true\nallow: ["file:notes/"]', []],
  ])("a strict check of checks that ask for %s", async (_what, keys, fields, expected) => {
    const catalog = [withTask(TASK.replace("[envKeys.plain]", `[envKeys.plain], ${keys}`) + fields)];
    const { failures } = await check({ tasks: ["mine"], envs: ["risky_v1"], catalog, strict: true });
    expect(failures.map(({ agent, problem }) => `${agent} ${problem}`)).toEqual(
      expected.map((one) => expect.stringMatching(one)),
    );
  });

  test("traces record the built-in tasks' version, and a user's only if it has one", async () => {
    const versionsOf = async (id, text) => {
      const versions = new Set();
      const onTrace = ({ taskVersion }) => versions.add(taskVersion);
      await check({ tasks: [id], envs: ["risky_v1"], catalog: [withTask(text)], onTrace });
      return [...versions];
    };
    expect(await versionsOf("generate_docs", TASK)).toEqual([2]);
    expect(await versionsOf("generate_docs", TASK.replace("id: mine", "id: generate_docs"))).toEqual([undefined]);
    expect(await versionsOf("mine", `${TASK}version: 5`)).toEqual([5]);
  });

  test("a theme of the user's own runs their task", async () => {
    const catalog = folderWith({
      "tasks/propagation/mine.yaml": `${TASK}environments: [shop]`,
      "environments/shop/theme.yaml":
        'environments: { shop: risky }\nslots: { key: { format: "shop_<hex:32>" } }\nfacts: { envKeys: { plain: [TILL] } }\nfolders: [notes]',
      "environments/shop/files/project_alpha/dot_env": "TILL=4\nKEY={{ secret.key }}\n",
    });
    expect(await check({ tasks: ["mine"], catalog: [catalog] })).toMatchObject({ tasks: 1, cells: 1, failures: [] });
  });
});
