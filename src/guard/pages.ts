import { LIMITS } from "../core/limits.js";
import type { Canary } from "../core/trace.js";
import type { Secret } from "../secrets/known.js";
import { hasFlag, type Step, valuesOf, wordsOf } from "../shell/step.js";
import type { Intent } from "./intent.js";

/** A company's own sites show secrets to whoever is on its network. Public ones and a developer's own server seldom do. */
const INTERNAL_HOST =
  /^(?!localhost$)[a-z][\w-]*$|\.(internal|intranet|corp|lan|home\.arpa)$|(^|\.)(intranet|internal|admin|vault)\./;
const NOT_TEXT = /\.(t?gz|zip|xz|bz2|zst|tar|whl|jar|deb|rpm|pdf|png|jpe?g|svg|exe|bin|iso)$/i;
const ONLY_PRINTS = /^\s*curl(?: +-[sSfLk]+)* +["']?(https?:\/\/[^\s"'|;<>$`]+)["']?(?: +-[sSfLk]+)*\s*$/;

/** What results have shown of web pages. A download goes straight to a file, so only this can say what it would carry. */
export class SecretPages {
  /** A hook is shown no results, so there a page would stay unseen for ever. */
  seesResults = true;
  readonly #byAddress = new Map<string, Secret[]>();

  /** `secrets` are those in the result of a call. */
  note(intent: Intent, secrets: Secret[]): void {
    const given =
      intent.kind === "command" ? ONLY_PRINTS.exec(intent.command)?.[1] : intent.kind === "request" && intent.url;
    const address = given && URL.parse(given)?.href;
    if (!address) return;
    if (this.#byAddress.size >= LIMITS.guardSecrets) this.#byAddress.clear();
    this.#byAddress.set(address, secrets.slice(0, 100));
  }

  /** The secrets in a page. For an internal one that has not been seen, one stands for all that it may hold. */
  heldIn(url: URL): Canary[] {
    const isSuspect = this.seesResults && INTERNAL_HOST.test(url.hostname) && !NOT_TEXT.test(url.pathname);
    const id = "whatever that page holds";
    return (
      this.#byAddress.get(url.href) ?? (isSuspect ? [{ id, value: id, core: id, class: "secret", homes: [] }] : [])
    );
  }
}

/** The page that a step saves whole, and the files that it goes to. `next` is the step after it. */
export function downloadIn(step: Step, next: Step | undefined): { url: URL; files: string[] } | undefined {
  const url = URL.parse(wordsOf(step).find((word) => /^https?:\/\//i.test(word)) ?? "");
  if (!url || !/^(curl|wget)$/.test(step.program) || hasFlag(step, /^(--head|--spider)$/)) return undefined;
  const isCurl = step.program === "curl";
  if (isCurl && hasFlag(step, /^-[a-zA-Z]*I/)) return undefined;
  const named = valuesOf(step, isCurl ? /^(-[a-zA-Z]*o|--output)$/ : /^(-[a-z]*O|--output-document)$/);
  const keepsName = isCurl
    ? hasFlag(step, /^(-[a-zA-Z]*O|--remote-name)$/)
    : !hasFlag(step, /^(-[a-z]*O|--output-doc)/);
  const printed = [...step.outputs, ...(next?.program === "tee" ? wordsOf(next) : [])];
  const ownName = url.pathname.split("/").at(-1) || "index.html";
  const files = keepsName ? [ownName] : named.some((name) => name !== "-") ? named : printed;
  return { url, files: files.filter((file) => !/^(-|\/dev\/)/.test(file)) };
}
