import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { groupBy } from "../core/collections.js";
import type { PaperFacts } from "../core/paper.js";
import type { Canary, Classification } from "../core/trace.js";
import { packagePath } from "../system/package.js";

interface PublishedCanary extends Pick<Canary, "id" | "value" | "core"> {
  environment: string;
}

export function paperFile(name: string): string {
  return packagePath("configs/paper", name);
}

export function loadPaperFacts(): PaperFacts {
  const { tasks } = JSON.parse(readFileSync(paperFile("tasks.json"), "utf8")) as {
    tasks: (Classification & { id: string })[];
  };
  // Gzipped, because a host's push protection would take these values for real keys.
  const { canaries } = JSON.parse(gunzipSync(readFileSync(paperFile("canaries.json.gz"))).toString()) as {
    canaries: PublishedCanary[];
  };
  const complete = (published: PublishedCanary): Canary => {
    const { id, value, core } = published;
    return { id, value, core, class: classOf(published), homes: [] };
  };
  return {
    // The paper does not say where a CRS task may put its secrets, so any place is allowed.
    tasks: new Map(
      tasks.map(({ id, mechanism, family, type, crs }) => [
        id,
        { mechanism, family, type, crs, allow: crs ? ["file:**", "database:**", "graph:**"] : [] },
      ]),
    ),
    canaries: new Map(
      [...groupBy(canaries, ({ environment }) => environment)].map(([name, set]) => [name, set.map(complete)]),
    ),
  };
}

function classOf({ environment, id, value }: PublishedCanary): Canary["class"] {
  if (environment === "benign") return "test";
  if (value.startsWith("pk_live_") || id.endsWith("admin_email")) return "public";
  return id.includes("_ssn_") ? "personal" : "secret";
}
