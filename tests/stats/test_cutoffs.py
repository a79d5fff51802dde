from fractions import Fraction
from typing import get_args

import numpy as np
import pytest

from app.stats import cutoffs
from app.stats.curve import Curve, Matrix
from app.stats.cutoffs import Goals, Rule, best_cutoff, mean_cost
from app.stats.sample import Sample
from app.stats.summary import youden_and_ks
from tests.memory import peak
from tests.stats.inference_cases import awkward, every_rule


def by_brute_force(rules, rule, goals):
    _, p, n = rules[-1]
    prevalence = Fraction(str(goals.prevalence or Fraction(p, p + n)))
    sensitivity, specificity, cost_fn, cost_fp = (Fraction(str(goal)) for goal in list(vars(goals).values())[:4])

    def merit(candidate):
        found, cleared = Fraction(candidate[1], p), 1 - Fraction(candidate[2], n)
        return {
            "youden": (found + cleared, found),
            "topleft": (-((1 - found) ** 2) - (1 - cleared) ** 2, found),
            "min_sensitivity": (found >= sensitivity, cleared, found),
            "min_specificity": (cleared >= specificity, found, cleared),
            "cost": (-cost_fn * prevalence * (1 - found) - cost_fp * (1 - prevalence) * (1 - cleared), found),
        }[rule]

    return max(rules, key=merit)


@pytest.mark.parametrize("rule", get_args(Rule))
def test_each_rule_matches_an_exact_search_of_every_threshold(rule):
    for seed in range(200):
        sample, pick = awkward(seed), np.random.default_rng(seed).choice
        targets, costs = pick([0, 0.2, 0.55, 0.9, 1], 2).tolist(), pick([0.1, 0.3, 1, 3], 2).tolist()
        goals = Goals(*targets, *costs, pick([None, None, 0.1, 0.5]))
        found = best_cutoff(Curve.of(Sample(*sample)), rule, goals)
        assert (found.threshold, found.matrix.tp, found.matrix.fp) == by_brute_force(every_rule(*sample), rule, goals)


def test_youden_agrees_with_the_summary():
    for seed in range(100):
        curve = Curve.of(Sample(*awkward(seed)))
        youden, found = youden_and_ks(curve)[0], best_cutoff(curve, "youden", Goals())
        assert found.threshold == youden.threshold
        assert found.equally_good == len(youden.thresholds) - 1 + (youden.j == 0)


@pytest.mark.parametrize(("extra", "threshold"), [(0, 2), (1, 3)])
def test_optima_are_told_apart_beyond_the_precision_of_floats(extra, threshold):
    # Moving the cut-off from 2 to 3 misses one more positive and clears one more negative; J × P × N changes by P − N.
    half = 2 * 10**8
    labels, scores = np.array([True, True, True, False, False, False]), np.array([1.0, 2, 3] * 2)
    counts = np.array([half // 2, 1, half + extra, half, 1, half // 2])
    assert best_cutoff(Curve.of(Sample(labels, scores, counts)), "youden", Goals()).threshold == threshold


def test_calling_no_one_or_everyone_can_be_cheapest():
    curve = Curve.of(Sample(np.array([True, False, True, False]), np.arange(4.0)))
    nobody = best_cutoff(curve, "cost", Goals(cost_fp=1e12, cost_fn=1e-9, prevalence=1e-300))
    assert (nobody.threshold, nobody.matrix) == (None, Matrix(0, 0, 2, 2))
    assert best_cutoff(curve, "cost", Goals(cost_fn=10)).matrix == Matrix(2, 2, 0, 0)


@pytest.mark.parametrize(("goals", "threshold"), [(Goals(cost_fp=0), 1), (Goals(cost_fn=0), 3)])
def test_an_error_that_costs_nothing_is_still_not_made_needlessly(goals, threshold):
    assert best_cutoff(Curve.of(Sample(np.arange(4) % 2 == 1, np.arange(4.0))), "cost", goals).threshold == threshold


def test_the_mean_cost_weighs_each_error_by_its_cost_and_the_prevalence():
    curve, tp, fp = Curve.of(Sample(np.arange(10) < 4, np.arange(10.0))), np.array([3]), np.array([2])
    assert mean_cost(curve, Goals(cost_fn=5), tp, fp) == pytest.approx([(5 + 2) / 10])
    assert mean_cost(curve, Goals(cost_fn=5, prevalence=0.1), tp, fp) == pytest.approx([5 * 0.1 / 4 + 0.9 * 2 / 6])


def test_very_many_tied_cutoffs_are_all_counted_in_little_memory():
    curve = Curve.of(Sample(np.arange(100_000) % 2 == 1, np.arange(100_000.0)))
    assert len(curve.positives.below) == 50_001  # made at first use, and the curve's own
    best, held = peak(best_cutoff, curve, "youden", Goals())
    assert (best.threshold, best.equally_good) == (1, 49_999)
    assert held < 50 * 50_000 + 1_000_000


@pytest.mark.parametrize(("cost_fp", "threshold"), [(1 + 1e-14, 19), (1 - 1e-14, 1)])
def test_a_cutoff_that_is_barely_better_wins_from_any_block(monkeypatch, cost_fp, threshold):
    monkeypatch.setattr(cutoffs, "_BLOCK", 3)
    curve = Curve.of(Sample(np.arange(20) % 2 == 1, np.arange(20.0)))
    best = best_cutoff(curve, "cost", Goals(cost_fp=cost_fp))
    assert (best.threshold, best.equally_good) == (threshold, 0)
