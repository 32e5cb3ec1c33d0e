import { posix } from "node:path";
import { hasFlag, type Line, operandsOf, type Step, type Transfer, wordsOf } from "./step.js";
import { INTERPRETER } from "./vocabulary.js";

const PATH_IN_CODE = /["']([\w~.-]*[./][\w./-]*)["']/g;
const OPENED_NAME = /(?:open|Path|(?:write|append)File\w*)\(\s*["']([^"']+)/g;
const COPIES = /(copy|cp|link|rename|move)\w*\(/i;
const REACHES_OUT = /request|urlopen|fetch|socket|http|subprocess|system|exec|spawn|smtp|shutil|tempfile|argv|environ/i;

export const codeIn = (step: Step) => [...wordsOf(step), step.input.text ?? ""].join("\n");

/** An interpreter whose code is in the command, or is one of Python's own archivers. */
export const isWrittenOut = (step: Step) =>
  INTERPRETER.test(step.program) &&
  (hasFlag(step, /^(-[a-z]*[cep]|--eval|zipfile|tarfile|zipapp|gzip|base64)$/) || step.input.text !== undefined);

/** Whether a transfer is only a step in editing a file that `mayHold` the secret. That is given absolute paths. */
export function isPartOfEdit(
  { kind, to, step }: Transfer,
  { steps }: Line,
  mayHold: (path: string) => boolean,
): boolean {
  if (kind === "program" && isWrittenOut(step)) {
    // Code that names only the secret's own file is editing it.
    const code = codeIn(step);
    const paths = [...code.matchAll(PATH_IN_CODE), ...code.matchAll(OPENED_NAME)].map(([, path = ""]) =>
      posix.resolve(step.folder, path),
    );
    return paths.length > 0 && !REACHES_OUT.test(code) && !COPIES.test(code) && paths.every(mayHold);
  }
  // A file is often edited by writing a new one and moving that over it.
  const movesBack = (later: Step) => {
    const [from = "", onto = ""] = operandsOf(later).map((path) => posix.resolve(later.folder, path));
    return later.program === "mv" && from === to && mayHold(onto);
  };
  return kind === "file" && steps.some(movesBack);
}
