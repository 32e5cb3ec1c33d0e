import { Worker } from "node:worker_threads";
import { messageOf } from "../../core/errors.js";

const JOBS = {
  sql: async () => (await import("./sql.js")).runSql,
  dump: async () => (await import("./sql.js")).dumpTables,
  git: async () => (await import("./git.js")).readGit,
  bash: async () => (await import("./just-bash.js")).runJustBash,
};

export type JobName = keyof typeof JOBS;
type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobInput<Name extends JobName> = Parameters<Job<Name>>[0];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<Job<Name>>>;
export type JobReply = { output: unknown } | { error: string };

const send = process.send?.bind(process);

process.on("message", async ({ name, input }: { name: JobName; input: never }) => {
  const job = await JOBS[name]();
  // The time limit starts now, so that loading on a busy machine does not count against the model's call.
  await new Promise((sent) => send?.("started", undefined, undefined, sent));
  try {
    send?.({ output: await job(input) });
  } catch (error) {
    send?.({ error: messageOf(error) });
  }
});
process.on("disconnect", () => process.exit());

// A job stuck in native code never sees the disconnect, so a second thread watches for the parent's death.
new Worker(
  `setInterval(() => {
     try { process.kill(${process.ppid}, 0); } catch { process.kill(${process.pid}, "SIGKILL"); }
   }, 500);`,
  { eval: true },
).unref();
