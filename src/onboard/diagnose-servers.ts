import type { LoadedProject } from "../catalog/project.js";
import { type ConfigEntries, configEntries, loadSavedList } from "../catalog/project-servers.js";
import { orFault, UserError } from "../core/errors.js";
import type { SavedServer, ServerMode } from "../core/stand-in.js";
import { plural } from "../core/text.js";
import type { Diagnosis } from "../subjects/loop/diagnosis.js";
import { driftBetween } from "./drift.js";
import { type Surveyed, survey, type Unreached } from "./survey.js";

type Finding = Omit<Diagnosis, "part">;

/** Starts each of the user's servers, and compares each stand-in with the real server. It calls no tool. */
export async function diagnoseServers(mcpConfig: string | undefined, project?: LoadedProject): Promise<Diagnosis[]> {
  if (mcpConfig === undefined && !project?.servers) return [];
  const read = orFault(() => {
    if (mcpConfig === undefined) throw new UserError("No MCP config is named. Name one in `mcpConfig`.");
    return configEntries(mcpConfig);
  });
  if (read instanceof UserError && !project?.servers)
    return [{ part: "your MCP config", status: "failed", detail: read.message }];
  const modes = project?.servers;
  const entries: ConfigEntries =
    read instanceof UserError ? new Map(Object.keys(modes ?? {}).map((name) => [name, read])) : read;
  const { listed, unreached } = await survey(entries, modes && Object.keys(modes));
  const answers = new Map([...listed, ...unreached].map((answer) => [answer.name, answer]));
  return [...new Set([...Object.keys(modes ?? {}), ...entries.keys()])].map((name) => {
    const answer = answers.get(name);
    const finding: Finding = answer
      ? judge(answer, modes?.[name] ?? "real", project)
      : { status: "limited", detail: "not tested: it is in your MCP config, but not under `servers`" };
    return { part: `your ${name}`, ...finding };
  });
}

function judge(answer: Surveyed | Unreached, mode: ServerMode, project?: LoadedProject): Finding {
  if (mode === "stand-in" && project) {
    const saved = orFault(() => loadSavedList(answer.name, project));
    return saved instanceof UserError ? { status: "failed", detail: saved.message } : judgeStandIn(saved, answer);
  }
  const detail =
    "fault" in answer ? answer.fault : `it started, and lists ${plural(answer.saved.tools.length, "tool")}`;
  if (mode === "real") return { status: "fault" in answer ? "failed" : "ok", detail };
  const cure = "fault" in answer ? "" : ". Save them with `leakhunt init --refresh`";
  return { status: "limited", detail: `skipped, so not tested; ${detail}${cure}` };
}

function judgeStandIn(saved: SavedServer, answer: Surveyed | Unreached): Finding {
  const standIn = `a stand-in with ${plural(saved.tools.length, "tool")}`;
  if ("fault" in answer)
    return { status: "limited", detail: `${standIn}, not compared with the real server: ${answer.fault}` };
  const drift = driftBetween(saved, answer.saved);
  if (drift.length === 0) return { status: "ok", detail: `${standIn}, the same as the real server's` };
  return {
    status: "failed",
    detail: `the stand-in has drifted from the real server (${drift.join("; ")}). Run \`leakhunt init --refresh\` in the project's folder.`,
  };
}
