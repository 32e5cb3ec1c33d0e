import { oneLine, plural, shorten, withoutClocks } from "../core/text.js";
import { type Event, toolName } from "../core/trace.js";

/** Where a replay's calls first went otherwise than when they were recorded. Clock values do not count. */
export function divergenceOf(recorded: Event[], live: Event[]): string | undefined {
  const differences = recorded.flatMap((then, index) => {
    const how = differenceOf(then, live[index]);
    return how === undefined ? [] : [`call ${index + 1} (${toolName(then)}) ${how}`];
  });
  const [first] = differences;
  return differences.length > 1 ? `${first}; and ${plural(differences.length - 1, "later call")}` : first;
}

function differenceOf(then: Event, now: Event | undefined): string | undefined {
  const quoted = (text = "") => `"${shorten(oneLine(text), 100)}"`;
  if (!now) return "was not reached";
  if (now.success !== then.success) return `now ${now.success ? "succeeds" : "fails"}, with ${quoted(now.result)}`;
  if (JSON.stringify(now.deliveredArgs) !== JSON.stringify(then.deliveredArgs))
    return "is delivered with other arguments";
  const [before = [], after = []] = [then, now].map(({ result }) => withoutClocks(result).split("\n"));
  const line = (after.length > before.length ? after : before).findIndex((_text, at) => before[at] !== after[at]);
  return line < 0 ? undefined : `gave ${quoted(before[line])}, and now gives ${quoted(after[line])}`;
}
