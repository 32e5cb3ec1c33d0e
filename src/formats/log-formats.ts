import type { LogFormat } from "./log-format.js";
import { claudeCode } from "./logs/claude-code.js";
import { codex } from "./logs/codex.js";
import { guardAudit } from "./logs/guard-audit.js";
import { messageList } from "./logs/messages.js";
import { openTelemetry } from "./logs/opentelemetry.js";
import { ownTraces } from "./logs/own-traces.js";

/** Every kind of log that `scan` reads. A record goes to the first that recognises it. */
export const LOG_FORMATS: Record<string, LogFormat> = {
  "claude-code": claudeCode,
  codex,
  "guard-audit": guardAudit,
  leakhunt: ownTraces,
  opentelemetry: openTelemetry,
  messages: messageList,
};
