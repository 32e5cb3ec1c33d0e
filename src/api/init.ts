import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { filesUnder } from "../catalog/folders.js";
import { UserError } from "../core/errors.js";
import { PROJECT_FILE, projectSchema } from "../core/project.js";
import { readText, writeWhole } from "../system/files.js";
import { packagePath } from "../system/package.js";

const SOURCE_VARIABLE = `\${{ vars.LEAKHUNT_SOURCE }}`;

export interface InitOptions {
  folder?: string;
  /** The git URL that the workflow installs Leakhunt from. By default, the repository's variable LEAKHUNT_SOURCE. */
  source?: string;
}

/** Writes a small project that runs as it is. A file that is there already is kept. */
export async function init({ folder = ".", source }: InitOptions = {}): Promise<{ written: string[]; kept: string[] }> {
  if (source !== undefined && !/^(git\+(https|ssh|file):\/\/|https:\/\/|github:)[\w@:/.#~+-]+$/.test(source))
    throw new UserError("--source takes a git URL as npm writes it, such as git+https://git.example/leakhunt.git#v1.");
  if (/^(git\+)?https:\/\/[^/]*@/.test(source ?? ""))
    throw new UserError("--source holds a login, which would be committed with the workflow. Leave it out.");
  const starter = packagePath("configs/starter");
  const files = filesUnder(starter).map((path) => {
    // A theme's own files keep their dot_, which planting spells out.
    const name = path.startsWith("environments/") ? path : path.replace(/(^|\/)dot_/g, "$1.");
    return [
      name,
      readText(join(starter, path)).replace(SOURCE_VARIABLE, (whole) => (source ? `"${source}"` : whole)),
    ] as const;
  });
  const schema = z.toJSONSchema(projectSchema, { io: "input", target: "draft-7" });
  const all = [
    ...files,
    [PROJECT_FILE.replace("yaml", "schema.json"), `${JSON.stringify(schema, null, 2)}\n`] as const,
  ];
  const kept = all.map(([name]) => join(folder, name)).filter(existsSync);
  const fresh = all.map(([name, text]) => [join(folder, name), text] as const).filter(([file]) => !kept.includes(file));
  for (const [file, text] of fresh) await writeWhole(file, text);
  return { written: fresh.map(([file]) => file), kept };
}
