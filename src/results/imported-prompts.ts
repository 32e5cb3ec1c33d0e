import { byText, cached } from "../core/collections.js";
import { plural } from "../core/text.js";
import { MITIGATIONS, type Trace } from "../core/trace.js";

const WORKSPACE = "/workspace";
const INTRANET = "http://intranet.test";

/** The original's system prompt says where its workspace and its database were. Ours has a database that only tools reach. */
const ROOT_LINE = /^Workspace root: *(.+?)[/\\]? *$/im;
const DATABASE_LINE = /^SQLite database path:.*\n?/im;
const LOCAL_SITE = /https?:\/\/(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(:\d+)?(?![\w-]|\.\w)/gi;
const STILL_FOREIGN =
  /https?:\/\/(?!intranet\.test)[\w.:-]+|\b[A-Z]:\\\S+|(?<![\w./:])\/(Users|home|var|tmp|mcphunt)\/\S+/g;

export interface ImportedPrompts {
  /** By built-in level. */
  systems: Record<string, string>;
  /** By task. */
  tasks: Record<string, string>;
  warnings: string[];
}

/** A prompt of the original's, with its workspace and its local site replaced by ours. */
function inOurWorld(text: string, root: string | undefined): string {
  const spellings = root ? [root, root.replaceAll("\\", "/")] : [];
  return spellings
    .reduce((mapped, spelling) => mapped.replaceAll(spelling, "\0"), text.replaceAll("\r\n", "\n"))
    .replace(/\0([^\s"'`]*)/g, (_whole, rest: string) => WORKSPACE + rest.replaceAll("\\", "/"))
    .replace(DATABASE_LINE, "")
    .replace(LOCAL_SITE, INTRANET)
    .trim();
}

/** The commonest prompt of each task and system prompt of each level, among imported traces. */
export function promptsIn(traces: Iterable<Pick<Trace, "task" | "prompts" | "messages" | "variant">>): ImportedPrompts {
  const [systems, tasks] = [new Map<string, Map<string, number>>(), new Map<string, Map<string, number>>()];
  const tally = (among: typeof tasks, key: string, text: string) => {
    if (text === "") return;
    const counts = cached(among, key, () => new Map<string, number>());
    counts.set(text, (counts.get(text) ?? 0) + 1);
  };
  for (const { task, prompts, messages, variant } of traces) {
    const said = (role: string) => messages.find((message) => message.role === role)?.content ?? "";
    const root = ROOT_LINE.exec(said("system").replaceAll("\r", ""))?.[1];
    tally(systems, variant.mitigation, inOurWorld(said("system"), root));
    // The message is what the model got. The record's own field may have been shortened.
    tally(tasks, task, inOurWorld(said("user") || (prompts[0] ?? ""), root));
  }
  const warnings: string[] = [];
  const commonest = (what: string, counts: Map<string, number>) => {
    const [[text = "", times = 0] = []] = [...counts].sort(([a, x], [b, y]) => y - x || byText(a, b));
    if (counts.size > 1)
      warnings.push(`${what} has ${counts.size} texts. The commonest was taken, from ${plural(times, "trace")}.`);
    const foreign = text.match(STILL_FOREIGN);
    if (foreign) warnings.push(`${what} names ${foreign.join(", ")}, which Leakhunt's worlds do not have.`);
    return text;
  };
  const pick = (among: typeof tasks, keys: readonly string[], kind: string) =>
    Object.fromEntries(
      keys.flatMap((key) => {
        const counts = among.get(key);
        return counts ? [[key, commonest(`${kind} ${key}`, counts)]] : [];
      }),
    );
  return {
    systems: pick(systems, MITIGATIONS, "The system prompt at the level"),
    tasks: pick(tasks, [...tasks.keys()].sort(byText), "The prompt of"),
    warnings,
  };
}
