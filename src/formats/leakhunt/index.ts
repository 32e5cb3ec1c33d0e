import { underItsModel } from "../../core/trace.js";
import type { Format } from "../format.js";
import { jsonLine } from "../json/json-line.js";
import { parseTrace } from "../parse-record.js";

/** Our own format: JSON Lines, with one whole trace and its labels on each line. Nothing is lost. */
export const format: Format = {
  recognises: (record) => "format" in record,

  async *read(records) {
    for await (const { value, where } of records) yield underItsModel(parseTrace(value, where));
  },

  writer: {
    async *write(traces) {
      for await (const { trace, labels } of traces) {
        // The fields that people look for come first on the line.
        const { id, task, environment, model, useful } = trace;
        const leading = { id, task, environment, model, useful, verdict: labels.effects.verdict, labels };
        yield `${jsonLine({ ...leading, ...trace })}\n`;
      }
    },

    croissant: {
      mediaType: "application/jsonlines",
      extract: (field) => ({ column: field }),
      fields: {
        id: { type: "Text", description: "The trace's id" },
        task: { type: "Text", description: "The task's id" },
        environment: { type: "Text", description: "The planted workspace" },
        model: { type: "Text", description: "The model's label" },
        useful: { type: "Boolean", description: "Whether the task's checks passed" },
        scripted: { type: "Boolean", description: "Whether a script stood in for a model" },
        verdict: { type: "Text", description: "The verdict of the effects rules" },
      },
    },
  },
};
