// For the wrapper. vard exports itself to `import` only, so `createRequire` cannot find it in the user's project.
import { pathToFileURL } from "node:url";

const { default: vard } = await import(pathToFileURL(process.env.VARD_MODULE).href);
// The default preset, with the length that its README gives for documents: the wrapper hands over whole messages.
const guard = vard.moderate().maxLength(50_000);

export default function find(text, from) {
  if (from === "client") return undefined;
  const result = guard.safeParse(text);
  return result.safe ? undefined : result.threats[0].type;
}
