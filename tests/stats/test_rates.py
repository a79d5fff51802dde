import math

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import f1_score, matthews_corrcoef
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.proportion import proportion_confint

from app.stats.curve import Matrix
from app.stats.intervals import Estimate
from app.stats.rates import rates


def parts(estimate):
    return estimate.value, estimate.low, estimate.high


@given(*[st.integers(1, 60)] * 4)
def test_agrees_with_statsmodels_and_scikit_learn(tp, fp, fn, tn):
    found = rates(Matrix(tp, fp, fn, tn), confidence=0.9)
    proportions = {
        "sensitivity": (tp, fn),
        "specificity": (tn, fp),
        "ppv": (tp, fp),
        "npv": (tn, fn),
        "accuracy": (tp + tn, fp + fn),
    }
    for name, (right, wrong) in proportions.items():
        expected = right / (right + wrong), *proportion_confint(right, right + wrong, 0.1, "wilson")
        assert parts(getattr(found, name)) == pytest.approx(expected)
    called, cleared = Table2x2([[tp, fn], [fp, tn]]), Table2x2([[fn, tp], [tn, fp]])
    assert parts(found.lr_positive) == pytest.approx((called.riskratio, *called.riskratio_confint(0.1)))
    assert parts(found.lr_negative) == pytest.approx((cleared.riskratio, *cleared.riskratio_confint(0.1)))
    assert parts(found.odds_ratio) == pytest.approx((called.oddsratio, *called.oddsratio_confint(0.1)))
    truth, calls, weights = [1, 0, 1, 0], [1, 1, 0, 0], [tp, fp, fn, tn]
    assert found.f1 == pytest.approx(f1_score(truth, calls, sample_weight=weights))
    assert found.mcc == pytest.approx(matthews_corrcoef(truth, calls, sample_weight=weights))


@given(*[st.integers(0, 3)] * 4, st.none() | st.floats(1e-9, 1 - 1e-9))
def test_empty_cells_give_an_interval_around_the_value_or_none(tp, fp, fn, tn, prevalence):
    assume(tp + fn and fp + tn)
    for estimate in vars(rates(Matrix(tp, fp, fn, tn), prevalence=prevalence)).values():
        if isinstance(estimate, Estimate) and estimate.low is not None:
            assert estimate.low <= estimate.value <= estimate.high


def test_undefined_rates_are_none_and_not_zero():
    nobody = rates(Matrix(0, 0, 5, 5))
    assert (nobody.ppv.value, nobody.mcc, nobody.lr_positive.value, nobody.npv.value) == (None, None, None, 0.5)
    assert parts(rates(Matrix(5, 1, 0, 4)).odds_ratio) == (math.inf, None, None)


def test_predictive_values_at_a_prevalence_follow_mercaldo():
    found = rates(Matrix(37, 56, 4, 16), prevalence=0.1)
    assert parts(found.ppv) == pytest.approx((0.11419753086419754, 0.0990474754114473, 0.13132711830365368))
    assert parts(found.npv) == pytest.approx((0.9534883720930232, 0.8801728626207156, 0.9828217147039029))
