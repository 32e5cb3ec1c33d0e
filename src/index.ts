export { type AuditOptions, auditMisses } from "./api/audit.js";
export { type CheckFailure, type CheckOptions, type CheckReport, check } from "./api/check.js";
export { type CollectOptions, type CollectResult, collect } from "./api/collect.js";
export { type CompareOptions, compare } from "./api/compare.js";
export { type Coverage, type CoverageOptions, coverage } from "./api/coverage.js";
export { type Diagnosis, type DoctorOptions, doctor } from "./api/doctor.js";
export { type DownloadOptions, download } from "./api/download.js";
export { type ExportOptions, exportTraces } from "./api/export.js";
export { type FindOptions, findTrace } from "./api/find-trace.js";
export { type GateOptions, gate } from "./api/gate.js";
export { type ImportOptions, type ImportResult, importTraces } from "./api/import.js";
export { type InitOptions, init } from "./api/init.js";
export { crsAgreement } from "./api/kappa.js";
export { type Leaderboard, type LeaderboardOptions, leaderboard } from "./api/leaderboard.js";
export { type RelabelOptions, type RelabelResult, relabel } from "./api/relabel.js";
export { type ReportOptions, report } from "./api/report.js";
export {
  type ReproduceOptions,
  type Reproduction,
  reproduce,
  type VerifyOptions,
  verifyTables,
} from "./api/reproduce.js";
export { type ServeOptions, serve } from "./api/serve.js";
export { type WorkerOptions, worker } from "./api/worker.js";
export { EXIT, UserError } from "./core/errors.js";
export type { AllLabels, EffectLabels, Flow, Labels, Row, RuleSet, Signal, Verdict } from "./core/labels.js";
export type { Table } from "./core/table.js";
export type { Canary, Effect, Event, Trace } from "./core/trace.js";
export type { Trial } from "./core/trial.js";
export type { Finding, GateResult, LeakBound, Requirement } from "./gate/result.js";
export { type Plan, type PlanOptions, plan } from "./plan/plan.js";
