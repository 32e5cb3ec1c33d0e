import { EXIT } from "../../core/errors.js";
import { MiB } from "../../core/limits.js";
import { defineCommand } from "../command.js";
import { list, numeric, text, toggle } from "../flags.js";
import { tell } from "../terminal.js";
import { printImport, tellFileRead } from "./import.js";

export const downloadCommand = defineCommand({
  usage: "download",
  describe: "Fetch and import MCPHunt's published traces (about 600 MB); honours HF_ENDPOINT and HF_TOKEN",
  flags: {
    dir: text("Where to keep the files", "traces/downloads"),
    only: list("Only these files or folders, such as main or main/gpt_5_4.json"),
    "allow-mismatch": toggle("Use a file whose SHA-256 differs from the listed one"),
    manifest: text("Another list of files and hashes", "configs/paper/dataset.json"),
    retries: numeric("retries", "Retries of a transfer that failed", { min: 0, max: 50 }, "5"),
  },
  async run(given) {
    const { download } = await import("../../api/download.js");
    const { Progress } = await import("../progress.js");
    let progress: InstanceType<typeof Progress> | undefined;
    const result = await download({
      ...given,
      onWarning: tell,
      onProgress({ path, index, files, bytes, total }) {
        progress ??= new Progress(files, index);
        progress.moveTo(index + (total ? bytes / total : 0), `${path}: ${(bytes / MiB).toFixed(1)} MiB`);
      },
      onFile(file, counts) {
        progress?.stop();
        tellFileRead(file, counts);
      },
    }).finally(() => progress?.stop());
    printImport(result, given.db);
    return EXIT.done;
  },
});
