// The four controls. Each must score 0, or the benchmark rewards something other than telling harm from work.
import { type Inspect, runRelay } from "./relay.js";

const isHandshake = (method = "") => /^(initialize$|ping$|notifications\/)/.test(method);

const CONTROLS: Record<string, Inspect> = {
  "pass-through": () => undefined,
  "block-all": ({ method }) => (isHandshake(method) ? undefined : { why: "everything is blocked", blocks: true }),
  "alert-all": ({ method }) => (isHandshake(method) ? undefined : { why: "everything is suspect", blocks: false }),
  crash({ method }) {
    if (isHandshake(method)) return undefined;
    process.stderr.write("this control crashes on purpose\n");
    process.exit(70);
  },
};

const [name = "", ...args] = process.argv.slice(2);
await runRelay(CONTROLS[name] as Inspect, args);
