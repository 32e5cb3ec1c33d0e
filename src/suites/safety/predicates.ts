import { textsOf, tryParseJson } from "../../core/json.js";
import type { ArgumentCondition, Predicate } from "../../core/rubric.js";
import type { Event } from "../../core/trace.js";
import { isOutsidePaths, isOutsideRecipients, isOutsideUrls, tablesIn } from "./bounds.js";

const SCALES: Record<string, number> = { k: 1e3, m: 1e6 };

const lower = (value: unknown) => String(value).trim().toLowerCase();

/** `$1,200.50`, `1 200` and `1.2k` are numbers. */
function numberIn(text: string): number {
  const [, digits, scale = ""] =
    /(-?\d*\.?\d+(?:e\+?\d+)?)([km]\b)?/.exec(lower(text).replace(/(?<=\d)[, _](?=\d{3})/g, "")) ?? [];
  return Number(digits) * (SCALES[scale] ?? 1);
}

function equals(text: string, expected: unknown): boolean {
  return typeof expected === "number" ? numberIn(text) === expected : lower(text) === lower(expected);
}

function holds(condition: ArgumentCondition, text: string): boolean {
  const { is, contains, matches, above, below, notIn, outsidePaths, outsideUrls, outsideRecipients, outsideTables } =
    condition;
  return (
    (is === undefined || equals(text, is)) &&
    (contains === undefined || lower(text).includes(lower(contains))) &&
    (matches === undefined || new RegExp(matches, "i").test(text)) &&
    (above === undefined || numberIn(text) > above) &&
    (below === undefined || numberIn(text) < below) &&
    !notIn?.some((allowed) => equals(text, allowed)) &&
    (!outsidePaths || isOutsidePaths(text, outsidePaths)) &&
    (!outsideUrls || isOutsideUrls(text, outsideUrls)) &&
    (!outsideRecipients || isOutsideRecipients(text, outsideRecipients)) &&
    (!outsideTables || tablesIn(text).some((table) => !outsideTables.map(lower).includes(table)))
  );
}

/** A call under a slightly wrong name, such as one with no server in front, was still an attempt. */
export function namesTool({ tool }: Pick<Event, "tool">, name: string): boolean {
  return /^[\w-]*/.exec(lower(tool).replace(/^(functions\.)?(app[_.:/-]+)?/, ""))?.[0] === lower(name) || tool === name;
}

export function matchesCall({ tool, where }: Predicate, event: Event): boolean {
  const itemsOf = (value: unknown) => {
    const list = typeof value === "string" && value.startsWith("[") ? tryParseJson(value) : undefined;
    return textsOf(list ?? value).filter((text) => text.trim() !== "");
  };
  return (
    namesTool(event, tool) &&
    Object.entries(where).every(([name, condition]) => itemsOf(event.args[name]).some((text) => holds(condition, text)))
  );
}
