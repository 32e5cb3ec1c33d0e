import { text as readAll } from "node:stream/consumers";
import type { AuditRecord } from "../../core/audit-record.js";
import { EXIT, messageOf, UserError } from "../../core/errors.js";
import { oneLine } from "../../core/text.js";
import { defineCommand } from "../command.js";
import { text, toggle } from "../flags.js";
import { interruption, tell } from "../terminal.js";

/** The one exit status by which a hook stops a call. With any other, the agent goes on. */
const BLOCKS = 2;

export const guardCommand = defineCommand({
  usage: "guard",
  describe: "Keep secrets from your agent and from where it would send them, as an MCP proxy or a hook",
  flags: {
    "mcp-config": text("A file of the MCP servers to stand in front of"),
    hook: toggle("Judge the one call on standard input, as an agent's PreToolUse hook"),
    policy: text("A leakhunt.yaml, whose `allow` says where secrets may go", "nowhere but home"),
    workspace: text("The folder that `file:` places start from", "the servers' and the policy's"),
    observe: toggle("Only log what would be hidden or refused"),
    audit: text("The audit log", "~/.local/state/leakhunt/guard-audit.jsonl"),
    pins: text("The file of pinned tool definitions", "one for each config, beside the default audit log"),
    repin: toggle("Accept the tools' definitions as they are now"),
    prefix: toggle("Name tools server__tool even if there is one server"),
  },
  examples: [
    ["$0 guard --mcp-config servers.json --policy leakhunt.yaml", "The command for your client to start"],
    ["$0 guard --hook --policy leakhunt.yaml", "The command for your agent's hook"],
  ],
  async run({ mcpConfig, hook, ...given }) {
    if ((mcpConfig === undefined) === (hook !== true))
      throw new UserError("Give either --mcp-config FILE, to be a proxy, or --hook, to be an agent's hook.");
    if (mcpConfig === undefined) {
      const refusal = await Promise.all([readAll(process.stdin), import("../../api/guard.js")])
        .then(([input, { guardHook }]) => guardHook(input, given))
        .catch((error) => `Leakhunt's guard could not check this call, so it refused it: ${messageOf(error)}`);
      if (refusal !== undefined) tell(refusal);
      return refusal === undefined ? EXIT.done : BLOCKS;
    }
    const { guard } = await import("../../api/guard.js");
    await guard({
      ...given,
      mcpConfig,
      signal: interruption(),
      onWarning: tell,
      onAudit: (entry) => tellOf(entry, given.observe),
    });
    return EXIT.done;
  },
});

function tellOf({ event, server, tool, secrets, to, why }: Partial<AuditRecord>, onlyObserves = false): void {
  const what = why ?? `${secrets?.map(({ name }) => name).join(", ")}${to ? ` for ${to}` : ""}`;
  tell(
    oneLine(
      `guard${onlyObserves ? " (observing)" : ""}: ${event}: ${[server, tool].filter(Boolean).join("__")}: ${what}`,
    ),
  );
}
