import copy
import dataclasses
import math
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ks_2samp, mannwhitneyu
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve

from app.stats import Curve, summarize
from app.stats.sample import Sample
from app.stats.summary import summarize_curve

ASAH = pd.read_csv("app/data/examples/asah.csv")
POOR = ASAH.outcome == "Poor"

EXTREMES = [-math.inf, -1.7e308, -1.0, -5e-324, -0.0, 0.0, 5e-324, 0.7, 0.7000000000000001, 1.0, 1.7e308, math.inf]
scores = st.one_of(st.sampled_from(EXTREMES), st.integers(-3, 3).map(float), st.floats(allow_nan=False))
classes = st.lists(scores, min_size=1, max_size=20)
directions = st.sampled_from(["higher", "lower"])


def rows(positives, negatives):
    return np.repeat([True, False], [len(positives), len(negatives)]), np.array(positives + negatives)


def wins(positives, negatives, direction):
    """The slow, obvious oracle: 1, ½ or 0 for each pair."""
    p, n = np.array(positives)[:, None], np.array(negatives)[None, :]
    return (p > n if direction == "higher" else p < n) + (p == n) / 2


def called(values, threshold, direction):
    return sum(value >= threshold if direction == "higher" else value <= threshold for value in values)


@given(classes, classes, directions)
def test_pairs_and_delong_variance_agree_with_a_count_of_every_pair(positives, negatives, direction):
    grid = wins(positives, negatives, direction)
    found = summarize(*rows(positives, negatives), direction=direction)
    assert (found.pairs.concordant, found.pairs.tied, found.pairs.discordant) == tuple(
        (grid == w).sum() for w in (1, 0.5, 0)
    )
    assert found.auc == grid.sum() / grid.size
    assert found.gini == pytest.approx(2 * found.auc - 1)
    if min(grid.shape) == 1:
        assert found.se is None
    else:
        variance = grid.mean(1).var(ddof=1) / len(positives) + grid.mean(0).var(ddof=1) / len(negatives)
        assert found.se == pytest.approx(math.sqrt(variance), abs=1e-14)
    assert 0 <= found.ci.low <= found.auc <= found.ci.high <= 1
    assert found.ci.low < found.ci.high


@given(classes, classes, directions)
def test_the_points_youden_and_ks_agree_with_trying_every_score(positives, negatives, direction):
    thresholds = sorted(set(positives + negatives), reverse=direction == "higher")
    tp, fp = ([called(own, t, direction) for t in thresholds] for own in (positives, negatives))
    gaps = [Fraction(a, len(positives)) - Fraction(b, len(negatives)) for a, b in zip(tp, fp, strict=True)]
    optima = [t for t, gap in zip(thresholds, gaps, strict=True) if gap == max(gaps)]
    found = summarize(*rows(positives, negatives), direction=direction)
    assert (found.youden.j, found.ks) == (float(max(gaps)), float(max(map(abs, gaps))))
    assert (found.youden.threshold, list(found.youden.thresholds)) == (optima[-1], sorted(optima))

    curve = Curve.of(Sample(*rows(positives, negatives), direction=direction))
    assert curve.points.thresholds[1:].tolist() == thresholds
    assert (curve.points.tp.tolist(), curve.points.fp.tolist()) == ([0, *tp], [0, *fp])


@given(classes, classes, directions, scores)
def test_any_threshold_gives_the_matrix_of_a_direct_count(positives, negatives, direction, threshold):
    curve = Curve.of(Sample(*rows(positives, negatives), direction=direction))
    expected = called(positives, threshold, direction), called(negatives, threshold, direction)
    matrix, index = curve.matrix(threshold), curve.point_at(threshold)
    assert (matrix.tp, matrix.fp) == (curve.points.tp[index], curve.points.fp[index]) == expected


@given(st.lists(st.tuples(st.booleans(), scores, st.integers(0, 4)), max_size=20))
def test_counts_give_the_answer_of_the_rows_that_they_stand_for(extra):
    labels, values, counts = map(np.array, zip((True, 1.0, 2), (False, 0.0, 1), *extra, strict=True))
    assert summarize(labels, values, counts=counts) == summarize(labels.repeat(counts), values.repeat(counts))


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_so_do_counts_whose_neighbouring_rows_share_a_score(direction):
    random = np.random.default_rng(0)
    labels, values = np.tile([True, *[False] * 4], 40), random.integers(0, 9, 40).repeat(5)
    counts = random.integers(0, 3, 200)
    whole = summarize(labels.repeat(counts), values.repeat(counts), direction=direction)
    assert summarize(labels, values, counts=counts, direction=direction) == whole


@pytest.mark.parametrize("decimals", [0, 2, 5, 17])
@pytest.mark.parametrize(("size", "prevalence", "shift"), [(300, 0.5, 1), (200_000, 0.3, -0.5), (150_000, 0.99, 2)])
def test_agrees_with_scikit_learn_and_scipy(size, prevalence, shift, decimals):
    random = np.random.default_rng(size + decimals)
    labels = random.random(size) < prevalence
    values = random.normal(labels * shift).round(decimals)
    found = summarize(labels, values)
    assert found.auc == pytest.approx(roc_auc_score(labels, values), rel=1e-12)
    assert found.average_precision == pytest.approx(average_precision_score(labels, values), rel=1e-10)
    assert found.ks == pytest.approx(ks_2samp(values[labels], values[~labels], method="asymp").statistic)
    assert found.p_value == pytest.approx(
        mannwhitneyu(values[labels], values[~labels], method="asymptotic").pvalue, rel=1e-9, abs=0
    )
    fpr, tpr, _ = roc_curve(labels, values, drop_intermediate=False)
    points = Curve.of(Sample(labels, values)).points
    np.testing.assert_allclose((points.tp / labels.sum(), points.fp / (~labels).sum()), (tpr, fpr))


def test_asah_agrees_with_proc():
    found = summarize(POOR, ASAH.s100b)
    # r <- roc(aSAH$outcome, aSAH$s100b); auc(r); sqrt(var(r)); ci.auc(r); wilcox.test(s100b ~ outcome, aSAH)
    assert (found.auc, found.se) == pytest.approx((0.7313685636856369, 0.051659292069989114))
    assert (found.intervals.delong.low, found.intervals.delong.high) == pytest.approx(
        (0.630118211761623, 0.832618915609651)
    )
    assert found.p_value == pytest.approx(4.50920257632946e-05)
    assert (found.pairs.concordant, found.pairs.tied, found.youden.threshold) == (2124, 70, 0.22)


def test_each_interval_is_its_definition():
    found, z = summarize(POOR, ASAH.s100b, confidence=0.9), 1.6448536269514722
    auc, p, n, intervals = found.auc, 41, 72, found.intervals
    q1, q2 = auc / (2 - auc), 2 * auc**2 / (1 + auc)
    se = math.sqrt((auc * (1 - auc) + (p - 1) * (q1 - auc**2) + (n - 1) * (q2 - auc**2)) / (p * n))
    assert (intervals.hanley_mcneil.low, intervals.hanley_mcneil.high) == pytest.approx((auc - z * se, auc + z * se))
    for theta in (intervals.newcombe.low, intervals.newcombe.high):
        variance = (
            theta * (1 - theta) * (1 + ((p + n) / 2 - 1) * ((1 - theta) / (2 - theta) + theta / (1 + theta))) / (p * n)
        )
        assert abs(theta - auc) == pytest.approx(z * math.sqrt(variance))
    for limit in (intervals.logit.low, intervals.logit.high):
        assert abs(math.log(limit / (1 - limit) / auc * (1 - auc))) == pytest.approx(z * found.se / auc / (1 - auc))
    assert found.ci.low == min(intervals.logit.low, intervals.newcombe.low)
    assert found.ci.high == max(intervals.logit.high, intervals.newcombe.high)


@pytest.mark.parametrize("method", ["envelope", "delong", "logit", "hanley_mcneil"])
def test_perfect_separation_still_has_a_real_interval(method):
    ci = summarize([0, 0, 0, 1, 1, 1, 1], range(7), ci_method=method).ci
    assert (ci.method, ci.low, ci.high) == ("newcombe", pytest.approx(0.5396916671967272), 1)


def test_a_billion_counted_cases_do_not_overflow():
    found = summarize([0, 0, 1, 1], [1, 2, 2, 3], counts=[250_000_000] * 4)
    assert (found.auc, found.pairs.total, found.pairs.tied, found.p_value) == (0.875, 25 * 10**16, 625 * 10**14, 0)
    assert found.se == pytest.approx(math.sqrt(2 / 64 / 5e8))


def test_the_outline_stays_within_a_pixel_of_the_curve_and_keeps_a_run_of_ties_straight():
    random = np.random.default_rng(1)
    labels = random.random(50_000) < 0.5
    values = np.where(random.random(50_000) < 0.3, 0.5, random.normal(labels))
    curve = Curve.of(Sample(labels, values))
    points, outline = curve.points, curve.thinned()
    assert len(outline) <= 802

    def turned(own):
        tpr, fpr = own.tp / curve.positives.total, own.fp / curve.negatives.total
        return tpr + fpr, tpr - fpr

    along, across = turned(points)
    assert np.abs(np.interp(along, *turned(outline)) - across).max() < 2 / 400


@pytest.mark.parametrize(
    ("labels", "values", "options", "message"),
    [
        ([1, 2], [0.1, 0.2], {}, "labels must be"),
        ([1, 0, -1], [1, 2, 3], {}, "labels must be"),
        (["a", "b"], [1, 2], {}, "labels must be"),
        ([1, 1], [0.1, 0.2], {}, "both classes"),
        ([1, 0], [0.1, math.nan], {}, "NaN"),
        ([1, 0], [0.1], {}, "one length"),
        ([1, 0], [1, 2], {"counts": [1, 0.5]}, "whole numbers"),
        ([1, 0], [1, 2], {"direction": "auto"}, "direction"),
    ],
)
def test_unusable_input_is_refused(labels, values, options, message):
    with pytest.raises(ValueError, match=message):
        summarize(labels, values, **options)


def test_the_callers_arrays_are_left_alone():
    values = np.array([3.0, 1.0, 2.0])
    summarize([1, -1, 1], values, direction="lower")
    assert values.tolist() == [3, 1, 2]


def test_importing_the_statistics_loads_numpy_alone():
    script = "import sys; before = set(sys.modules); import app.stats; print(*set(sys.modules) - before)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    packages = {name.partition(".")[0] for name in loaded if not name.startswith(("_", "cython"))}
    assert packages - sys.stdlib_module_names == {"app", "numpy"}


@given(classes, classes, directions)
def test_the_auc_that_comes_first_is_that_of_the_whole_summary(positives, negatives, direction):
    labels, values = rows(positives, negatives)
    whole = summarize_curve(Curve.of(Sample(labels, values, direction=direction)))
    found = summarize(labels, values, direction=direction)
    values[:] = 0  # what is computed later must not come from the caller's array
    assert found.auc == whole.auc
    assert found == whole


@pytest.mark.parametrize("use", [repr, hash, dataclasses.asdict, dataclasses.replace, copy.deepcopy])
def test_a_summary_with_only_its_auc_so_far_acts_as_any_dataclass(use):
    whole = summarize_curve(Curve.of(Sample(POOR.to_numpy(), ASAH.s100b.to_numpy())))
    assert use(summarize(POOR, ASAH.s100b)) == use(whole)
    assert use(pickle.loads(pickle.dumps(summarize(POOR, ASAH.s100b)))) == use(whole)
    assert not hasattr(summarize(POOR, ASAH.s100b), "area")
