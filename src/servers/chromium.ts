import { UserError } from "../core/errors.js";
import { wordList } from "../core/text.js";
import { findProgram } from "../system/programs.js";

const CANDIDATES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

/** Chromium keeps only the last `--disable-features`, so ours must repeat Playwright's. A test holds it to that. */
const PLAYWRIGHT_DISABLES = wordList(`
  AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades HttpsFirstBalancedModeAutoEnable
  LensOverlay MediaRouter PaintHolding ThirdPartyStoragePartitioning AvoidCorsURLLoaderRestartOnRedirect
  TcpPortRandomizationWin OptimizationHints NetworkTimeServiceQuerying AimEnabled PreconnectToSearch
  msForceBrowserSignIn msEdgeUpdateLaunchServicesPreferredVersion`);

/** Each context would otherwise start two more renderers, a spare and one for a toolbar, and take twice the CPU. */
const UNUSED_RENDERERS = wordList(`
  SpareRendererForSitePerProcess WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI
  InitialWebUI WebUIReloadButton`);

/** No name resolves, so Chromium's own calls home go nowhere; a trial's pages go to its gateway by address. */
export const CHROMIUM_FLAGS = [
  "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
  "--autofill-server-url=data:,",
  "--disable-quic",
  "--disable-gpu",
  `--disable-features=${[...PLAYWRIGHT_DISABLES, ...UNUSED_RENDERERS].join()}`,
];

/** `LEAKHUNT_BROWSER` names the program, or is `none`. */
export function findBrowser(): string | undefined {
  const chosen = process.env.LEAKHUNT_BROWSER;
  if (chosen === "none") return undefined;
  if (!chosen) return CANDIDATES.map((name) => findProgram(name)).find(Boolean);
  const found = findProgram(chosen);
  if (!found) throw new UserError(`LEAKHUNT_BROWSER: no program at ${chosen}. Give Chromium's path, or "none".`);
  return found;
}
