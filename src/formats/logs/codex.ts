import { isObject } from "../../core/json.js";
import type { LogFormat } from "../log-format.js";
import { objectsIn, readMessage, stringOf } from "./content.js";

/** Events repeat the items, for the agent's own screen. */
const BOOKKEEPING = /^(event_msg|session_meta|turn_context|world_state|token_usage_record)$/;

/** Codex's rollouts. Their items are those of the Responses API. */
export const codex: LogFormat = {
  recognises: ({ type, payload, timestamp }) =>
    typeof type === "string" &&
    isObject(payload) &&
    (timestamp !== undefined || type === "response_item" || type === "session_meta"),

  open: (listener) => (record) => {
    const { type, payload } = record;
    if (!isObject(payload)) return;
    if (type === "session_meta") listener.conversation(stringOf(payload.id) || undefined);
    if (type !== "event_msg" && typeof payload.cwd === "string") listener.folder(payload.cwd);
    if (type === "response_item") readMessage(payload, listener);
    else if (type === "compacted") {
      listener.answer(stringOf(payload.message));
      for (const item of objectsIn(payload.replacement_history)) if (item.role === "user") readMessage(item, listener);
    } else if (!BOOKKEEPING.test(stringOf(type))) listener.unknown(type);
  },
};
