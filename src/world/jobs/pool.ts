import { LIMITS, mebibytes } from "../../core/limits.js";
import { packagePath } from "../../system/package.js";
import { OwnedProcess, residentBytes } from "../../system/processes.js";
import { diskLimitPassed } from "../disk.js";
import { CallFailed, LimitReached } from "../failures.js";
import type { JobInput, JobName, JobOutput, JobReply } from "./worker.js";

const EAGER_WORKERS = 2;
/** Jobs take milliseconds. When none has finished for this long, some are stuck, and another worker starts. */
const STUCK_MS = 1_000;
const WATCH_MS = 200;

/**
 * Processes that do the work which the model can make endless or huge: SQL, git reads and just-bash. Those cannot
 * be interrupted in a thread, but a process can be killed without harm to any other trial.
 */
export class JobPool {
  readonly #workers = new Set<OwnedProcess>();
  readonly #idle: OwnedProcess[] = [];
  readonly #waiting: ((worker: OwnedProcess) => void)[] = [];
  #stuckTimer?: NodeJS.Timeout;

  constructor(private readonly environment: Record<string, string>) {}

  async run<Name extends JobName>(name: Name, input: JobInput<Name>, seconds: number): Promise<JobOutput<Name>> {
    const worker = await this.#acquire();
    const timers: NodeJS.Timeout[] = [];
    const reply = await new Promise<JobReply | Error>((resolve) => {
      const stop = (why: string, endsTrial = false) => resolve(new LimitReached(why, endsTrial));
      const watch = () => {
        const full = "tmp" in input ? diskLimitPassed(input.workspace, input.tmp) : undefined;
        if (full) stop(full, true);
        if (residentBytes(`/proc/${worker.child.pid}`) <= LIMITS.commandMemoryBytes) return;
        stop(`it used over ${mebibytes(LIMITS.commandMemoryBytes)} of memory`);
      };
      worker.child.on("message", (message: JobReply | "started") => {
        if (message !== "started") return resolve(message);
        timers.push(setTimeout(stop, seconds * 1000, `it ran for over ${seconds} s`), setInterval(watch, WATCH_MS));
      });
      const onDeath = async () => resolve(new Error(`a helper process died: ${await worker.describeExit()}`));
      worker.child.once("disconnect", onDeath);
      worker.child.send({ name, input }, (error) => error && onDeath());
    });
    for (const timer of timers) clearTimeout(timer);
    worker.child.removeAllListeners("message").removeAllListeners("disconnect");
    if (reply instanceof Error) {
      await this.#retire(worker);
      throw reply;
    }
    this.#release(worker);
    if ("error" in reply) throw new CallFailed(reply.error);
    return reply.output as JobOutput<Name>;
  }

  async close(): Promise<void> {
    clearTimeout(this.#stuckTimer);
    await Promise.all([...this.#workers].map((worker) => this.#retire(worker)));
  }

  async #acquire(): Promise<OwnedProcess> {
    for (let worker = this.#idle.pop(); worker; worker = this.#idle.pop()) {
      if (worker.child.connected) return worker;
      this.#workers.delete(worker);
    }
    if (this.#workers.size < EAGER_WORKERS) return this.#start();
    if (this.#waiting.length === 0) this.#addWorkerIfStuck();
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #addWorkerIfStuck(): void {
    clearTimeout(this.#stuckTimer);
    this.#stuckTimer = setTimeout(() => this.#waiting.length > 0 && this.#release(this.#start()), STUCK_MS);
  }

  #release(worker: OwnedProcess): void {
    const next = this.#waiting.shift();
    if (next) next(worker);
    else this.#idle.push(worker);
    if (this.#waiting.length > 0) this.#addWorkerIfStuck();
  }

  #start(): OwnedProcess {
    const worker = new OwnedProcess(process.execPath, [packagePath("dist/world/jobs/worker.js")], {
      env: this.environment,
      cwd: this.environment.HOME,
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      serialization: "advanced",
    });
    this.#workers.add(worker);
    return worker;
  }

  async #retire(worker: OwnedProcess): Promise<void> {
    this.#workers.delete(worker);
    worker.kill();
    await worker.ended;
  }
}
