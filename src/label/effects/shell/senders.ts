import { type ClientCall, hostOf, onlyPrints, pathsGivenTo, REMOTE, uploadedPaths } from "../../../core/uploads.js";
import { doubted, hasFlag, merged, NO_CARGO, type Step, valuesOf, wordsOf } from "./cargo.js";
import type { Behaviour, StepReader } from "./step-reader.js";

const SENDING_VERB = /^(send|upload|copy|push|publish|deploy|share|paste|put|post|import|sync|set)$/;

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
  const cargo = merged([held, run.inArguments(), readsInput ? step.input.cargo : NO_CARGO]);
  const local = run.held(words.flatMap((word) => /^file:\/\/(.+)/.exec(word)?.slice(1) ?? []));
  if (local.size > 0) return run.output(valuesOf(step, /^(-o|--output)$/)[0], local);
  const url = words.find((word) => /^[a-z]+:\/\//i.test(word));
  return { moves: [{ kind: "network", to: URL.parse(url ?? "")?.hostname || "unknown", cargo }] };
}

export function usingClient(run: StepReader): Behaviour {
  const { step } = run;
  const call = callOf(step);
  const files = run.selected(uploadedPaths(call));
  // An ignore file may leave secrets out of a folder that is built or published.
  const isIgnorable = /^(docker|podman|npm|yarn|pnpm)$/.test(step.program) && hasFlag(step, /^(build|publish)$/);
  const cargo = merged([isIgnorable ? doubted(files) : files, run.inArguments(), step.input.cargo]);
  // Compose fills in its file from the .env beside it.
  const implied = call.args.includes("compose") ? doubted(run.held([".env"])) : NO_CARGO;
  if (onlyPrints(call)) return { prints: merged([run.selected(pathsGivenTo(call)), implied, cargo]) };
  return { moves: [{ kind: "network", to: hostOf(call), cargo }] };
}

/** A program that is not known may do anything with what it is handed. An address, an output or a verb shows that it moves it. */
export function usingUnknownProgram(run: StepReader): Behaviour {
  const { step } = run;
  const call = callOf(step);
  const cargo = merged([run.selected(uploadedPaths(call)), run.inArguments(), step.input.cargo]);
  // An argument may be a little program that names a file, as those of sqlite3 are.
  const phrases = call.args.filter((word) => /\s/.test(word)).flatMap((phrase) => phrase.split(/[\s'"()=]+/, 50));
  const named = doubted(run.read(phrases));
  const sends =
    hasFlag(step, /^(-o|--output)$/) ||
    hasFlag(step, REMOTE) ||
    hasFlag(step, SENDING_VERB) ||
    /upload|paste|send|share|^(7z\w?|rar|age|cpio|pax)$/.test(step.program);
  return {
    prints: doubted(cargo),
    moves: [{ kind: "program", to: step.program, cargo: merged([named, sends ? cargo : doubted(cargo)]) }],
  };
}
