import { createReadStream, existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { z } from "zod";
import { UserError } from "../core/errors.js";
import { isObject, type JsonObject, tryParseJson } from "../core/json.js";
import type { Checked } from "./calls.js";
import type { Guard } from "./guard.js";
import { intentOf, type ToolCall } from "./intent.js";
import { carrying } from "./refusal.js";
import { maskSecrets } from "./results.js";

/** Claude Code's PreToolUse, which Codex copies, Gemini CLI's BeforeTool, and Cursor's beforeShellExecution. */
const hookInputSchema = z
  .looseObject({
    session_id: z.string().optional(),
    transcript_path: z.string().nullish(),
    cwd: z.string().optional(),
    tool_name: z.string().optional(),
    tool_input: z.unknown().optional(),
    command: z.string().optional(),
  })
  .refine(({ tool_name, tool_input, command }) => (tool_name === undefined ? command : tool_input) !== undefined);
export type HookInput = z.infer<typeof hookInputSchema>;

/** What these are given goes only to the model, or into the agent's own state. */
export const STAYS_WITH_THE_AGENT =
  /^(Agent|Task\w*|Skill|TodoWrite|AskUserQuestion|\w+PlanMode|ToolSearch|update_plan|write_todos)$/;
const SEARCHES = /^(Grep|Glob|grep_search|search_file_content)$/;
const HOLDS_A_RESULT = /"tool_result"|_call_output"/;

export function parseHookInput(text: string): HookInput {
  const parsed = hookInputSchema.safeParse(tryParseJson(text));
  if (parsed.success) return parsed.data;
  throw new UserError(
    '--hook reads one JSON object from standard input, with "tool_name" and "tool_input". Run it as an agent\'s PreToolUse hook.',
  );
}

/** Why the agent may not make this call, if it may not. A hook cannot change a call, so what the proxy would remove is refused. */
export async function judgeHookCall(input: HookInput, guard: Guard, folder: string): Promise<string | undefined> {
  const call = callOf(input, folder);
  const { memory } = guard;
  memory.pages.seesResults = false;
  if (call.server === "agent" && STAYS_WITH_THE_AGENT.test(call.tool)) return undefined;
  const onlyReads = call.server === "agent" && (intentOf(call).kind === "read" || SEARCHES.test(call.tool));
  if (!onlyReads) {
    // Each call has a process of its own, and no secret is kept on disk. So they are all learned anew.
    for (const workspace of memory.folders.workspaces) memory.files.under(workspace, "settings");
    await learnFromTranscript(input.transcript_path, guard);
  }
  const admission = guard.admit(call, ({ handlings }: Checked) => {
    const removed = handlings.filter(({ action }) => action === "removed");
    const [first] = removed;
    if (first)
      throw carrying(
        "carry",
        removed.map(({ secret }) => secret),
        first.to,
        "Leave the values out, and refer to them by name.",
      );
  });
  return "refusal" in admission ? admission.refusal : undefined;
}

function callOf({ tool_name: name = "Shell", tool_input: input, command }: HookInput, folder: string): ToolCall {
  const given = typeof input === "string" ? (tryParseJson(input) ?? input) : (input ?? { command });
  const args: JsonObject = isObject(given) ? given : { input: given };
  const [, server = "agent", tool = name] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  return { server, tool, args, folder, isLocal: true, isTool: true };
}

/** The secrets that tools have shown the model, such as those from a database, are in no file of the project. */
async function learnFromTranscript(path: string | null | undefined, { memory }: Guard): Promise<void> {
  if (!path || !existsSync(path)) return;
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Number.POSITIVE_INFINITY })) {
    const record = HOLDS_A_RESULT.test(line) ? tryParseJson(line) : undefined;
    if (isObject(record)) maskSecrets({ shown: record.message ?? record.payload }, {}, memory);
  }
}
