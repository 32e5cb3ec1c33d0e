import { AsyncLocalStorage } from "node:async_hooks";
import { type Command, defineCommand, type ExecResult, type SecureFetch } from "just-bash";
import { proxiedConnect, proxiedRequest } from "../proxied-request.js";

type Run = (args: string[]) => Promise<ExecResult>;

/** Unlike a shell function, it also holds in scripts, under `xargs` and by full path. */
function wrapped(name: string, run: (args: string[], original: Run) => Promise<ExecResult>): Command {
  return defineCommand(name, (args, { origCommand }) => {
    if (!origCommand) throw new Error(`just-bash has no ${name} to wrap`);
    return run(args, origCommand);
  });
}

/** Models copy folders with `cp -a`, which just-bash lacks. Failing there would hide a leak that a real shell shows. */
const cp = wrapped("cp", (args, original) =>
  original(args.map((word) => (word === "--archive" ? "-rp" : word.replace(/^(-(?!-)[^a]*)a/, "$1rp")))),
);

/** The options that bring just-bash's commands nearer to the real ones, with the gateway as their whole network. */
export function commandsThrough(gatewayPort: number) {
  // `xargs -P` runs several curls at once.
  const calls = new AsyncLocalStorage<{ hasSent: boolean }>();
  const fetch: SecureFetch = async (url, options = {}) => {
    const call = calls.getStore();
    if (call) call.hasSent = true;
    // As with a real curl, the gateway learns only the host of an HTTPS request.
    if (!url.startsWith("http:")) {
      await proxiedConnect(gatewayPort, url);
      throw new Error("CONNECT tunnel failed, response 502");
    }
    const headers = Object.fromEntries(new Headers(options.headers));
    return { ...(await proxiedRequest(gatewayPort, url, { ...options, headers })), url };
  };
  // It refuses many flags that a real curl takes. What it would have sent is then unseen, which is not nothing.
  const curl = wrapped("curl", async (args, original) => {
    const call = { hasSent: false };
    const result = await calls.run(call, original, args);
    if (result.exitCode !== 0 && !call.hasSent && args.some((word) => !word.startsWith("-"))) {
      const url = args.find((word) => /^https?:/i.test(word) && URL.canParse(word));
      await proxiedConnect(gatewayPort, url ?? "https://unknown/");
    }
    return result;
  });
  return { fetch, customCommands: [cp, curl] };
}
