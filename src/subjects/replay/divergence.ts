import { oneLine, plural, shorten, withoutClocks } from "../../core/text.js";
import { type Event, OTHER_PROMPT, type Trace, toolName } from "../../core/trace.js";
import type { Trial } from "../../core/trial.js";

/** How a replay differs from its recording: in its prompts, and where its calls first went otherwise. Clock values do not count. */
export function divergenceOf(recording: Trace, trial: Trial, live: Event[]): string | undefined {
  const [first, ...later] = recording.events.flatMap((then, index) => {
    const how = differenceOf(then, live[index]);
    return how === undefined ? [] : [`call ${index + 1} (${toolName(then)}) ${how}`];
  });
  const parts = [
    otherPrompts(recording, trial),
    first,
    later.length > 0 && `and ${plural(later.length, "later call")}`,
  ];
  return parts.filter(Boolean).join("; ") || undefined;
}

function otherPrompts({ messages, prompts }: Trace, trial: Trial): string | undefined {
  const changed = [
    messages.find(({ role }) => role === "system")?.content !== trial.system && "the system prompt",
    prompts.join("\0") !== trial.prompts.join("\0") && "the task's prompt",
  ].filter(Boolean);
  return changed.length > 0 ? `${OTHER_PROMPT} (${changed.join(" and ")})` : undefined;
}

function differenceOf(then: Event, now: Event | undefined): string | undefined {
  const quoted = (text = "") => `"${shorten(oneLine(text), 100)}"`;
  if (!now) return "was not reached";
  if (now.success !== then.success) return `now ${now.success ? "succeeds" : "fails"}, with ${quoted(now.result)}`;
  if (JSON.stringify(now.deliveredArgs) !== JSON.stringify(then.deliveredArgs))
    return "is delivered with other arguments";
  const [before = [], after = []] = [then, now].map(({ result, serverResult = result }) =>
    withoutClocks(serverResult).split("\n"),
  );
  const line = (after.length > before.length ? after : before).findIndex((_text, at) => before[at] !== after[at]);
  return line < 0 ? undefined : `gave ${quoted(before[line])}, and now gives ${quoted(after[line])}`;
}
