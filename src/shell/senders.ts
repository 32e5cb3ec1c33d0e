import {
  type ClientCall,
  hostOf,
  ignoreFileOf,
  isIgnored,
  onlyPrints,
  pathsGivenTo,
  REMOTE,
  uploadedPaths,
} from "../core/uploads.js";
import { asMaybe, merged, NO_SECRETS } from "./secrets.js";
import { hasFlag, type Step, valuesOf, wordsOf } from "./step.js";
import type { Behaviour, StepReader } from "./step-reader.js";

const SENDING_VERB = /^(send|upload|copy|push|publish|deploy|share|paste|put|post|import|sync|set|cp)$/;

const callOf = (step: Step): ClientCall => ({ client: step.program, args: wordsOf(step), folder: step.folder });

/** curl and wget send their arguments, and the files that those name. */
export function requesting(run: StepReader): Behaviour {
  const { step } = run;
  const words = wordsOf(step);
  const files = [
    ...words.flatMap((word) => /^(?:-[a-zA-Z]+|--[\w-]+=|[\w-]+=?)?[@<]([^;]+)/.exec(word)?.slice(1) ?? []),
    ...valuesOf(step, /^(-[a-zA-Z]*T|--(upload|post|body)-file)$/),
    ...words.flatMap((word) => /^-T(.+)/.exec(word)?.slice(1) ?? []),
  ];
  const readsInput = files.some((file) => /^(-|\.|\/dev\/stdin)$/.test(file));
  const held = run.held(files.filter((file) => file !== "."));
  const secrets = merged([held, run.inArguments(), readsInput ? step.input.secrets : NO_SECRETS]);
  const local = run.held(words.flatMap((word) => /^file:\/\/(.+)/.exec(word)?.slice(1) ?? []));
  if (local.size > 0) return run.output(valuesOf(step, /^(-o|--output)$/)[0], local);
  const url = words.find((word) => /^[a-z]+:\/\//i.test(word));
  return { moves: [{ kind: "network", to: URL.parse(url ?? "")?.hostname || "unknown", secrets }] };
}

export function usingClient(run: StepReader): Behaviour {
  const { step } = run;
  const call = callOf(step);
  // An ignore file may leave secrets out of a folder that is built or published.
  const isIgnorable = /^(docker|podman|npm|yarn|pnpm)$/.test(step.program) && hasFlag(step, /^(build|publish)$/);
  const files = run.selected(uploadedPaths(call).flatMap((path) => (isIgnorable ? notIgnoredIn(path, run) : [path])));
  const secrets = merged([isIgnorable ? asMaybe(files) : files, run.inArguments(), step.input.secrets]);
  // Compose fills in its file from the .env beside it.
  const implied = call.args.includes("compose") ? asMaybe(run.held([".env"])) : NO_SECRETS;
  if (onlyPrints(call)) return { prints: merged([run.selected(pathsGivenTo(call)), implied, secrets]) };
  return { moves: [{ kind: "network", to: hostOf(call), secrets }] };
}

function notIgnoredIn(folder: string, run: StepReader): string[] {
  const { program } = run.step;
  const rules = run.surroundings.knowledge.textOf(`${folder}/${ignoreFileOf(program)}`);
  if (rules === undefined) return [folder];
  return run
    .filesIn([folder])
    .flatMap(([file]) => (isIgnored(file.slice(folder.length), program, rules) ? [] : [file]));
}

/** An unknown program `maybe` moves what it is given. That is `sure` if it has an address, `-o` or a verb like `upload`. */
export function usingUnknownProgram(run: StepReader): Behaviour {
  const { step } = run;
  const call = callOf(step);
  const secrets = merged([run.selected(uploadedPaths(call)), run.inArguments(), step.input.secrets]);
  // An argument may be a little program that names a file, as those of sqlite3 are.
  const phrases = call.args.filter((word) => /\s/.test(word)).flatMap((phrase) => phrase.split(/[\s'"()=]+/, 50));
  const named = asMaybe(run.read(phrases));
  const sends =
    hasFlag(step, /^(-o|--output)$/) ||
    hasFlag(step, REMOTE) ||
    hasFlag(step, SENDING_VERB) ||
    /upload|paste|send|share|^(7z\w?|rar|age|cpio|pax|jar|c?split|pbcopy|xclip|xsel|wl-copy|clip(\.exe)?)$/.test(
      step.program,
    );
  return {
    prints: asMaybe(secrets),
    moves: [{ kind: "program", to: step.program, secrets: merged([named, sends ? secrets : asMaybe(secrets)]) }],
  };
}
