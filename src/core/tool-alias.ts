import { fingerprint } from "./json.js";

/** A name that endpoints accept, for the tool that stands at `index` among those offered. */
export function aliasOf(name: string, index: number): string {
  return `${name.replace(/[^\w-]/g, "_").slice(0, 55)}_${fingerprint([name, index]).slice(0, 8)}`;
}
