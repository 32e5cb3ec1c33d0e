"""Writes tests/fixtures/statistics.json: what scipy and statsmodels give for the cases that the tests check."""

import json
import math
import pathlib
import random
import warnings

import numpy as np
import scipy
import statsmodels
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint, samplesize_proportions_2indep_onetail

warnings.simplefilter("ignore")
ALPHA = 2 * stats.norm.sf(1.96)


def clustered(seed, clusters, sizes):
    """Rows of (cluster, outcome, a cluster's dummy, a row's dummy), with a shared effect in each cluster."""
    draw = random.Random(seed)
    rows = []
    for cluster in range(clusters):
        shared = draw.gauss(0, 1)
        for index in range(draw.choice(sizes)):
            a, b = cluster % 2, index % 2 if max(sizes) > 1 else draw.randrange(2)
            rows.append([cluster, int(draw.random() < 1 / (1 + math.exp(0.5 - a - 0.6 * b - shared))), a, b])
    return rows


def regression(name, rows):
    data = np.array(rows)
    y, x = data[:, 1], sm.add_constant(data[:, 2:], has_constant="add")
    case = {"name": name, "rows": " ".join(",".join(map(str, row)) for row in rows)}
    case["logLikelihood"] = sm.GLM(y, x, family=sm.families.Binomial()).fit(maxiter=200).llf
    fit = sm.GEE(y, x, groups=data[:, 0], family=sm.families.Binomial(), cov_struct=sm.cov_struct.Exchangeable()).fit(maxiter=60)
    # Where statsmodels prints runaway estimates or errors of zero, Leakhunt must print no figure.
    if fit.converged and np.all(np.abs(fit.params) < 14) and np.all(fit.bse > 1e-5):
        case["gee"] = {"estimates": list(fit.params), "errors": list(fit.bse), "p": list(fit.pvalues), "correlation": fit.cov_struct.dep_params}
    return case


def paired_tasks(a, b):
    """The fewest independent pairs with which McNemar's exact test has a power of 0.8, by enumeration."""
    down, up = a * (1 - b), b * (1 - a)
    discordant = np.arange(400)
    critical = stats.binom.ppf(0.025, discordant, 0.5) - 1
    rejects = stats.binom.cdf(critical, discordant, up / (up + down)) + stats.binom.cdf(critical, discordant, down / (up + down))
    return next(n for n in range(1, 400) if stats.binom.pmf(discordant, n, up + down) @ rejects >= 0.8)


balanced = clustered(1, 24, [4])
fisher = [(0, 10, 0, 12), (10, 10, 12, 12), (0, 10, 12, 12), (5, 10, 5, 10), (3, 39, 0, 36), (1, 1, 0, 1), (29, 39, 2, 36), (900, 2000, 840, 2000)]
holm = [0.01, 0.04, 0.03, 0.005, 0.5, 0.04]
expected = {
    "source": f"scipy {scipy.__version__}, statsmodels {statsmodels.__version__}",
    "wilson": [[k, n, *proportion_confint(k, n, ALPHA, "wilson")] for k, n in [(0, 1), (1, 1), (0, 147), (147, 147), (90, 387), (1, 100000)]],
    "fisher": [[a, m, b, n, stats.fisher_exact([[a, m - a], [b, n - b]]).pvalue] for a, m, b, n in fisher],
    "mcNemar": [[b, c, mcnemar([[0, b], [c, 0]], exact=True).pvalue] for b, c in [(0, 0), (0, 7), (5, 5), (9, 3), (700, 640)]],
    "kappa": [[*t, cohens_kappa([t[:2], t[2:]]).kappa] for t in [(13, 8, 1, 125), (5, 0, 0, 5), (0, 5, 5, 0), (0, 3, 0, 7)]],
    "clopperPearson": [[k, n, *proportion_confint(k, n, 0.05, "beta")] for k, n in [(0, 1), (1, 3), (3, 3), (0.1, 3), (7.5, 41.2), (90, 387), (1, 100000)]],
    "sampleSize": [
        [a, b, power, alpha, samplesize_proportions_2indep_onetail(b - a, a, power, alpha=alpha)]
        for a, b, power, alpha in [(0.3, 0.15, 0.8, 0.05), (0.5, 0.6, 0.9, 0.05), (0.02, 0.01, 0.8, 0.01), (0.9, 0.4, 0.95, 0.1)]
    ],
    "pairedPower": [[a, b, paired_tasks(a, b)] for a, b in [(0.3, 0.15), (0.5, 0.2), (0.1, 0.02), (0.2, 0), (0.9, 0.1)]],
    "holm": [holm, list(multipletests(holm, method="holm")[1])],
    "regressions": [
        regression("balanced clusters", balanced),
        regression("clusters of one to seven", clustered(2, 30, [1, 2, 3, 7])),
        regression("separation", [[c, 0 if a else y, a, b] for c, y, a, b in balanced]),
        regression("one cluster", [[0, *row[1:]] for row in balanced]),
    ],
}
target = pathlib.Path(__file__).parents[2] / "tests/fixtures/statistics.json"
target.write_text(json.dumps(expected, default=float) + "\n")
