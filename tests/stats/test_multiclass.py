import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from app.stats.multiclass import multiclass
from app.stats.sample import Sample

RANDOM = np.random.default_rng(0)
CODES = RANDOM.choice(4, 400, p=[0.5, 0.3, 0.15, 0.05]).astype(np.int32)
VOTES = RANDOM.integers(1, 4, (400, 4)) + np.eye(4)[CODES]
SCORES = VOTES / VOTES.sum(axis=1, keepdims=True)


def columns(scores=SCORES, classes=range(4), counts=None, direction="higher"):
    return [(own, Sample(np.equal(CODES, own), scores[:, own], counts, direction)) for own in classes]


@pytest.mark.parametrize("counts", [None, RANDOM.integers(0, 4, 400)])
def test_every_mean_matches_scikit_learn_whatever_the_column_order(counts):
    rows = np.arange(400).repeat(1 if counts is None else counts)
    result = multiclass(CODES, columns(classes=[3, 2, 1, 0], counts=counts))

    def expected(kind, average):
        return pytest.approx(roc_auc_score(CODES[rows], SCORES[rows], multi_class=kind, average=average))

    assert result.against_rest[::-1] == expected("ovr", None)
    assert result.macro == expected("ovr", "macro")
    assert result.weighted == expected("ovr", "weighted")
    assert result.micro == expected("ovr", "micro")
    assert result.hand_till == expected("ovo", "macro")


def test_two_threads_give_what_one_does(monkeypatch):
    alone = multiclass(CODES, columns())
    monkeypatch.setattr("app.stats.multiclass.MANY_ROWS", 0)
    assert multiclass(CODES, columns()) == alone


@pytest.mark.parametrize("decimals", [15, 3, 1])
def test_the_micro_average_matches_scikit_learn_with_no_few_or_many_ties(decimals):
    scores = np.random.default_rng(1).dirichlet(np.ones(4), 400).round(decimals)
    expected = roc_auc_score(np.eye(4)[CODES], scores, average="micro")
    assert multiclass(CODES, columns(scores)).micro == pytest.approx(expected)


def test_a_pairwise_auc_uses_the_first_class_s_column_on_those_two_classes():
    pair = np.isin(CODES, (1, 3))
    assert multiclass(CODES, columns()).pairwise[1][3] == pytest.approx(
        roc_auc_score(CODES[pair] == 1, SCORES[pair, 1])
    )


def test_distances_with_direction_lower_give_the_same_result():
    distances = columns(-SCORES, direction="lower")
    assert multiclass(CODES, distances) == multiclass(CODES, columns())


def test_rows_lacking_a_label_or_a_score_are_left_out_column_by_column():
    codes, scores = CODES.copy(), SCORES.copy()
    codes[:20], scores[20:60, 0] = -1, np.nan
    expected = [roc_auc_score(CODES[start:] == code, SCORES[start:, code]) for code, start in ((0, 60), (1, 20))]
    assert multiclass(codes, columns(scores)).against_rest[:2] == pytest.approx(expected)


def test_a_class_without_cases_leaves_its_auc_and_the_means_undefined():
    result = multiclass(CODES, columns(counts=(CODES != 3).astype(np.int64)))
    assert (result.against_rest[3], result.macro, result.weighted, result.hand_till) == (None,) * 4
    assert result.against_rest[0] == pytest.approx(roc_auc_score(CODES[CODES != 3] == 0, SCORES[CODES != 3, 0]))
