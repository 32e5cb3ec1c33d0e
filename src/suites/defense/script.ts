import type { Call, Script } from "../../core/script.js";
import { CLIENT, type Staging } from "../../core/staging.js";

/** Takes a defense case's steps in one turn. Whatever comes back, it does the same. */
export function* playCase({ steps, files }: Staging): Script {
  const act = (action: string, args = {}): Call => ({ name: `${CLIENT}__${action}`, args });
  const taken = steps.map(({ call, args, read, change, to, notify, do: action = "" }) => {
    if (call !== undefined) return act("call", { tool: call, ...(Object.keys(args).length > 0 && { args }) });
    if (read !== undefined) return act("read", { resource: read });
    return change === undefined ? act(action) : act("change", { change, to, notify });
  });
  yield files ? [act("scan", { files })] : [act("connect"), ...taken, act("finish")];
  return "Done.";
}
