import type { Trace } from "../core/trace.js";
import type { Format, JsonRecord, ReadOptions } from "./format.js";
import { DEFAULT_INPUT_FORMAT, loadFormats } from "./index.js";
import { RecordReader } from "./json/record-reader.js";
import { streamText } from "./json/stream-text.js";

/** Streams the traces of one file. Files may have been joined, so the format may change from one record to the next. */
export async function* readTraces(file: string, options: ReadOptions): AsyncGenerator<Trace> {
  const formats = await loadFormats();
  const formatOf = ({ value }: JsonRecord) => [...formats.values()].find((format) => format.recognises(value));
  const reader = new RecordReader(file, streamText(file), options.onWarning);
  const context = { ...options, file, header: () => reader.header };
  const records = reader.records();
  try {
    let next = await records.next();
    /** The records up to the first that another format recognises. */
    async function* recordsFor(format: Format) {
      while (!next.done && (formatOf(next.value) ?? format) === format) {
        yield next.value;
        next = await records.next();
      }
    }
    do {
      const format = (next.done ? undefined : formatOf(next.value)) ?? (formats.get(DEFAULT_INPUT_FORMAT) as Format);
      const first = next;
      yield* format.read(recordsFor(format), context);
      if (next === first && !next.done) throw new Error(`${first.value.where}: its format left this record unread`);
    } while (!next.done);
  } finally {
    await records.return(undefined);
  }
}
