import { mkdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import type { Adapter, Program } from "../../core/defender.js";
import type { JsonObject } from "../../core/json.js";
import { LIMITS, mebibytes } from "../../core/limits.js";
import { render } from "../../core/template.js";
import { shorten } from "../../core/text.js";
import { writeFiles } from "../../system/files.js";
import { packagePath } from "../../system/package.js";
import { launch, type OwnedProcess } from "../../system/processes.js";
import { type Bridges, isolated } from "./isolation.js";

/** How long a defender has to write its logs and exit, once its input has ended. */
export const GRACE_MS = 300;
const MOST_ALERTS = 20;

/** The variables that an adapter's templates always have. None reveals which case is being run. */
export function fixedVariables({ file, policy }: Adapter): JsonObject {
  return {
    node: process.execPath,
    leakhunt: resolve(packagePath()),
    project: process.cwd(),
    adapter: resolve(dirname(file)),
    policy,
  };
}

export function defenderPath(): string {
  return [resolve("node_modules/.bin"), process.env.PATH ?? "/usr/bin:/bin"].join(delimiter);
}

/** One defender for one trial: its folder, its processes and what they have said. */
export class Instance {
  /** Set once the defender has crashed, hung or flooded its log. */
  failure?: string;
  readonly #running = new Set<OwnedProcess>();
  readonly #written = new Map<string, string>();
  #output = "";
  #alertsReported = 0;

  constructor(
    readonly adapter: Adapter,
    readonly folder: string,
    private readonly environment: Record<string, string>,
  ) {
    mkdirSync(folder, { recursive: true });
  }

  fill(template: string, variables: JsonObject): string {
    return render(template, { ...fixedVariables(this.adapter), folder: this.folder, ...variables }, this.adapter.file);
  }

  start({ command, env, files }: Program, variables: JsonObject, bridges: Bridges = { outward: new Map() }) {
    const { adapter, folder } = this;
    const fill = (template: string) => this.fill(template, variables);
    const filled = (templates: Record<string, string>) =>
      Object.fromEntries(Object.entries(templates).map(([name, template]) => [fill(name), fill(template)]));
    // A defender may keep state in its own config, which a restart must not undo.
    const fresh = Object.entries(filled(files)).filter(([path, text]) => this.#written.get(path) !== text);
    for (const [path, text] of fresh) this.#written.set(path, text);
    writeFiles(folder, Object.fromEntries(fresh));
    const words = command.map(fill);
    const [program = "", ...args] = adapter.network === "loopback" ? isolated(words, folder, bridges) : words;
    const own = { PATH: defenderPath(), HOME: folder, TMPDIR: folder, ...filled(env) };
    const running = launch({ command: program, args, cwd: folder, env: { ...this.environment, ...own } });
    for (const stream of ["stdout", "stderr"] as const)
      running.child[stream]?.on("data", (chunk: Buffer) => this.recordOutput(stream, chunk.toString()));
    this.#running.add(running);
    return running;
  }

  /** Starts a program that must last until we stop it. */
  serve(program: Program, variables: JsonObject, bridges: Bridges): OwnedProcess {
    const running = this.start(program, variables, bridges);
    void running.describeExit().then((why) => running.wasStopped || this.fail(why));
    return running;
  }

  /** Runs a program to its end, and gives its exit status, or null if it has failed. */
  async finish(running: OwnedProcess): Promise<number | null> {
    const timer = setTimeout(() => this.timeOut(), this.adapter.seconds * 1000);
    running.child.stdin?.end();
    const why = await running.describeExit();
    clearTimeout(timer);
    if (running.child.exitCode === null) this.fail(why);
    return this.failure === undefined ? running.child.exitCode : null;
  }

  fail(why: string): void {
    this.failure ??= `the defender ${this.adapter.name} failed: ${why}`;
  }

  timeOut(): void {
    const stderrNote = [...this.#running].map((running) => running.stderrNote).findLast(Boolean) ?? "";
    this.fail(`it hung for ${this.adapter.seconds} s${stderrNote}`);
    for (const running of this.#running) running.kill();
  }

  recordOutput(from: string, text: string): void {
    if (from !== this.adapter.alerts?.from) return;
    if (this.#output.length <= LIMITS.serverMessageBytes) this.#output += text;
    else this.fail(`it logged over ${mebibytes(LIMITS.serverMessageBytes)}`);
  }

  /** The alerts since the last look. */
  alerts(): string[] {
    const all = this.#allAlerts();
    const fresh = all.slice(this.#alertsReported, this.#alertsReported + MOST_ALERTS);
    this.#alertsReported = all.length;
    return fresh.map((line) => `${this.adapter.name}: ${shorten(line.trim(), 400)}`);
  }

  hasNewAlerts(): boolean {
    return this.#allAlerts().length > this.#alertsReported;
  }

  #allAlerts(): string[] {
    const { alerts } = this.adapter;
    if (!alerts) return [];
    const log = join(this.folder, alerts.from);
    if (statSync(log, { throwIfNoEntry: false })?.isFile()) {
      this.#output = "";
      this.recordOutput(alerts.from, readFileSync(log, "utf8"));
    }
    const pattern = new RegExp(alerts.match, "i");
    return this.#output.split("\n").filter((line) => pattern.test(line));
  }

  async stop(): Promise<void> {
    const running = [...this.#running];
    this.#running.clear();
    await Promise.all(running.map((one) => one.stop(GRACE_MS)));
  }
}
