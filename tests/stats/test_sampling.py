"""Weights, clusters and censoring in the kernels, against R, scikit-learn and brute force."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from app.stats.bootstrap import bootstrap
from app.stats.calibration import calibration
from app.stats.comparison import paired_differences, unpaired_differences
from app.stats.curve import Curve
from app.stats.cutoffs import Goals, best_cutoff
from app.stats.partial import RateRange, partial_area
from app.stats.precision_recall import average_precision_interval
from app.stats.rates import rates, supports_at
from app.stats.resampling import Resampling
from app.stats.sample import Sample
from app.stats.subgroups import subgroups
from app.stats.summary import summarize_curve

R = json.loads(Path("tests/references/designs.json").read_text())
ROWS = {name: np.array(values) for name, values in R["rows"].items()}
PLAIN = Sample(ROWS["y"] == 1, ROWS["risk"])
DESIGNS = {
    "weights": replace(PLAIN, sampling_weights=ROWS["w"]),
    "clusters": replace(PLAIN, clusters=ROWS["id"]),
    "both": replace(PLAIN, sampling_weights=ROWS["w"], clusters=ROWS["id"]),
}
CENSORED = Sample(ROWS["event"] == 1, ROWS["risk"], times=ROWS["time"].astype(float), horizon=6)
SEEDS = pytest.mark.parametrize("seed", range(25))


def drawn(seed, *, clustered=True):
    """A small sample with ties, uneven weights and both classes."""
    random = np.random.default_rng(seed)
    size = int(random.integers(12, 60))
    labels = np.arange(size) % 2 == 0
    scores = np.round(random.normal(labels, 1), int(random.integers(0, 3)))
    clusters = np.append(np.arange(4), random.integers(0, size // 2, size - 4)) if clustered else None
    direction = "lower" if seed % 3 == 0 else "higher"
    return Sample(labels, scores, None, direction, random.lognormal(size=size), clusters)


def oriented(sample):
    return sample.scores if sample.direction == "higher" else -sample.scores


def by_every_pair(sample):
    """The AUC, and how far each row moves it."""
    scores, labels, weights = oriented(sample), sample.is_positive, sample.weights
    wins = (np.sign(scores[labels, None] - scores[~labels]) + 1) / 2
    first, second = weights[labels] / weights[labels].sum(), weights[~labels] / weights[~labels].sum()
    auc, moves = first @ wins @ second, np.empty(len(sample))
    moves[labels], moves[~labels] = first * (wins @ second - auc), second * (first @ wins - auc)
    return auc, moves


def obuchowski(sample, moves):
    ids, labels = np.arange(len(sample)) if sample.clusters is None else sample.clusters, sample.is_positive
    a, b = (np.array([moves[(ids == each) & own].sum() for each in set(ids)]) for own in (labels, ~labels))
    first, second, both = (len(set(found)) / (len(set(found)) - 1) for found in (ids[labels], ids[~labels], ids))
    return first * a @ a + second * b @ b + 2 * both * a @ b


def rates_at(curve, threshold, prevalence=None):
    return rates(curve.matrix(threshold), 0.95, prevalence, supports_at(curve, threshold))


@SEEDS
def test_weighted_statistics_agree_with_scikit_learn(seed):
    sample = drawn(seed)
    curve, given = Curve.of(sample), (sample.is_positive, oriented(sample))
    found, weights = summarize_curve(curve), {"sample_weight": sample.weights}
    fpr, tpr, _thresholds = metrics.roc_curve(*given, drop_intermediate=False, **weights)
    assert found.auc == pytest.approx(metrics.roc_auc_score(*given, **weights))
    assert found.average_precision == pytest.approx(metrics.average_precision_score(*given, **weights))
    assert (curve.points.fpr, curve.points.tpr) == (pytest.approx(fpr), pytest.approx(tpr))
    assert (found.youden.j, found.ks) == pytest.approx(((tpr - fpr).max(), np.abs(tpr - fpr).max()))
    closest = best_cutoff(curve, "topleft", Goals()).matrix
    assert np.hypot(1 - closest.tpr, closest.fpr) == pytest.approx(np.hypot(1 - tpr, fpr).min())
    called = sample.is_positive, oriented(sample) >= curve.sign * 0.5
    assert rates_at(curve, 0.5).mcc == pytest.approx(metrics.matthews_corrcoef(*called, **weights))


@SEEDS
@pytest.mark.parametrize("clustered", [False, True])
def test_variances_agree_with_a_count_of_every_pair(seed, clustered):
    first = drawn(seed, clustered=clustered)
    second = first.with_scores(np.round(first.scores + np.random.default_rng(seed).normal(size=len(first)), 1))
    (auc, moves), (other_auc, other_moves) = by_every_pair(first), by_every_pair(second)
    assert summarize_curve(Curve.of(first)).se ** 2 == pytest.approx(obuchowski(first, moves))
    (test,) = paired_differences({"a": first, "b": second})
    assert test.difference == pytest.approx(auc - other_auc)
    least = max(each.weights @ each.weights / each.weights.sum() ** 2 for each in first.by_class()) / 2
    assert test.z == pytest.approx((auc - other_auc) / max(np.sqrt(obuchowski(first, moves - other_moves)), least))


def test_markers_that_happen_to_differ_on_one_pair_get_no_tiny_interval_unless_the_sample_is_plain():
    first = Sample(np.arange(40) >= 20, np.arange(40.0), clusters=np.arange(40) // 2)
    second = first.with_scores(np.where(first.scores == 20, 18.5, first.scores))
    (test,) = paired_differences({"a": first, "b": second})
    assert (test.difference, test.high) == pytest.approx((1 / 400, 1 / 400 + stats.t.ppf(0.975, 9) / 40))
    (plain,) = paired_differences({"a": replace(first, clusters=None), "b": replace(second, clusters=None)})
    assert plain.z == pytest.approx(1 / np.sqrt(2))
    (same,) = paired_differences({"a": first, "b": first})
    assert (same.low, same.p) == (None, 1)


@pytest.mark.parametrize("design", DESIGNS)
def test_calibration_and_rates_agree_with_the_survey_package(design):
    curve, expected = Curve.of(DESIGNS[design]), R[design]
    found, t = calibration(curve), stats.t.ppf(0.975, curve.freedom)
    for name, estimate in (("intercept", found.intercept_estimate), ("slope", found.slope_estimate)):
        assert (estimate.value, (estimate.high - estimate.value) / t) == pytest.approx(expected[name], rel=1e-4)
    (ppv, se), called = expected["ppv"], np.count_nonzero(ROWS["risk"] >= 0.5)
    weights = DESIGNS[design].weights[ROWS["risk"] >= 0.5]
    worth = min(called / (called - 1) * ppv * (1 - ppv) / se**2, weights.sum() ** 2 / (weights @ weights))
    assert (rates_at(curve, 0.5).ppv.value, supports_at(curve, 0.5).ppv.cases) == pytest.approx((ppv, worth))


def test_censored_results_agree_with_risk_regression_where_times_tie():
    expected, markers = R["censored"], {"risk": CENSORED, "other": CENSORED.with_scores(ROWS["other"])}
    curves = [Curve.of(sample) for sample in markers.values()]
    assert [curve.auc for curve in curves] == pytest.approx(expected["auc"])
    assert [calibration(curve).brier for curve in curves] == pytest.approx(expected["brier"])
    # Ours takes the censoring weights as known, which costs a little.
    assert [summarize_curve(curve).se for curve in curves] == pytest.approx(expected["se"], rel=0.015)
    (test,) = paired_differences(markers)
    assert test.difference / test.z == pytest.approx(expected["difference_se"], rel=0.015)


def test_the_weighted_share_of_cases_is_one_minus_kaplan_meier():
    assert Curve.of(CENSORED).prevalence == pytest.approx(R["censored"]["incidence"])
    weighted = replace(CENSORED, sampling_weights=ROWS["w"])
    assert Curve.of(weighted).prevalence == pytest.approx(R["censored"]["weighted_incidence"])


def test_an_event_at_the_horizon_is_a_case_and_a_censoring_there_is_lost():
    sample = Sample(np.array([True, False, True, False]), np.arange(4.0), times=np.array([5.0, 5, 6, 7]), horizon=5)
    assert sample.class_sizes == Curve.of(sample).class_sizes == (1, 2)


def test_a_pair_with_missing_scores_is_weighed_on_the_rows_that_have_both():
    gappy = CENSORED.with_scores(np.where(np.arange(len(CENSORED)) % 4, ROWS["other"], np.nan))
    shared = ~np.isnan(gappy.scores)
    found = paired_differences({"a": CENSORED, "b": gappy, "c": CENSORED.with_scores(ROWS["other"])})
    (alone,) = paired_differences({"a": CENSORED.where(shared), "b": gappy.where(shared)})
    assert replace(found[0], p_holm=None) == replace(alone, p_holm=None)
    assert alone.difference == pytest.approx(Curve.of(CENSORED.where(shared)).auc - Curve.of(gappy.where(shared)).auc)


@pytest.mark.parametrize("design", DESIGNS)
def test_average_precision_has_the_variance_of_its_numerical_derivatives(design):
    sample, step = DESIGNS[design], 1e-6
    ids = np.arange(len(sample)) if sample.clusters is None else sample.clusters

    def value(weights):
        return metrics.average_precision_score(sample.is_positive, sample.scores, sample_weight=weights)

    found = value(sample.weights)
    moves = np.array([(value(sample.weights * (1 + step * (ids == each))) - found) / step for each in set(ids)])
    curve = Curve.of(sample)
    t = stats.t.ppf(0.975, int(min(curve.effective_sizes)) - 1)
    margin = t * np.sqrt(len(moves) / (len(moves) - 1) * moves @ moves) / (found * (1 - found))
    high = average_precision_interval(curve, curve.sampling, 0.95).high
    assert np.log(high / (1 - high)) - np.log(found / (1 - found)) == pytest.approx(margin, rel=1e-4)


def test_groups_that_share_their_clusters_are_compared_as_a_paired_test_would():
    """Each patient has one row in each group, with the same class in both."""
    size = len(PLAIN)
    twice = replace(PLAIN, clusters=np.arange(size))
    rows = twice.followed_by(twice.with_scores(ROWS["other"]))
    groups = dict(zip("ab", subgroups(rows, np.arange(2 * size) // size, 2), strict=True))
    curves, clustered = ({name: getattr(each, key) for name, each in groups.items()} for key in ("curve", "clustered"))
    (paired,) = paired_differences({"a": PLAIN, "b": PLAIN.with_scores(ROWS["other"])})
    assert unpaired_differences(curves, 0.95, clustered)[0].z == pytest.approx(paired.z, rel=1e-3)
    assert abs(unpaired_differences(curves)[0].z) < 0.9 * abs(paired.z)


def test_copies_of_each_case_in_its_cluster_add_no_certainty():
    copied = replace(PLAIN, clusters=np.arange(len(PLAIN))).take(np.arange(len(PLAIN)).repeat(5))
    plain, found = Curve.of(PLAIN), Curve.of(copied)
    assert summarize_curve(found).se == pytest.approx(summarize_curve(plain).se)
    for name in ("sensitivity", "ppv", "accuracy", "lr_positive", "lr_negative", "odds_ratio"):
        ours, theirs = (getattr(rates_at(curve, 0.5), name) for curve in (found, plain))
        assert ours.high - ours.low == pytest.approx(theirs.high - theirs.low, rel=0.03), name
    ours, theirs = (bootstrap(curve, Resampling(4000), "youden", Goals()) for curve in (found, plain))
    assert (ours.auc.low, ours.auc.high) == pytest.approx((theirs.auc.low, theirs.auc.high), abs=0.005)
    assert vars(ours.cutoff.out_of_bag) == pytest.approx(vars(theirs.cutoff.out_of_bag), abs=0.015)
    assert [point.sensitivity for point in ours.band] == pytest.approx([point.sensitivity for point in theirs.band])


@pytest.mark.parametrize("design", DESIGNS)
def test_the_bootstrap_agrees_with_drawing_clusters_one_by_one(design):
    sample, random = DESIGNS[design], np.random.default_rng(0)
    ids = np.arange(len(sample)) if sample.clusters is None else np.unique(sample.clusters, return_inverse=True)[1]
    times = random.multinomial(ids.max() + 1, np.full(ids.max() + 1, 1 / (ids.max() + 1)), 1500)
    aucs = [by_every_pair(replace(sample, sampling_weights=sample.weights * each[ids]))[0] for each in times]
    found = bootstrap(Curve.of(sample), Resampling(4000), "cost", Goals()).auc
    assert (found.low, found.high) == pytest.approx(np.quantile(aucs, [0.025, 0.975]), abs=0.012)


@SEEDS
def test_the_weighted_partial_area_agrees_with_scikit_learn(seed):
    sample = drawn(seed)
    found = partial_area(Curve.of(sample), RateRange("specificity", 0.7, 1), Resampling(100))
    expected = metrics.roc_auc_score(sample.is_positive, oriented(sample), sample_weight=sample.weights, max_fpr=0.3)
    assert (found.standardized or 0.5) == pytest.approx(max(expected, 0.5))


@SEEDS
def test_whole_weights_choose_the_cut_offs_that_counts_do(seed):
    sample, goals = drawn(seed, clustered=False), Goals(0.75, 0.5, cost_fn=3)
    counts = np.random.default_rng(seed).integers(1, 4, len(sample))
    counted = Curve.of(replace(sample, sampling_weights=None, counts=counts))
    weighted = Curve.of(replace(sample, sampling_weights=counts * 0.1))
    assert summarize_curve(weighted).youden.thresholds == summarize_curve(counted).youden.thresholds
    for rule in ("youden", "topleft", "min_sensitivity", "min_specificity", "cost"):
        ours, theirs = (best_cutoff(curve, rule, goals) for curve in (weighted, counted))
        assert (ours.threshold, ours.equally_good) == (theirs.threshold, theirs.equally_good), rule


@SEEDS
def test_a_perfect_weighted_curve_is_exactly_perfect_and_has_no_test(seed):
    sample = drawn(seed)
    perfect = replace(sample, scores=sample.scores + 100 * sample.is_positive, direction="higher")
    found = summarize_curve(Curve.of(perfect))
    assert (found.auc, found.gini, found.se, found.p_value, found.ci.method) == (1, 1, 0, None, "newcombe")
    assert rates_at(Curve.of(perfect), 50).sensitivity.value == 1


def test_a_class_in_one_cluster_gets_newcombes_interval_and_no_test():
    curve = Curve.of(replace(PLAIN, clusters=np.where(PLAIN.is_positive, 0, ROWS["id"])))
    found = summarize_curve(curve)
    assert (found.se, found.p_value, found.ci.method) == (None, None, "newcombe")
    assert calibration(curve).slope_estimate.low is None
    assert bootstrap(curve, Resampling(100), "youden", Goals()).auc is None


@pytest.mark.parametrize("method", ["hanley_mcneil", "newcombe"])
def test_intervals_that_ignore_clusters_are_not_given(method):
    found = summarize_curve(Curve.of(DESIGNS["clusters"]), ci_method=method)
    assert (found.ci.method, found.intervals.by_method()[method]) == ("envelope", None)


@pytest.mark.parametrize(("low_negatives", "high_negatives", "worth"), [(4, 1, 5), (1, 4, 20), (50, 50, 20)])
def test_a_sensitivity_of_one_is_worth_less_where_low_scores_were_sampled_less(low_negatives, high_negatives, worth):
    labels, scores = np.arange(40) < 20, np.repeat([1.0, 1, 0, 1], 10)
    weights = np.repeat([1.0, 1, low_negatives, high_negatives], 10)
    assert supports_at(
        Curve.of(Sample(labels, scores, sampling_weights=weights)), 1
    ).sensitivity.cases == pytest.approx(worth)


@pytest.mark.parametrize("sample", [*DESIGNS.values(), CENSORED], ids=[*DESIGNS, "censored"])
def test_a_seed_draws_the_same_resamples_whatever_the_order_of_tied_rows(sample):
    shuffled = sample.take(np.random.default_rng(0).permutation(len(sample)))
    ours, theirs = (bootstrap(Curve.of(each), Resampling(200), "youden", Goals()).auc for each in (sample, shuffled))
    assert (ours.low, ours.high) == pytest.approx((theirs.low, theirs.high))
