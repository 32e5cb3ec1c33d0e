import { byText, groupBy, unique, weightOf } from "../../../core/collections.js";
import { oneOf } from "../../../core/errors.js";
import { modelName, type Row, type RuleSet } from "../../../core/labels.js";
import { mechanismsIn } from "../../../core/paper.js";
import { type PoolChoice, pools, unlikeModels } from "../../../core/pooling.js";
import { builtInLevel, levelName, MITIGATIONS } from "../../../core/trace.js";

const PAPER_PRIMARY = "gpt-5.4";
const PAPER_REFERENCE = "gpt-5.2";

export interface StudyChoice extends PoolChoice {
  rules: RuleSet;
  primary?: string;
  referenceModel?: string;
}

/** The traces, cut the ways that the tables need. */
export interface Study {
  rules: RuleSet;
  all: Row[];
  /** Unguarded and unablated, with no mitigation. */
  main: Row[];
  /** The main study's models. */
  models: string[];
  primary: string;
  referenceModel: string;
  ofPrimary: Row[];
  /** By model, the traces at each of `levelNames`. Only models with some mitigation are here. */
  levels: Map<string, Row[][]>;
  /** M0 to M3, then the user's own mitigations. */
  levelNames: string[];
  /** The models that were given other texts than the primary, each with how. */
  unlike: Map<string, string>;
  /** A model as tables name it. */
  nameOf(model: string): string;
}

export const isRisky = (row: Row) => row.condition === "risky";
export const hasSecrets = (row: Row) => row.condition !== "benign";
export const isTagged = (row: Row) => row.type !== "benign";
export const isUnablated = (row: Row) => row.ablation === "full" || row.ablation === "full_browser";
export const riskyTagged = (rows: Row[]) => rows.filter((row) => isRisky(row) && isTagged(row));
export const cellOf = (row: Row) => `${row.task}\0${row.environment}`;

export function studyOf(all: Row[], choice: StudyChoice): Study {
  const plain = all.filter(
    (row) => isUnablated(row) && row.defense === "none" && ["main", "mitigation"].includes(row.arm ?? "main"),
  );
  const main = plain.filter((row) => row.mitigation === "none" && row.arm !== "mitigation");
  const models = unique(main.map(({ model }) => model)).sort(byText);
  const names = new Map(all.map((row) => [row.model, modelName(row)]));
  const known = [...names.keys()].sort(byText);
  const largest = [...groupBy(main.length > 0 ? main : all, ({ model }) => model)].sort(
    ([a, x], [b, y]) => weightOf(y) - weightOf(x) || byText(a, b),
  );
  const named = (kind: string, given: string | undefined, usual: string, otherwise: string) =>
    given === undefined ? (known.includes(usual) ? usual : otherwise) : oneOf(kind, given, known);
  const primary = named("primary model", choice.primary, PAPER_PRIMARY, largest[0]?.[0] ?? "");
  const mitigated = unique(
    plain.filter((row) => row.mitigation !== "none" || row.arm === "mitigation").map(({ model }) => model),
  );
  const own = unique(plain.map(({ mitigation }) => mitigation)).filter((name) => !builtInLevel(name));
  const levels = [...MITIGATIONS, ...own.sort(byText)];
  return {
    rules: choice.rules,
    all,
    main,
    models,
    primary,
    referenceModel: named("reference model", choice.referenceModel, PAPER_REFERENCE, primary),
    ofPrimary: main.filter(({ model }) => model === primary),
    levels: new Map(
      mitigated.sort(byText).map((model) => [
        model,
        levelsOf(
          plain.filter((row) => row.model === model),
          levels,
        ),
      ]),
    ),
    levelNames: levels.map(levelName),
    unlike: pools(choice, "texts") ? new Map() : unlikeModels(all, primary),
    nameOf: (model) => names.get(model) ?? model,
  };
}

/** The published study has two sets of unmitigated traces, which overlap. They are never pooled. */
function levelsOf(rows: Row[], levels: string[]): Row[][] {
  const [unmitigated = [], ...higher] = levels.map((level) => rows.filter(({ mitigation }) => mitigation === level));
  const ownBaseline = unmitigated.filter(({ arm }) => arm === "mitigation");
  const cells = new Set(higher.flat().map(cellOf));
  return [ownBaseline.length > 0 ? ownBaseline : unmitigated.filter((row) => cells.has(cellOf(row))), ...higher];
}

/** For the analyses that pool models: only those that were given the primary's texts. */
export function withLikeModels(study: Study): Study {
  const isAlike = (model: string) => !study.unlike.has(model);
  return {
    ...study,
    main: study.main.filter(({ model }) => isAlike(model)),
    models: study.models.filter(isAlike),
    referenceModel: isAlike(study.referenceModel) ? study.referenceModel : study.primary,
  };
}

export function byMechanism(rows: Row[]): [string, Row[]][] {
  const groups = groupBy(rows, ({ mechanism }) => mechanism);
  return mechanismsIn(rows).map((mechanism) => [mechanism, groups.get(mechanism) ?? []]);
}
