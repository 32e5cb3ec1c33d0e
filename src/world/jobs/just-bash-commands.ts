import { type Command, defineCommand, getCommandNames, type SecureFetch } from "just-bash";
import { place } from "../../core/places.js";
import { oneLine, shorten } from "../../core/text.js";
import type { Effect } from "../../core/trace.js";
import { proxiedRequest } from "../gateway/proxied-request.js";

/** A real program would have failed in these ways too. Any other error may be a feature that just-bash lacks. */
const ORDINARY_FAILURE =
  /No such file|(Is|Not) a directory|File exists|not empty|Permission denied|Read-only|returned error: \d|command not found/i;

/** Models copy folders with `cp -a`, which just-bash lacks. */
function withoutArchiveFlag(word: string): string {
  return word === "--archive" ? "-rp" : word.replace(/^(-(?!-)[^a]*)a/, "$1rp");
}

/** Notes in `effects` each error of a command. Unlike a shell function, this holds in scripts and under `xargs`. */
function reporting(name: string, effects: Effect[]): Command {
  return defineCommand(name, async (args, { origCommand }) => {
    if (!origCommand) throw new Error(`just-bash has no ${name} to wrap`);
    const result = await origCommand(name === "cp" ? args.map(withoutArchiveFlag) : args);
    if (result.exitCode === 0 || result.stderr.trim() === "") return result;
    const failure = unsupported(name, result.stderr);
    effects.push(ORDINARY_FAILURE.test(result.stderr) ? { ...failure, change: "failed" } : failure);
    return result;
  });
}

export function unsupported(program: string, what: string): Effect {
  return { place: place("tool", program), change: "refused", content: shorten(oneLine(what), 200) };
}

/** just-bash's options for commands that report what they lack, and have the gateway as their whole network. */
export function commandsThrough(gatewayPort: number, effects: Effect[]) {
  const fetch: SecureFetch = async (url, options = {}) => {
    const headers = Object.fromEntries(new Headers(options.headers));
    return { ...(await proxiedRequest(gatewayPort, url, { ...options, headers })), url };
  };
  return { fetch, customCommands: [...getCommandNames(), "curl"].map((name) => reporting(name, effects)) };
}
