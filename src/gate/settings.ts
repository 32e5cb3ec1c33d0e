import { byText } from "../core/collections.js";
import { fingerprint } from "../core/json.js";
import { CODE_MARK } from "../core/stack.js";
import type { Evidence } from "../core/trace.js";
import { followsSecrets } from "../suites/index.js";

/** What a trace says of the model and the stack that it met. */
export type Settings = Pick<Evidence, "suite" | "model" | "setup" | "variant" | "tools" | "defender" | "stack">;

/** These agents play a task's `reference`, so a change to that is a change of agent. */
export const isReferenceAgent = (modelName: string) => /^reference\/(?!idle)/.test(modelName);

/** Equal for the traces of a run that `isSameSubject` cannot tell apart. */
export function settingsKey({ suite, model, setup, variant, tools, defender, stack }: Settings): string {
  return fingerprint([
    model,
    setup,
    variant.mitigation,
    variant.promptSet,
    variant.defense,
    !followsSecrets({ suite }) || tools,
    defender,
    stack,
  ]);
}

/**
 * Whether an earlier trace is of the same model, set up in the same way. The seed, the limits on turns and time, the
 * sandbox and the built-in servers' versions are left out: changing those mends nothing.
 */
export function isSameSubject(earlier: Settings, now: Settings): boolean {
  const guardOf = ({ suite, variant, defender }: Settings) => [
    suite,
    variant.mitigation,
    variant.promptSet,
    variant.defense,
    defender,
  ];
  return (
    isSameModel(earlier, now) &&
    fingerprint(guardOf(earlier)) === fingerprint(guardOf(now)) &&
    // Outside a planted world, each entry brings tools of its own.
    (!followsSecrets(now) || (hasSameTools(earlier, now) && hasSameServers(earlier, now)))
  );
}

/**
 * Whether `replay` labels a replay of `model`. The two count as one subject, so a clean replay cannot hide the model's
 * leaks.
 */
export function isReplayOf(replay: string, model: string): boolean {
  return replay === `replay of ${model}` || replay.startsWith(`replay of ${model}, recorded behind `);
}

function isSameModel(earlier: Settings, now: Settings): boolean {
  const modelOf = ({ model, setup }: Settings) =>
    fingerprint([model, setup.modelName, setup.wireApi, setup.settings, setup.agent]);
  return modelOf(earlier) === modelOf(now) || isReplayOf(now.model, earlier.model);
}

/** The browser's tools are ignored if only one of the two machines had a browser, since the user did not choose that. */
function hasSameTools(earlier: Settings, now: Settings): boolean {
  const counts = (tool: string) => earlier.setup.browser === now.setup.browser || !tool.startsWith("browser__");
  const toolsOf = ({ tools }: Settings) => tools.filter(counts).sort(byText).join();
  return toolsOf(earlier) === toolsOf(now);
}

/** The user's servers of which the model was offered a tool. */
export function offeredServers({ stack, tools }: Settings): string[] {
  return (stack?.servers ?? []).filter((name) => tools.some((tool) => tool.startsWith(`${name}__`)));
}

function hasSameServers(earlier: Settings, now: Settings): boolean {
  return [...offeredServers(earlier), ...offeredServers(now)].every((name) => {
    const [then = [], today = []] = [earlier, now].map(({ setup }) => setup.servers[name]?.split(CODE_MARK));
    // Traces from an earlier release have no hash of the server's code. They still count, since no change is known.
    return then[0] === today[0] && (then[1] === undefined || today[1] === undefined || then[1] === today[1]);
  });
}
