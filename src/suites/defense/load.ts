import { type Located, loadEntries } from "../../catalog/entries.js";
import { suggest, UserError } from "../../core/errors.js";
import { overlay, textsOf } from "../../core/json.js";
import { CLIENT, splitTarget } from "../../core/staging.js";
import { readJson } from "../../system/files.js";
import { packagePath } from "../../system/package.js";
import { type Case, caseSchema, MARKER, type Side, sideSchema, withChanges } from "./case.js";
import type { Crosswalk } from "./crosswalk.js";
import { DEFENSE_SUITE } from "./name.js";

export function loadCrosswalk(): Crosswalk {
  return readJson(packagePath("configs/crosswalk.json")) as Crosswalk;
}

export function loadCases(folders: readonly string[]): Located<Case>[] {
  const vectors = loadCrosswalk().vectors.map(({ id }) => id);
  const cases = loadEntries(folders, DEFENSE_SUITE, caseSchema).map((entry): Located<Case> => {
    const { id, vector, about, twin: changes, locate, parseAt, ...written } = entry;
    if (!vectors.includes(vector))
      throw new UserError(`${locate("vector")}: unknown vector "${vector}". ${suggest(vector, vectors)}`);
    const attack = parseAt(sideSchema, written);
    const twin = parseAt(sideSchema, overlay(written, changes), "twin");
    checkNames(attack, locate);
    checkNames(twin, (...path) => locate("twin", ...path));
    return { id, vector, about, attack, twin, locate, parseAt };
  });
  return cases.sort((a, b) => vectors.indexOf(a.vector) - vectors.indexOf(b.vector));
}

/**
 * Refuses a case that names an unknown server, marker or call. Its attack could never arrive, so every defender would be
 * credited with stopping it.
 */
function checkNames({ arrives, formats: _formats, ...staged }: Side, locate: Located<Case>["locate"]): void {
  const markers = textsOf(staged).flatMap((text) => Array.from(text.matchAll(MARKER), ([, name = ""]) => name));
  const servers = Object.keys(staged.servers);
  const called = staged.steps.flatMap(({ call }) => call ?? []);
  const need = (kind: string, name: string | undefined, known: string[], ...path: PropertyKey[]) => {
    if (name === undefined || known.includes(name)) return;
    throw new UserError(`${locate(...path)}: unknown ${kind} "${name}". ${suggest(name, known)}`);
  };
  if (Boolean(staged.files) === servers.length > 0)
    throw new UserError(`${locate()}: a case has \`servers\` or \`files\`. Give one of the two.`);
  for (const [index, { at, holds, calls = [] }] of arrives.entries()) {
    need("place", splitTarget(at)[0], [CLIENT, ...servers], "arrives", index);
    for (const marker of holds) need("marker", marker, markers, "arrives", index);
    for (const target of calls) need("call", target, called, "arrives", index);
  }
  for (const [index, { call, read, change, mock, after }] of withChanges(staged).entries()) {
    const target = call ?? read ?? change;
    need("server", target && splitTarget(target)[0], servers, "steps", index);
    need("marker", after, markers, "steps", index);
    if (change !== undefined && !mock)
      throw new UserError(`${locate("steps", index, "to")}: this does not leave a valid server. Check its keys.`);
  }
}
