import { auditRecordSchema } from "../../core/audit-record.js";
import type { LogFormat } from "../log-format.js";

export const guardAudit: LogFormat = {
  recognises: (record) => "leakhuntGuard" in record,

  open: (listener) => (record) => {
    const { data } = auditRecordSchema.safeParse(record);
    if (data) listener.audit(data);
    else listener.unknown(record.event);
  },
};
