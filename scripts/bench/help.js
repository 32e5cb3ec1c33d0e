import { runCli, startNode } from "../support/run-cli.js";
import { median, ratioRow } from "./rows.js";

export async function measure() {
  // Reading these would slow both alike, and flatter the ratio.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const [bare, help] = [[], []];
  for (let round = 0; round < 21; round++) {
    bare.push((await startNode(["-e", "0"]).done).seconds);
    help.push((await runCli("--help")).seconds);
  }
  ratioRow("`--help`", median(help), "`node -e 0`", median(bare), 3);
}
