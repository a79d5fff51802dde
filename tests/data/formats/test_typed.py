"""Lists, arrays and Series, which are taken as they are."""

import subprocess
import sys
from array import array
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from tests.data.reading import CASES, cases, refusal, take

LABELS, SCORES, WORDS = [1, 0, 1, 0], [0.9, 0.2, 0.7, 0.1], ["yes", "no", "yes", "no"]


@pytest.mark.parametrize(
    "labels",
    [
        tuple(LABELS),
        array("i", LABELS),
        list(np.array(LABELS)),
        list(np.array(LABELS, bool)),
        [[label] for label in LABELS],
        np.array([1, -1, 1, -1]),
        np.array(LABELS)[:, None],
        *(np.array(LABELS, dtype) for dtype in (bool, np.uint8, np.int64, np.float32, object)),
        *(np.array(WORDS, dtype) for dtype in (str, bytes, object, np.dtypes.StringDType())),
        *(pd.Series(LABELS, dtype=dtype) for dtype in ("int64", "Int64", "bool", "boolean", "category", "object")),
        *(pd.Series(WORDS, dtype=dtype) for dtype in (None, "string", "category", "object")),
        pd.Categorical(WORDS, ["unused", "yes", "no"], ordered=True),
        pd.Index(LABELS),
        pd.DataFrame({"y": LABELS}),
    ],
)
def test_labels_of_any_type(labels):
    assert cases(take(labels, SCORES)) == CASES


@pytest.mark.parametrize(
    "scores",
    [
        tuple(SCORES),
        np.array(SCORES)[:, None],
        np.array(SCORES, ">f8"),
        [np.array([score]) for score in SCORES],
        [Decimal(str(score)) for score in SCORES],
        [0.9, "0.2", np.float64(0.7), 0.1],
        *(pd.Series(SCORES, dtype=dtype) for dtype in ("float64", "Float64", "object", "category", "Sparse[float]")),
    ],
)
def test_scores_of_any_type(scores):
    dataset = take(LABELS, scores)
    assert (cases(dataset), dataset.markers[0].scores.dtype, dataset.markers[0].grades) == (CASES, np.float64, None)


@pytest.mark.parametrize("scores", [range(1, -1, -1), np.array([True, False]), pd.Series([1, 0], dtype="boolean")])
def test_whole_and_boolean_scores(scores):
    assert cases(take([1, 0], scores)) == [(True, 1), (False, 0)]


@given(st.lists(st.floats(allow_nan=False), min_size=2, max_size=2), st.sampled_from([list, np.array, pd.Series]))
def test_floats_stay_bit_for_bit(scores, kind):
    for labels, given_scores in ([1, 0], scores), ([1, 0, 1], [*scores, pd.NA]):
        found = take(labels, kind(given_scores)).markers[0].scores[:2]
        assert found.tobytes() == np.array(scores).tobytes()


@pytest.mark.parametrize(
    "kind",
    [
        list,
        lambda values: np.array(values, float),
        lambda values: np.ma.masked_equal([9 if value is None else value for value in values], 9),
        lambda values: [pd.NA if value is None else value for value in values],
        *(lambda values, dtype=dtype: pd.Series(values, dtype=dtype) for dtype in ("Int64", "boolean", "category")),
        lambda values: pd.Series(values, dtype="Int64").astype("string"),
    ],
)
def test_a_missing_value_keeps_its_row(kind):
    dataset = take(kind([None, 1, 0, 1, None]), kind([1, 1, 0, None, None]))
    assert cases(dataset) == [(None, 1), (True, 1), (False, 0), (True, None), (None, None)]
    assert list(dataset.lines) == [1, 2, 3, 4, 5]


def test_a_first_value_is_never_a_heading():
    assert refusal(["maybe", *WORDS], SCORES).code == "length_mismatch"
    assert "Item 1: “crp”" in str(refusal(["y", *LABELS], ["crp", *SCORES]).message)


def test_large_whole_labels_stay_apart():
    assert take(np.array([2**60, 2**60 + 1]), [1, 2], positive=2**60 + 1).positive == 1


@pytest.mark.parametrize("kind", [np.asarray, lambda values: pd.Series(values, copy=False)])
@pytest.mark.parametrize("dtype", [bool, np.int8, np.float32, float])
def test_changing_an_array_afterwards_changes_nothing(kind, dtype):
    labels, scores = np.array(LABELS, dtype), np.array(SCORES)
    dataset = take(kind(labels), kind(scores))
    labels[:], scores[:] = 0, 0
    assert cases(dataset) == CASES


@pytest.mark.parametrize("order", [["slight", "worse", "unused", "dire"], [30, 20, 15, 10]])
def test_an_ordered_categorical_is_its_grades(order):
    scores = pd.Series(pd.Categorical([order[3], order[0], order[1], None], order, ordered=True))
    dataset = take(LABELS, scores)
    assert dataset.markers[0].grades == tuple(map(str, order))
    assert cases(dataset) == [(True, 4), (False, 1), (True, 2), (False, None)]


@pytest.mark.parametrize("order", [[6, 7, 8.5, 9], ["6", "7", "8.5", "9"]])
def test_ordered_numbers_that_rise_are_themselves_the_scores(order):
    dataset = take(LABELS, pd.Categorical([order[2], order[0], order[1], None], order, ordered=True))
    assert (cases(dataset), dataset.markers[0].grades) == ([(True, 8.5), (False, 6), (True, 7), (False, None)], None)


@pytest.mark.parametrize("flag", [True, False])
def test_boolean_scores_may_all_be_alike(flag):
    assert cases(take([1, 0, 1], [flag, flag, None])) == [(True, flag), (False, flag), (True, None)]


def test_unordered_words_are_asked_about():
    assert refusal(LABELS, pd.Categorical(["high", "low", "high", "low"])).words == ("low", "high")


def test_a_series_name_names_the_column():
    dataset = take(pd.Series(LABELS, name="outcome"), pd.Series(SCORES, name=("crp", 2)))
    assert (dataset.label_column, dataset.markers[0].name) == ("outcome", "crp 2")
    assert take(pd.Series(LABELS), pd.Series(SCORES)).markers[0].name == "score"


def test_series_with_different_indexes_are_not_paired():
    labels, scores = pd.Series(LABELS, index=[3, 2, 1, 0]), pd.Series(SCORES)
    assert "different indexes" in str(refusal(labels, scores).message)
    assert cases(take(labels, scores.to_numpy())) == cases(take(labels, scores.set_axis(labels.index))) == CASES


@pytest.mark.parametrize(
    "classes",
    [(0, 1), (-2, -1), (2, 10), ("10", "2"), ("Yes", "no"), (False, True), ("Dog", "bird", "cat"), (-2, -1, 2, 10)],
)
def test_predict_proba_gives_each_class_its_own_column(classes):
    random = np.random.default_rng(0)
    labels, features = random.choice(classes, 40), random.normal(size=(40, 2))
    model = LogisticRegression().fit(features, labels)
    proba = model.predict_proba(features)
    named = pd.DataFrame(proba, columns=model.classes_).iloc[:, ::-1]
    for at, positive in enumerate(map(str, model.classes_)):
        for scores in (proba, proba.tolist(), pd.DataFrame(proba), named):
            dataset = take(labels, scores, positive=positive)
            assert cases(dataset) == list(zip(labels == model.classes_[at], proba[:, at], strict=True))
            assert (dataset.multiclass, len(dataset.markers)) == ((True, len(classes)) if classes[2:] else (False, 1))


def test_predict_proba_follows_the_recognised_positive_class():
    proba = np.column_stack([SCORES, 1 - np.array(SCORES)])
    assert cases(take(["case", "control"] * 2, proba)) == CASES
    assert cases(take(pd.Categorical(WORDS, ["yes", "no"]), proba[:, ::-1])) == CASES
    assert refusal(["a", "b"] * 2, proba).code == "positive_needed"


@pytest.mark.parametrize("scale", [np.asarray, np.log, lambda shares: 100 * shares])
def test_two_columns_are_the_classes_only_if_they_sum_to_one_or_are_said_to_be(scale):
    shares, expected = np.array(SCORES), list(zip(np.array(LABELS, bool), scale(np.array(SCORES)), strict=True))
    assert cases(take(LABELS, scale(np.c_[1 - shares, shares]))) == expected
    unrelated = scale(np.c_[shares[::-1], shares])
    (remedy,) = refusal(LABELS, unrelated).remedies
    assert cases(take(LABELS, unrelated, **remedy.fields)) == expected
    assert cases(take(LABELS, unrelated[:, ::-1], score_classes=["1", "0"])) == expected


@pytest.mark.parametrize("names", ["columns", "column_names"])
def test_another_librarys_frame_keeps_its_column_names(names):
    frame = type("Frame", (dict,), {names: property(list)})
    assert cases(take(WORDS, frame(yes=SCORES, no=1 - np.array(SCORES)))) == CASES
    assert refusal(WORDS, frame(crp=SCORES, age=1 - np.array(SCORES))).code == "length_mismatch"


@pytest.mark.parametrize("columns", [[0, 1, 2], [1, 2]])
def test_a_class_that_is_left_out_may_have_a_column_or_not(columns):
    proba = np.array([[0.01, 0.89, 0.1], [0.02, 0.18, 0.8], [0.01, 0.5, 0.49]])
    dataset = take([1, 2, 0], proba[:, columns], excluded_classes=["0"], positive="2")
    assert cases(dataset) == [(False, 0.1), (True, 0.8), (None, 0.49)]


@pytest.mark.parametrize(
    ("labels", "scores", "code", "field"),
    [
        (LABELS, np.ones((4, 3)), "length_mismatch", "scores"),
        ([0, 1, 2, 2], np.ones((4, 2)), "length_mismatch", "scores"),
        (LABELS, pd.DataFrame({"crp": SCORES, "age": SCORES}), "length_mismatch", "scores"),
        (LABELS, np.ones(5), "length_mismatch", "scores"),
        (LABELS, np.ones((4, 2, 2)), "unreadable", "scores"),
        (LABELS, np.ones((4, 0)), "unreadable", "scores"),
        (LABELS, [[1], [2, 3], [4], [5]], "unreadable", "scores"),
        (LABELS, set(SCORES), "unreadable", "scores"),
        (LABELS, 0.5, "unreadable", "scores"),
        (np.eye(4), SCORES, "unreadable", "labels"),
        (LABELS, np.array(SCORES) * 1j, "not_a_number", "scores"),
        (LABELS, np.arange(4).astype("datetime64[ns]"), "not_a_number", "scores"),
        (np.array([]), SCORES, "no_data", "labels"),
        (np.full(4, np.nan), np.ones((4, 2)), "no_data", "labels"),
        (np.ones(4), SCORES, "one_class", "labels"),
        (np.array(SCORES), np.array(LABELS), "swapped_inputs", "labels"),
    ],
)
def test_what_cannot_be_paired_is_refused(labels, scores, code, field):
    error = refusal(labels, scores)
    assert (error.code, error.field) == (code, field)


def test_arrays_and_short_texts_load_neither_pandas_nor_chardet():
    program = """
import sys, numpy as np
from app.data import Source, read
read(Source(np.arange(1000) % 2, np.arange(1000.0)))
read(Source(table="y,x\\n1,2\\n0,1"))
print({"pandas", "chardet"} & set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
