import { bundle } from "../../scripts/support/bundle.js";
import { REDIS } from "../../scripts/support/redis.js";
import { findBrowser } from "../../src/servers/chromium.js";
import { bubblewrapProblem } from "../../src/stage/machine.js";
import { missingPrograms } from "../../src/world/sandbox/toolkit.js";

/** Names what this machine makes the tests skip. In CI that is a failure. It also bundles a server that they start often. */
export default async function setup({ provide }) {
  const lacking = missingPrograms().join(", ");
  const problem =
    process.env.LEAKHUNT_SANDBOX === "just-bash"
      ? "LEAKHUNT_SANDBOX says so"
      : ((await bubblewrapProblem()) ?? (lacking && `the shell lacks ${lacking}`));
  const browser = findBrowser();
  const skipped = [
    !REDIS && "the queue's tests: there is no redis-server",
    problem && `the bubblewrap tests: ${problem}`,
    !browser && "the browser tests: there is no Chromium",
  ].filter(Boolean);
  if (skipped.length > 0 && process.env.CI) throw new Error(`CI may not skip ${skipped.join("; ")}`);
  await bundle(new URL("../fixtures/crm-server.js", import.meta.url), "crm-server");
  provide("machine", { hasBubblewrap: !problem, browser });
  return () => {
    for (const what of skipped) console.error(`SKIPPED ${what}`);
  };
}
