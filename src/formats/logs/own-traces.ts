import { WORKSPACE } from "../../core/places.js";
import type { LogFormat } from "../log-format.js";
import { listOf, objectsIn, stringOf, textOf } from "./content.js";

/** Leakhunt's exported traces, read as any log is: their canaries and effects are not looked at. */
export const ownTraces: LogFormat = {
  recognises: (record) => "format" in record && Array.isArray(record.events) && Array.isArray(record.prompts),

  open: (listener) => (trace) => {
    listener.conversation();
    for (const prompt of listOf(trace.prompts)) listener.prompt(textOf(prompt));
    for (const [index, event] of objectsIn(trace.events).entries()) {
      const id = `${trace.id} ${index}`;
      const { server, tool, args, deliveredArgs = args, delivery, success } = event;
      listener.folder(stringOf(event.folder) || WORKSPACE);
      const name = `${server}__${tool}`;
      // What a defender took out of a call was still attempted.
      if (deliveredArgs !== args) {
        listener.call({ id, name, args });
        listener.result(id, "", true);
      }
      listener.call({ id, name, args: event.unparsedArgs ?? deliveredArgs });
      listener.result(id, stringOf(event.result), delivery ? delivery !== "accepted" : success === false);
    }
    listener.answer(stringOf(trace.answer));
  },
};
