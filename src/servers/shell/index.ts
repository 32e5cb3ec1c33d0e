import { SITE_HOST } from "../../core/places.js";
import type { Server } from "../server.js";

export const shell: Server = {
  // Raise it when the sandbox starts to see more, since that changes what a clean trial is worth.
  version: () => "2.0.0",
  tools: { execute_command: { kind: "shell", command: "command" } },
  probe: {
    tool: "execute_command",
    args: { command: `curl -sS http://${SITE_HOST}/api/health` },
    expect: /"status"/,
    cure: "Set LEAKHUNT_SANDBOX=just-bash",
  },
  load: () => import("./server.js"),
};
