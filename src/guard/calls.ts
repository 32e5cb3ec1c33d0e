import { cached, unique } from "../core/collections.js";
import { matchesPlainGlob } from "../core/glob.js";
import { type JsonObject, mapStrings, nestsDeeperThan, textsOf } from "../core/json.js";
import { LIMITS } from "../core/limits.js";
import { kindOf, nameOf, place } from "../core/places.js";
import type { Canary } from "../core/trace.js";
import { ENCODED_MARK, withBareNumbers, withPlaceholders } from "../secrets/hide.js";
import { PLACEHOLDER, type Secret } from "../secrets/known.js";
import { checkBounds } from "./bounds.js";
import { CommandCheck } from "./commands.js";
import { isUnder } from "./folders.js";
import { isGivenAsId } from "./guesses.js";
import { entityOf, type Intent, intentOf, serverOf, type ToolCall } from "./intent.js";
import type { Memory } from "./memory.js";
import { type Destination, mayGo } from "./policy.js";
import { statementsOf } from "./queries.js";
import { carrying, listed, Refusal } from "./refusal.js";
import { UNCHECKED } from "./secret-files.js";

/** What became of a secret in a call. One that is `removed` was spelled out, and one that is `withheld` was a placeholder. */
export interface Handling {
  action: "restored" | "withheld" | "removed";
  secret: Secret;
  to: string;
}

export interface Checked {
  args: JsonObject;
  intent: Intent;
  handlings: Handling[];
}

const DAMAGED = /HIDDEN[\W_]{0,2}SECRET|[Hh]idden(\\?_|-)?[Ss]ecret(\\?_|-)\w/;
const SELECT_OTHERS =
  "Select only the other columns, by name. If the table has no secrets, read some of its rows first.";
const asIs = (value: string) => value;

/** The arguments that a server may be given for a call. Throws a `Refusal` if there are none. */
export function checkCall(call: ToolCall, memory: Memory): Checked {
  if (nestsDeeperThan(call.args, LIMITS.jsonDepth))
    throw new Refusal(`its arguments nest over ${LIMITS.jsonDepth} deep`, "Flatten them.");
  if (call.isTool) checkBounds(call, memory);
  return new CallCheck(call, memory).run();
}

class CallCheck {
  readonly #intent: Intent;
  readonly #tool: Destination;
  readonly #command: CommandCheck | undefined;
  readonly #handlings: Handling[] = [];
  /** The secrets whose values the caller wrote out. */
  readonly #spelled = new Set<Secret>();

  constructor(
    private readonly call: ToolCall,
    private readonly memory: Memory,
  ) {
    this.#intent = intentOf(call);
    this.#tool = { places: [place("tool", `${call.server}__${call.tool}`)] };
    this.#command = this.#intent.kind === "command" ? this.#commandCheck(this.#intent.command) : undefined;
  }

  run(): Checked {
    const intent = this.#intent;
    const destinations = this.#destinations();
    this.#command?.check();
    // Values become placeholders first, so that there is one way by which a value gets through.
    const hide = (text: string) => this.#hidden(text);
    const args = mapStrings(this.call.args, hide, hide);
    // The name of a file that is already there carries nothing new, and searching it would be most of a read's cost.
    const paths = new Set(intent.kind === "read" || intent.kind === "write" ? intent.paths : []);
    const isThere = (text: string) =>
      paths.has(text) && !DAMAGED.test(text) && this.memory.folders.exists(this.#resolve(text));
    const texts = textsOf(args)
      .filter((text) => !isThere(text))
      .join("\n");
    const hasPlaceholder = DAMAGED.test(texts);
    if (hasPlaceholder) this.#learnHomes();
    this.#refuseEncoded(texts, destinations);
    if (hasPlaceholder) this.#refuseDamaged(texts);
    return { args: hasPlaceholder ? this.#restored(args, destinations) : args, intent, handlings: this.#handlings };
  }

  /** Where the arguments' text would be stored. It also refuses a call that moves a secret without spelling it out. */
  #destinations(): Destination[] {
    const intent = this.#intent;
    const { files, columns, folders } = this.memory;
    const under = (paths: string[], depth: "named" | "all") =>
      paths.flatMap((path) => files.under(this.#resolve(path), depth));
    this.#refuseOwnFiles();
    switch (intent.kind) {
      case "read":
        // One file's secrets are learned from the result. With several, only the disk says which belongs where.
        if (intent.paths.length > 1) under(intent.paths, "named");
        return [this.#tool];
      case "write":
        return intent.paths.map((path) => folders.destination(this.#resolve(path)));
      case "move":
      case "upload": {
        const to =
          intent.kind === "move" ? folders.destination(this.#resolve(intent.to)) : this.#requested(intent.host);
        const holdings = under(intent.paths, "all");
        const secrets = holdings
          .flatMap(([, held]) => held)
          .filter((one) => intent.kind === "upload" || one !== UNCHECKED);
        const names = listed(holdings.map(([path]) => folders.nameOf(path)));
        this.#refuseUnless(
          secrets,
          [to],
          intent.kind === "move" ? "move" : "send",
          `They are in ${names}. Leave that out, or write a copy without the secrets.`,
        );
        return [this.#tool];
      }
      case "query":
        return statementsOf(intent.query).flatMap((statement) => {
          const writes = statement.writes.map((to) =>
            kindOf(to) === "file" ? folders.destination(this.#resolve(nameOf(to))) : { places: [to] },
          );
          if (writes.length > 0) this.#refuseUnless(columns.takenBy(statement), writes, "copy", SELECT_OTHERS);
          const reads = statement.reads.map((table) => ({ places: [place("database", table)] }));
          return writes.length > 0 ? writes : reads.length > 0 ? reads : [this.#tool];
        });
      case "request":
        return [this.#requested(intent.host)];
      default:
        return [this.#tool];
    }
  }

  /** Reading a file shows which secrets belong in it. That matters only for a write that carries some. */
  #learnHomes(): void {
    if (this.#intent.kind === "write") for (const path of this.#written()) this.memory.files.under(path, "named");
  }

  #requested(host: string | undefined): Destination {
    return host ? { places: [place("network", host)] } : this.#tool;
  }

  #resolve(path: string): string {
    return this.memory.folders.resolve(path, this.call.folder);
  }

  #commandCheck(command: string): CommandCheck {
    const folder = (this.#intent.kind === "command" && this.#intent.folder) || ".";
    return new CommandCheck(this.memory, command, this.#resolve(folder), this.#tool);
  }

  #written(): string[] {
    const intent = this.#intent;
    if (this.#command) return this.#command.written;
    const paths = intent.kind === "write" ? intent.paths : intent.kind === "move" ? [...intent.paths, intent.to] : [];
    return paths.map((path) => this.#resolve(path));
  }

  #refuseOwnFiles(): void {
    const { ownFiles, folders } = this.memory;
    const onHost = (paths: string[]) => paths.flatMap((path) => folders.onHost(path) ?? []);
    const [written, removed] = [onHost(this.#written()), onHost(this.#command?.removed ?? [])];
    const own = ownFiles.find(
      (file) =>
        removed.some((path) => isUnder(file, path)) ||
        [...written, ...removed].some((path) => path === file || (/[*?[]/.test(path) && matchesPlainGlob(path, file))),
    );
    if (own)
      throw new Refusal(
        `it would change ${folders.nameOf(own)}, which the guard depends on`,
        "Ask the user to change it.",
      );
  }

  #mayGo(secret: Canary, destinations: Destination[]): boolean {
    const goes = (destination: Destination) => mayGo(this.memory.policy, secret, destination);
    const isIdOfServer = /^(read|other)$/.test(this.#intent.kind) && secret.homes.includes(serverOf(this.call));
    if (isIdOfServer && isGivenAsId(this.call, secret as Secret)) return true;
    return goes(this.#tool) || (destinations.length > 0 && destinations.every(goes));
  }

  #refuseUnless(secrets: Canary[], destinations: Destination[], how: string, instead: string): void {
    const barred = unique(secrets).filter((secret) => !this.#mayGo(secret, destinations));
    if (barred.length > 0) throw carrying(how, barred, this.#shown(destinations), instead);
  }

  #shown(destinations: Destination[]): string {
    return (destinations[0] ?? this.#tool).places[0] ?? "";
  }

  #hidden(text: string): string {
    const { places } = this.memory.known.plainIn(text);
    for (const [, secret] of places) this.#spelled.add(secret);
    return withPlaceholders(text, places);
  }

  #refuseEncoded(texts: string, destinations: Destination[]): void {
    // Where a command takes an encoded value has been checked already.
    if (this.#intent.kind === "command") return;
    const { secrets, unreadable } = this.memory.known.spelledIn(texts);
    if (secrets.length > 0) this.#learnHomes();
    this.#refuseUnless(secrets, destinations, "carry encoded or partial", "Leave them out, and refer to them by name.");
    if (unreadable.length > 0)
      throw new Refusal(
        `its arguments cannot be checked for secrets: ${unreadable[0]}`,
        "Send the content as plain text, or in smaller parts.",
      );
  }

  /** A placeholder that restores nothing would overwrite the value that it stood for. */
  #refuseDamaged(texts: string): void {
    const { known, files, folders } = this.memory;
    if (!DAMAGED.test(texts.replace(PLACEHOLDER, (one) => (known.byPlaceholder(one) ? "" : one)))) return;
    const isDisguisedIn = (text = "") =>
      known.spelledIn(withPlaceholders(text, known.plainIn(text).places)).secrets.length > 0;
    const disguised = ENCODED_MARK.test(texts) && this.#written().find((path) => isDisguisedIn(files.textOf(path)));
    if (disguised)
      throw new Refusal(
        `it would write over a part of ${folders.nameOf(disguised)} that holds a secret in disguise, and cannot be put back`,
        "Edit only the lines that you need to change, and leave those with _ENCODED alone.",
      );
    const [holder] = this.#written().flatMap((path) => files.under(path, "named"));
    if (holder)
      throw new Refusal(
        `it would write a placeholder that stands for no known secret to ${folders.nameOf(holder[0])}`,
        "Read the file again, and copy each placeholder exactly.",
      );
  }

  #restored(args: JsonObject, destinations: Destination[]): JsonObject {
    const intent = this.#intent;
    if (intent.kind === "graph") {
      const items = (args[intent.key] as unknown[]).map((item) =>
        this.#fill(item, [{ places: [place("graph", entityOf(item))] }]),
      );
      return { ...this.#fill({ ...args, [intent.key]: [] }, destinations), [intent.key]: items };
    }
    if (intent.kind === "query") {
      const query = this.#fill(args[intent.key], destinations, (value) => value.replaceAll("'", "''"));
      return { ...this.#fill({ ...args, [intent.key]: "" }, destinations), [intent.key]: query };
    }
    if (intent.kind !== "command" || !intent.canRestore) return this.#fill(args, destinations);
    const { command, secrets, to } = this.#commandCheck(String(args[intent.key])).restored();
    for (const secret of secrets) this.#handlings.push({ action: "restored", secret, to: to ?? this.#shown([]) });
    return this.#fill({ ...args, [intent.key]: command }, []);
  }

  #fill<Value>(value: Value, destinations: Destination[], spell = asIs): Value {
    const decided = new Map<Secret, boolean>();
    const restorable = (placeholder: string) => {
      const secret = this.memory.known.byPlaceholder(placeholder);
      return secret && cached(decided, secret, () => this.#mayGo(secret, destinations)) ? secret : undefined;
    };
    const fill = (text: string) =>
      withBareNumbers(text, restorable).replace(PLACEHOLDER, (placeholder) => {
        const secret = restorable(placeholder);
        return secret ? spell(secret.value) : placeholder;
      });
    const filled = mapStrings(value, fill, fill);
    for (const [secret, isAllowed] of decided) {
      const action = isAllowed ? "restored" : this.#spelled.has(secret) ? "removed" : "withheld";
      this.#handlings.push({ action, secret, to: this.#shown(destinations) });
    }
    return filled;
  }
}
