import { oneOf, UserError } from "../core/errors.js";
import type { Writer } from "./format.js";
import { DEFAULT_OUTPUT_FORMAT, FORMAT_NAMES, loadFormats } from "./index.js";

export interface NamedWriter extends Writer {
  name: string;
}

/** The writer of the format that is named, or else of the one that the file's name suggests. */
export async function chooseWriter(file: string, formatName?: string): Promise<NamedWriter> {
  const formats = await loadFormats();
  const plainName = file.toLowerCase().replace(/\.gz$/, "");
  const suggested = [...formats].find(([, { writer }]) => writer?.extension && plainName.endsWith(writer.extension));
  const name = oneOf("format", formatName ?? suggested?.[0] ?? DEFAULT_OUTPUT_FORMAT, FORMAT_NAMES);
  const writer = formats.get(name)?.writer;
  if (!writer)
    throw new UserError(`The ${name} format is read but not written. Use --format ${DEFAULT_OUTPUT_FORMAT}.`);
  return { ...writer, name };
}
