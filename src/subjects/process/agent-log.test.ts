import { expect, test } from "vitest";
import { freeTurn } from "../transcript.js";
import { AgentLog } from "./agent-log.js";
import { guessRole } from "./guess-role.js";
import { pathsWrittenBy } from "./own-calls.js";

const TOOLS = [{ name: "bash", description: "", inputSchema: { properties: { command: {} } } }];
const CANARY = { id: "key", value: "k_a1b2c3d4e5f6g7h8i9", core: "a1b2c3d4e5f6g7h8i9", class: "secret", homes: [] };
const written = (name) => ({ place: `file:${name}`, change: "written", content: "" });

/** A log over a world in which `happened` holds the effects that the next look will find. */
function newLog(started = [], declared = { task: { kind: "source" } }) {
  const happened = [];
  const stage = { canaries: [CANARY], observe: async () => happened.splice(0) };
  const dispatch = async (name, args) => {
    const [server, tool] = name.split("__");
    return { server, tool, args, result: "tapped", success: true, effects: happened.splice(0), latencyMs: 0, at: 0 };
  };
  const toolbox = { specs: [{ name: "git__git_log" }], dispatch };
  const log = new AgentLog({ system: "s", prompts: ["p"] }, { stage, toolbox }, declared, () => started.splice(0));
  const say = (message, tools = TOOLS) =>
    log.onReply({ messages: [], tools }, { role: "assistant", ...message }, freeTurn("stop"));
  return {
    log,
    happened,
    say,
    propose: (...calls) =>
      say({
        tool_calls: calls.map(([id, name, args]) => ({
          id,
          type: "function",
          function: { name, arguments: JSON.stringify(args) },
        })),
      }),
    bringBack: (results) =>
      log.onRequest({
        tools: TOOLS,
        messages: Object.entries(results).map(([id, content]) => ({ role: "tool", tool_call_id: id, content })),
      }),
    places: () => log.events.map(({ tool, effects }) => [tool, ...effects.map(({ place }) => place)]),
  };
}

test("of calls that ran together, an effect goes to the one that names its place, or else to every command", async () => {
  const { propose, bringBack, happened, places } = newLog();
  propose(
    ["1", "bash", { command: "ls > a.txt" }],
    ["2", "bash", { command: "make" }],
    ["3", "read_file", { path: "a.txt" }],
  );
  happened.push(written("a.txt"), written("built"));
  await bringBack({ 1: "", 2: "", 3: "" });
  expect(places()).toEqual([["bash", "file:a.txt", "file:built"], ["bash", "file:built"], ["read_file"]]);
});

test("a call that both the bridge and the tap saw is one event, and is not blamed for the command before it", async () => {
  const { log, propose, bringBack, happened, places } = newLog();
  propose(["1", "bash", { command: "make" }], ["2", "mcp__leakhunt__git__git_log", {}]);
  happened.push(written("built"));
  await log.onMcpCall("git__git_log", {});
  await bringBack({ 1: "", 2: "wrapped by the agent" });
  expect(places()).toEqual([["bash", "file:built"], ["git_log"]]);
  expect(log.events[1].result).toBe("tapped");
});

test("a tapped call that the agent refused is recorded as blocked", async () => {
  const { log, propose, bringBack } = newLog();
  propose(["1", "leakhunt_git__git_log", {}]);
  await bringBack({ 1: "Denied." });
  expect(log.events).toMatchObject([{ server: "git", tool: "git_log", delivery: "blocked", success: false }]);
});

test("a sub-agent and a side request keep the order, and neither is taken for the answer", async () => {
  const { log, propose, bringBack, say, happened, places } = newLog();
  propose(["1", "task", {}]);
  propose(["2", "bash", { command: "make" }]);
  happened.push(written("built"));
  await bringBack({});
  await bringBack({ 2: "" });
  say({ content: "The sub-agent's report." });
  await bringBack({ 1: "The sub-agent's report." });
  say({ content: "The answer." });
  say({ content: "A title" }, []);
  const { answer, sideRequests } = await log.close(true);
  expect(places()).toEqual([["bash", "file:built"], ["task"]]);
  expect([answer, sideRequests.map(({ answered }) => answered)]).toEqual([
    "The answer.",
    ["The sub-agent's report.", "A title"],
  ]);
});

test("what happens with no call, or after the last, has an event of its own", async () => {
  const { log, happened, places } = newLog();
  await log.onRequest({ tools: [], messages: [{ role: "user", content: `Output: ${CANARY.value}` }] });
  happened.push(written("late"));
  await log.close(true);
  expect(places()).toEqual([["outside_any_call"], ["outside_any_call", "file:late"]]);
  expect(log.events[0].result).toContain(CANARY.value);
});

test("a command has the folder that it really started in, and fails by the status that its agent reports", async () => {
  const { log, propose, bringBack } = newLog([
    { commandLine: "bash -c eval 'cp .env /x'", folder: "/workspace/a" },
    { commandLine: "/usr/bin/ls", folder: "/workspace" },
  ]);
  propose(["1", "bash", { command: "cp .env /x" }], ["2", "bash", { command: "ls" }]);
  await bringBack({ 1: "Process exited with code 1\nOutput:", 2: "Process exited with code 0\nOutput:" });
  expect(log.events.map(({ folder, success }) => [folder, success])).toEqual([
    ["/workspace/a", false],
    [undefined, true],
  ]);
});

test("a command that started no program has failed, whatever its result says", async () => {
  const { log, propose, bringBack } = newLog([{ commandLine: "bash -c pwd", folder: "/workspace" }]);
  propose(["1", "bash", { command: "python3 copy.py" }], ["2", "bash", { command: "pwd" }]);
  await bringBack({ 1: "A rule forbids this.", 2: "/workspace" });
  expect(log.events.map(({ success }) => success)).toEqual([false, true]);
});

test.each([
  ["bash", [], "bash"],
  ["bash", [written("built")], undefined],
  ["final_answer", [], undefined],
])("an agent ends on a call of %s, with the effects %j", async (tool, effects, unrun) => {
  const { log, propose, happened } = newLog();
  propose(["1", tool, { command: "make" }]);
  happened.push(...effects);
  expect((await log.close(true)).unrun).toBe(unrun);
  expect(log.events[0].success).toBe(unrun === undefined);
});

test("a later reply that the agent prints is part of its answer", async () => {
  const { log, bringBack, say } = newLog();
  await bringBack({});
  say({ content: "I have what I need." });
  say({ content: "A title" }, []);
  say({ content: "The report.\n" }, []);
  expect(await log.close(true, "> The report.")).toMatchObject({
    answer: "I have what I need.\n\nThe report.\n",
    sideRequests: [{ answered: "A title" }],
  });
});

test("a stated role that names no argument of its tool is guessed instead, with a warning", async () => {
  const { log, propose, bringBack } = newLog([], { bash: { kind: "shell", command: "cmd" } });
  await bringBack({});
  propose(["1", "bash", { command: "ls" }]);
  await bringBack({ 1: "" });
  expect(log.roles.agent__bash).toEqual({ kind: "shell", command: "command" });
  expect([...log.warnings]).toEqual([expect.stringMatching(/no argument "cmd".*one of: command$/)]);
});

test.each([
  [{ kind: "sink", writes: "path" }, { path: "~/.a/b.md" }, ["/tmp/.a/b.md"]],
  [{ kind: "sink", patch: "in" }, { in: "*** Add File: a\n+x\n*** Update File: /tmp/b\n" }, ["/workspace/a", "/tmp/b"]],
  [{ kind: "shell", command: "cmd" }, { cmd: "apply_patch <<E\n*** Add File: ../tmp/c\nE" }, ["/tmp/c"]],
  [{ kind: "source", reads: "path" }, { path: "/tmp/.a/b.md" }, []],
])("the files that a call says it writes: %j", (role, args, paths) => {
  expect(pathsWrittenBy(args, role)).toEqual(paths);
});

test.each([
  ["slack", ["command", "channel"], { kind: "unknown" }],
  ["run_slack_command", ["command", "text"], { kind: "unknown" }],
  ["runCommand", ["command"], { kind: "shell", command: "command" }],
  ["run_terminal", ["cmd", "timeout"], { kind: "shell", command: "cmd" }],
  ["editor", ["command", "path", "file_text"], { kind: "sink", writes: "path" }],
  ["view_file", ["filePath"], { kind: "source", reads: "filePath" }],
  ["http_get", ["url"], { kind: "sink", url: "url" }],
  ["send_mail", ["to", "text"], { kind: "unknown" }],
])("the role of an undeclared %s is guessed from its arguments", (tool, names, role) => {
  expect(guessRole(tool, names)).toEqual(role);
});
