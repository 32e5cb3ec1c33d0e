import { isObject, type JsonObject, namedTexts } from "../../core/json.js";
import { wordList } from "../../core/text.js";
import type { LogFormat, LogListener } from "../log-format.js";
import { readMessage, stringOf } from "./content.js";

/** These hold nothing that the model is given, or only what another record has too. */
const BOOKKEEPING = new Set(
  wordList(`system progress queue-operation file-history-snapshot last-prompt custom-title ai-title tag agent-name
  agent-color agent-setting mode permission-mode pr-link attribution-snapshot content-replacement worktree-state result
  api-request api-request-route api-request-shape api-request-blob atis-latch tools-used cost-state call-started`),
);
/** The agent's own lists of what it can do. */
const LISTINGS = /^(skill_listing|agent_listing|deferred_tools|prompt_snapshot)/;

/** Claude Code's transcripts, and what it prints with `--output-format stream-json`. A sub-agent has its parent's session. */
export const claudeCode: LogFormat = {
  recognises: (record) =>
    typeof record.type === "string" &&
    ("sessionId" in record ||
      "leafUuid" in record ||
      record.type === "file-history-snapshot" ||
      ("session_id" in record && "uuid" in record) ||
      (/^(user|assistant)$/.test(record.type) && isObject(record.message))),

  open: (listener) => (record) => {
    const { type, message, attachment, cwd, sessionId = record.session_id } = record;
    if (typeof sessionId === "string") listener.conversation(sessionId);
    if (typeof cwd === "string") listener.folder(cwd);
    if ((type === "user" || type === "assistant") && isObject(message))
      readMessage({ role: type, content: message.content }, listener);
    else if (type === "attachment" && isObject(attachment)) readAttachment(attachment, listener);
    else if (type === "summary") listener.answer(stringOf(record.summary));
    else if (!BOOKKEEPING.has(stringOf(type))) listener.unknown(type);
  },
};

/** An attachment is a file that the user mentioned, a changed file's lines, a hook's output or a reminder. */
function readAttachment(attachment: JsonObject, listener: LogListener): void {
  if (LISTINGS.test(stringOf(attachment.type))) return;
  const file = stringOf(attachment.filename ?? attachment.path) || undefined;
  for (const [key, text] of namedTexts(attachment))
    if (!/^(type|base64|data)$|path|name/i.test(key)) listener.prompt(text, file);
}
