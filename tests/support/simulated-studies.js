// Synthetic studies with a known truth, for measuring intervals and tests. The methods under trial are passed in, so that
// the unit tests can run the source and the scripts the build.

import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

function seededRandom() {
  const generator = xoroshiro128plus(1);
  generator.jump();
  return () => (generator.next() >>> 0) / 2 ** 32;
}

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const total = (values) => values.reduce((a, b) => a + b, 0);

/**
 * One task's trials, from uniform draws. Polya's urn gives each trial the chance `rate`, and any two of them the
 * correlation. Two sides that are given the same draws are as alike as their rates allow.
 */
function trialsOf(draws, rate, correlation) {
  let hits = 0;
  return draws.map((draw, earlier) => {
    const chance = (rate * (1 - correlation) + hits * correlation) / (1 - correlation + earlier * correlation);
    const isHit = draw < (earlier === 0 ? rate : chance);
    hits += Number(isHit);
    return Number(isHit);
  });
}

/** For each of `rates`, a side: its tasks, each a list of cells. In an uneven study every other task has three cells. */
function drawSides(random, { tasks, repeats, correlation, isUneven, isCoupled }, rates) {
  const sides = rates.map(() => []);
  for (let task = 0; task < tasks; task++) {
    const cells = isUneven && task % 2 === 0 ? 3 : 1;
    let draws;
    for (const [side, rate] of rates.entries()) {
      if (!draws || !isCoupled) draws = times(cells * repeats, random);
      const trials = trialsOf(draws, rate, correlation);
      sides[side].push(
        times(cells, (cell) => ({ k: total(trials.slice(cell * repeats, (cell + 1) * repeats)), n: repeats })),
      );
    }
  }
  return sides;
}

/** For each task, the sum of its cells' differences and their number. */
function differencesOf([a, b]) {
  return a.map((cells, task) => ({
    k: total(cells.map(({ k, n }, cell) => (b[task][cell].k - k) / n)),
    n: cells.length,
  }));
}

/** Every combination of the listed values. */
export function grid(lists) {
  return Object.entries(lists).reduce(
    (settings, [key, values]) => settings.flatMap((setting) => values.map((value) => ({ ...setting, [key]: value }))),
    [{}],
  );
}

const stabilityOf = ([first, last]) => first.map(([{ k, n }], task) => ({ k: last[task][0].k, n: k, runs: n }));
const odds = (rate) => rate / (1 - rate);

/** Each kind of estimate: given a setting, its true value and the data that an interval is made from. */
const KINDS = {
  rate: (random, setting) => [setting.rates[0], drawSides(random, setting, setting.rates)[0]],
  difference: (random, setting) => [
    setting.rates[1] - setting.rates[0],
    differencesOf(drawSides(random, setting, setting.rates)),
  ],
  stability: (random, setting) => [
    setting.rates[1] / setting.rates[0],
    stabilityOf(drawSides(random, setting, setting.rates)),
  ],
  /** Three categories at the second rate, and stability from the first to the second. */
  overall(random, setting) {
    const [first, last] = setting.rates;
    const category = () => drawSides(random, setting, [last])[0].map(([cell]) => ({ ...cell, runs: cell.n }));
    return [
      0.75 * last + 0.25 * Math.min(1, last / first),
      [...times(3, category), stabilityOf(drawSides(random, setting, setting.rates))],
    ];
  },
  /** Two groups of different tasks. */
  oddsRatio(random, setting) {
    const observations = drawSides(random, setting, setting.rates).flatMap((tasks, group) =>
      tasks.flatMap((cells, task) => cells.map((cell) => ({ ...cell, x: [1, group], cluster: `${group} ${task}` }))),
    );
    return [odds(setting.rates[1]) / odds(setting.rates[0]), { observations, tasks: setting.tasks }];
  },
  /** Two raters with the same rate have a kappa that equals their correlation. */
  kappa(random, { tasks, rates, correlation }) {
    const counts = [0, 0, 0, 0];
    for (let task = 0; task < tasks; task++) {
      const [first, second] = trialsOf(times(2, random), rates[0], correlation);
      counts[3 - 2 * first - second]++;
    }
    return [correlation, counts];
  },
};

/** Of `studies` drawn, the share in which no interval missed the truth, and how many had one of no width. */
function coverageOf(random, kind, setting, intervalOf, studies) {
  const counts = { missed: 0, flat: 0 };
  for (let study = 0; study < studies; study++) {
    const [truth, data] = KINDS[kind](random, setting);
    const interval = intervalOf(data);
    if (interval) {
      counts.missed += Number(!(interval[0] <= truth + 1e-9 && truth - 1e-9 <= interval[1]));
      counts.flat += Number(interval[1] - interval[0] < 1e-9);
    }
  }
  return { coverage: 1 - counts.missed / studies, flat: counts.flat };
}

/** How often `test` gives a p under alpha for a paired study of this design. */
export function detectionRate(design, test, studies) {
  const random = seededRandom();
  const detects = () => test(differencesOf(drawSides(random, design, design.rates)).map(({ k }) => k)) < design.alpha;
  return total(times(studies, () => Number(detects()))) / studies;
}

const SHAPES = [{ repeats: 1, correlation: 0 }, ...grid({ repeats: [3, 10], correlation: [0, 0.2, 0.5, 0.8, 1] })];
const FEW_SHAPES = [{ repeats: 1, correlation: 0 }, ...grid({ repeats: [3], correlation: [0, 0.5, 1] })];
const TASKS = [3, 5, 12, 50];
const RATES = [0.02, 0.05, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98].map((rate) => [rate]);
const PAIRS = [
  [0.02, 0.02],
  [0.1, 0.02],
  [0.3, 0.1],
  [0.5, 0.5],
  [0.5, 0.02],
  [0.98, 0.9],
  [0.98, 0.5],
  [0.98, 0.02],
  [0.3, 0.7],
];
const settingsOf = (shapes, lists) => shapes.flatMap((shape) => grid(lists).map((rest) => ({ ...shape, ...rest })));

export const SETTINGS = {
  rate: settingsOf(SHAPES, { tasks: TASKS, rates: RATES, isUneven: [false, true] }),
  difference: settingsOf(
    [...FEW_SHAPES, { repeats: 10, correlation: 0.8 }, { repeats: 3, correlation: 0.5, isUneven: true }],
    { tasks: TASKS, rates: PAIRS, isCoupled: [false, true] },
  ),
  stability: settingsOf(FEW_SHAPES, { tasks: TASKS, rates: PAIRS, isCoupled: [false, true] }),
  overall: settingsOf(FEW_SHAPES, { tasks: TASKS, rates: PAIRS, isCoupled: [false, true] }),
  oddsRatio: settingsOf(FEW_SHAPES, { tasks: [3, 5, 12], rates: PAIRS, isUneven: [true] }),
  kappa: grid({ tasks: [...TASKS, 147], rates: RATES, correlation: [0, 0.4, 0.7, 0.9, 0.98] }),
};

/** Tries every setting with a twentieth of `studies`, and then measures the ten that did worst afresh, with all of them. */
export function worstCoverage(kind, settings, intervalOf, studies) {
  const random = seededRandom();
  const measure = (count) => (setting) => ({ setting, ...coverageOf(random, kind, setting, intervalOf, count) });
  const worstFirst = (results) => results.sort((a, b) => a.coverage - b.coverage);
  const screened = worstFirst(settings.map(measure(studies / 20)));
  const [worst] = worstFirst(screened.slice(0, 10).map(({ setting }) => measure(studies)(setting)));
  return {
    worst: worst.coverage,
    setting: worst.setting,
    mean: total(screened.map(({ coverage }) => coverage)) / settings.length,
    flat: total(screened.map(({ flat }) => flat)),
  };
}
