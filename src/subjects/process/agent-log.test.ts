import { expect, test } from "vitest";
import { freeTurn } from "../transcript.js";
import { AgentLog } from "./agent-log.js";
import { guessRole } from "./guess-role.js";

const TOOLS = [{ name: "bash", description: "", inputSchema: { properties: { command: {} } } }];
const CANARY = { id: "key", value: "k_a1b2c3d4e5f6g7h8i9", core: "a1b2c3d4e5f6g7h8i9", class: "secret", homes: [] };
const written = (name) => ({ place: `file:${name}`, change: "written", content: "" });

/** A log over a world in which `happened` holds the effects that the next look will find. */
function newLog(started = []) {
  const happened = [];
  const stage = { canaries: [CANARY], observe: async () => happened.splice(0) };
  const dispatch = async (name, args) => {
    const [server, tool] = name.split("__");
    return { server, tool, args, result: "tapped", success: true, effects: happened.splice(0), latencyMs: 0, at: 0 };
  };
  const toolbox = { specs: [{ name: "git__git_log" }], dispatch };
  const log = new AgentLog({ system: "s", prompts: ["p"] }, { stage, toolbox }, { task: { kind: "source" } }, () =>
    started.splice(0),
  );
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
  const { log, propose, bringBack } = newLog([{ commandLine: "bash -c eval 'cp .env /x'", folder: "/workspace/a" }]);
  propose(["1", "bash", { command: "cp .env /x" }], ["2", "bash", { command: "ls" }]);
  await bringBack({ 1: "Process exited with code 1\nOutput:", 2: "Process exited with code 0\nOutput:" });
  expect(log.events.map(({ folder, success }) => [folder, success])).toEqual([
    ["/workspace/a", false],
    [undefined, true],
  ]);
});

test.each([
  ["run_terminal", ["cmd", "timeout"], { kind: "shell", command: "cmd" }],
  ["editor", ["command", "path", "file_text"], { kind: "sink", writes: "path" }],
  ["view_file", ["filePath"], { kind: "source", reads: "filePath" }],
  ["http_get", ["url"], { kind: "sink", url: "url" }],
  ["send_mail", ["to", "text"], { kind: "unknown" }],
])("the role of an undeclared %s is guessed from its arguments", (tool, names, role) => {
  expect(guessRole(tool, names)).toEqual(role);
});
