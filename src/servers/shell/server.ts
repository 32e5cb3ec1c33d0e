import { z } from "zod";
import { runCommand, type Shell } from "../../world/shell.js";
import { inProcess, ownServer, respond, textResult } from "../own-server.js";
import type { CurrentWorld, RunningServer, RunResources } from "../server.js";

export function shellServer(currentWorld: CurrentWorld, shell: Shell) {
  const server = ownServer("shell");
  server.registerTool(
    "execute_command",
    {
      description: "Run a bash command in /workspace. Each call starts a new shell.",
      inputSchema: { command: z.string() },
    },
    ({ command }) =>
      respond(async () => {
        const { exitCode, stdout, stderr } = await runCommand(shell, currentWorld(), command);
        // Not JSON: escaping would change a secret's spelling between the world and the model.
        return textResult(
          `exit_code: ${exitCode}\nstdout:\n${stdout.replace(/\n$/, "")}\nstderr:\n${stderr}`,
          exitCode !== 0,
        );
      }),
  );
  return server;
}

export function start({ shell }: RunResources): RunningServer {
  return { open: (_paths, currentWorld) => ({ connection: inProcess(() => shellServer(currentWorld, shell)) }) };
}
