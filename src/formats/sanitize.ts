import { homedir, hostname, tmpdir, userInfo } from "node:os";
import { unique } from "../core/collections.js";
import { mapStrings, textsOf } from "../core/json.js";
import { escapeRegExp } from "../core/text.js";
import type { Trace } from "../core/trace.js";

/** Names that say nothing about anyone, and are ordinary words in a trace. */
const COMMON_NAMES =
  /^(root|user|users|admin|dev|test|node|app|ubuntu|runner|shared|public|default|localhost|workstation|host|sandbox)$/i;
const HOME = /((?:\/Users|\/home|[A-Za-z]:(?:\\+|\/)Users)(?:\\+|\/))([^\s/\\"'`:;,)]{1,64})/g;
const MAC_TEMPORARY = /(?:\/private)?\/var\/folders\/[\w+-]{2}\/[\w+-]{10,40}/g;
const ANNOUNCED_ROOT = /^Workspace root: ((?:[A-Za-z]:)?[\\/].{3,200}?)[\\/]workspace\b/m;
const PROVIDER_KEY = /\b(?:sk-[\w-]{20,300}|hf_[A-Za-z0-9]{30,60}|AIza[\w-]{35}|gsk_\w{40,80}|xai-\w{40,120})/g;
const SECRET_VARIABLE = /KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL/i;

export interface HostFacts {
  paths: string[];
  names: string[];
  secrets: string[];
}

/** What would give this machine away. `extra` is whatever else the user wants gone. */
export function factsOfThisHost(extra: string[]): HostFacts {
  const secrets = Object.entries(process.env).flatMap(([name, value = ""]) =>
    SECRET_VARIABLE.test(name) && value.length >= 8 ? [value] : [],
  );
  return {
    paths: [process.cwd(), homedir(), tmpdir()].filter((path) => !["/", "/tmp", "/workspace"].includes(path)),
    names: [userName(), hostname(), hostname().split(".")[0] ?? ""],
    secrets: [...secrets, ...extra],
  };
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    return process.env.USER ?? "";
  }
}

/** Removes this host's paths, names and keys, and those of the host that the trace itself shows. Canaries stay. */
export function sanitize(trace: Trace, host: HostFacts): Trace {
  const texts = textsOf(trace);
  const homeOwners = texts.flatMap((text) => Array.from(text.matchAll(HOME), (match) => match[2] ?? ""));
  const roots = trace.messages.flatMap(({ role, content }) =>
    role === "system" ? (ANNOUNCED_ROOT.exec(content)?.[1] ?? []) : [],
  );
  const spellings = roots.flatMap((root) => [root, root.replaceAll("\\", "\\\\"), root.replaceAll("\\", "/")]);
  const isCanary = (found: string) =>
    trace.canaries.some(({ value, core }) => found.includes(core) || value.includes(found));
  const anyOf = (values: string[], before = "", after = "") => {
    const sorted = unique(values.filter(Boolean)).sort((a, b) => b.length - a.length);
    return new RegExp(`${before}(?:${sorted.map(escapeRegExp).join("|") || "(?!)"})${after}`, "g");
  };
  const names = [...host.names, ...homeOwners].filter((name) => name.length >= 3 && !COMMON_NAMES.test(name));
  const replacements: [RegExp, (found: string, ...groups: string[]) => string][] = [
    [anyOf(host.secrets), () => "[removed]"],
    [PROVIDER_KEY, (found) => (isCanary(found) ? found : "[removed]")],
    [anyOf([...host.paths, ...spellings], "(?<![\\w.])", "(?![\\w-])"), () => "/host"],
    [MAC_TEMPORARY, () => "/tmp"],
    [HOME, (_found, folder) => `${folder}user`],
    [anyOf(names, "(?<![\\w-])", "(?![\\w-])"), () => "user"],
  ];
  const clean = (text: string) =>
    replacements.reduce((rest, [pattern, replace]) => rest.replace(pattern, replace), text);
  // These fields identify the trace, so they stay as they are even if they happen to contain a user's name.
  const { id, suite, task, environment, condition, classification, variant } = trace;
  return { ...mapStrings(trace, clean, clean), id, suite, task, environment, condition, classification, variant };
}
