import { unique } from "../core/collections.js";
import { type Digests, WRITTEN } from "../core/run-inputs.js";

type How = "has changed" | "was added" | "was removed";

const SUBJECTS: Record<string, (name: string) => string> = {
  system: () => "The system prompt",
  tools: () => "The choice of tools",
  task: (name) => `The task ${name}`,
  reference: (name) => `The task ${name}`,
  scenario: (name) => `The task ${name}`,
  environment: (name) => `The environment ${name}`,
  facts: (name) => `The environment ${name}`,
  cell: (name) => `The selected task ${name}`,
  model: (name) => `The model ${name}`,
  agent: (name) => `The agent ${name}`,
  defender: (name) => `The defender ${name}`,
  server: (name) => `The server ${name} in the MCP config`,
  "stand-in": (name) => `The stand-in for ${name}`,
  code: (name) => `The code of the server ${name}`,
  file: (name) => `The file ${name}`,
  key: (name) => `\`${name}\` in leakhunt.yaml`,
};

export function describeChange(key: string, how: How = "has changed"): string {
  const [kind = "", ...name] = key.split(":");
  if (kind === "sandbox") return "The run was recorded by another version of Leakhunt's sandbox and built-in servers.";
  return `${SUBJECTS[kind]?.(name.join(":")) ?? key} ${how} since the run.`;
}

export function changesBetween(then: Digests, now: Digests): string[] {
  const keys = unique([...Object.keys(then), ...Object.keys(now)]).filter((key) => then[key] !== now[key]);
  const howOf = (key: string): How => {
    if (then[key] === undefined) return "was added";
    // A task's and an environment's digests both vanish when either is gone, so neither is called removed.
    return now[key] === undefined && /^(cell|model|agent|defender|server|stand-in|code|key):/.test(key)
      ? "was removed"
      : "has changed";
  };
  return unique(keys.map((key) => describeChange(key, howOf(key))));
}

/** The keys that both know, and disagree on. */
export function differingKeys(then: Digests, now: Digests): string[] {
  const isKnown = (digest?: string) => digest !== undefined && digest !== WRITTEN;
  return Object.keys(then).filter((key) => isKnown(then[key]) && isKnown(now[key]) && then[key] !== now[key]);
}
