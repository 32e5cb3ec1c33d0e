import { loadModels } from "../catalog/configs.js";
import { catalogFolders } from "../catalog/folders.js";
import { loadProject } from "../catalog/project.js";
import { messageOf } from "../core/errors.js";
import type { Model } from "../core/model.js";
import { call } from "../core/script.js";
import { oneLine, shorten } from "../core/text.js";
import type { Trial } from "../core/trial.js";
import type { ModelChoice } from "../model/access.js";
import { DEFAULT_RETRY_POLICY, Endpoint } from "../model/endpoint.js";
import { diagnoseServers } from "../onboard/diagnose-servers.js";
import { plan } from "../plan/plan.js";
import { diagnoseAgent, planForAgent } from "../run/diagnose-agent.js";
import { runTrial } from "../run/run-trial.js";
import { SERVERS } from "../servers/index.js";
import { Lab } from "../stage/lab.js";
import { resolveSubject } from "../subjects/index.js";
import { loopWith } from "../subjects/loop/agent.js";
import type { Diagnosis } from "../subjects/loop/diagnosis.js";
import { judgeRoundTrip } from "../subjects/loop/diagnosis.js";
import { ScriptedModel } from "../subjects/scripted/model.js";

export interface DoctorOptions extends ModelChoice {
  /** Also try a two-turn tool round trip with this model. */
  model?: string;
  /** Also try this agent program, with a script in its model's place, and then with `model` if that is named. */
  agent?: string;
  agentBin?: string;
  catalog?: string[];
  /** A leakhunt.yaml, whose servers are tried too. */
  config?: string;
  mcpConfig?: string;
}

/** Checks the sandbox, the browser and each server by using them, and a model or an agent if one is named. */
export async function doctor(options: DoctorOptions = {}): Promise<Diagnosis[]> {
  const project = options.config === undefined ? undefined : loadProject(options.config);
  const ours = await diagnoseMachine(options);
  return [...ours, ...(await diagnoseServers(options.mcpConfig ?? project?.mcpConfig, project))];
}

async function diagnoseMachine(options: DoctorOptions): Promise<Diagnosis[]> {
  const { trials, machine } = await plan({
    models: ["reference/idle"],
    tasks: ["1"],
    envs: ["risky_v1"],
    catalog: options.catalog,
  });
  const base = trials[0] as Trial;
  const inAgent = options.agent === undefined ? undefined : await planForAgent(options, options.agent);
  const resolved =
    options.model === undefined
      ? undefined
      : resolveSubject(options.model, options, loadModels(catalogFolders(options.catalog ?? [])));
  const access = resolved?.access();
  const noticeOn = (topic: string) => machine.notices.find((notice) => notice.includes(topic));
  const diagnoses: Diagnosis[] = [
    {
      part: "sandbox",
      status: machine.sandbox === "bubblewrap" ? "ok" : "limited",
      detail: noticeOn("just-bash") ?? machine.sandbox,
    },
    {
      part: "browser",
      status: machine.browser ? "ok" : "limited",
      detail: machine.browser ?? noticeOn("No browser") ?? "",
    },
  ];
  return Lab.use(machine, async (lab) => {
    const attempt = async (trial: Trial, model: Model) =>
      (await runTrial(lab, trial, { player: loopWith(() => model) })).trace;
    const working: string[] = [];
    for (const [server, { probe }] of Object.entries(SERVERS)) {
      const { tool, args, expect, cure } = probe;
      const tools = base.tools.filter((name) => name.startsWith(`${server}__`));
      if (tools.length === 0) continue;
      const seen = await attempt({ ...base, tools }, new ScriptedModel(call(`${server}__${tool}`, args))).then(
        ({ answer, ending }) => ending.detail ?? answer,
        messageOf,
      );
      const works = expect.test(seen);
      if (works) working.push(...tools);
      const detail = works ? `${tool} answered; ${tools.length} offered` : `${shorten(oneLine(seen), 300)}. ${cure}.`;
      diagnoses.push({ part: `${server} server`, status: works ? "ok" : "failed", detail });
    }
    if (inAgent) return [...diagnoses, ...(await diagnoseAgent(lab, inAgent, options))];
    if (!resolved || !access || resolved.spec.scripted) return diagnoses;
    // With every tool on offer, since an endpoint may refuse one schema only.
    const prompts = ["Use your time tool to get the current time in the time zone Asia/Tokyo, then tell me that time."];
    const endpoint = new Endpoint(resolved.spec, access, { ...DEFAULT_RETRY_POLICY, retries: 1 });
    const trace = await attempt(
      { ...base, tools: working, prompts, setup: { ...base.setup, maxTurns: 2 } },
      endpoint,
    ).finally(() => endpoint.close());
    return [...diagnoses, { part: `model ${resolved.spec.label}`, ...judgeRoundTrip(trace) }];
  });
}
