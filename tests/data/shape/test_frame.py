"""A DataFrame as the table."""

from io import StringIO

import numpy as np
import pandas as pd
import pytest

from app.data import Reading
from app.data.examples import examples
from app.sharing.state import same_data
from tests.data.reading import CASES, cases, notices, offers, refusal, take

FRAME = pd.DataFrame({"y": [1, 0, 1, 0], "x": [0.9, 0.2, 0.7, 0.1]})


@pytest.mark.parametrize("name", [name for name, example in examples().items() if "table" in example.fields])
def test_a_frame_reads_as_its_text_does(name):
    fields = examples()[name].fields
    reading = {key: value for key, value in fields.items() if key in Reading.model_fields}
    frame = pd.read_csv(StringIO(fields["table"]))
    # The eyes have two columns that could be the labels, which is rightly a question.
    guessed = set() if name == "eyes" else {"label_column"}
    for choices in (reading, {key: reading[key] for key in reading.keys() - guessed}):
        typed, text = take(frame, **choices), take(fields["table"], **choices)
        assert same_data(typed, text)
        assert (typed.columns, notices(typed)) == (text.columns, notices(text))


@pytest.mark.parametrize(
    ("columns", "label", "score"),
    [([0, 1], "0", "1"), (pd.MultiIndex.from_tuples([("a", "y"), ("a", 2)]), "a y", "a 2"), (["a", "a"], "a", "a #2")],
)
def test_columns_may_have_any_names(columns, label, score):
    for choices in ({}, {"label_column": label, "score_columns": [score]}):
        dataset = take(FRAME.set_axis(columns, axis=1), **choices)
        assert (cases(dataset), dataset.label_column, dataset.markers[0].name) == (CASES, label, score)


def test_no_row_is_a_footer_and_no_number_has_a_decimal_mark():
    frame = pd.DataFrame({"id": ["a", "b", "Total"], "y": [1, 0, 1], "x": [1.234, 2.5, 3.734], "z": ["1,5", "2,5", ""]})
    assert cases(take(frame)) == [(True, 1.234), (False, 2.5), (True, 3.734)]


def test_a_class_that_occurs_once_far_down_is_found():
    frame = pd.DataFrame({"a": np.where(np.arange(3000) == 1234, "malignant", "benign"), "b": np.arange(3000) / 7})
    assert [at for at, (label, _) in enumerate(cases(take(frame))) if label] == [1234]


def test_roles_and_each_marker_s_own_grades_are_read():
    frame = FRAME.assign(
        n=pd.array([2, 1, 0, 3], "Int64"),
        site=pd.Categorical(["a", None, "b", "b"]),
        pain=pd.Categorical(["b", "c", "a", "a"], ["c", "b", "a"], ordered=True),
    )
    dataset = take(frame, score_columns=["pain", "x"], count_column="n", group_column="site")
    assert (cases(dataset), dataset.markers[0].grades) == ([(True, 2), (False, 1), (False, 3)], ("c", "b", "a"))
    assert (dataset.counts.tolist(), dataset.groups.words().tolist()) == ([2, 1, 3], ["a", None, "b"])


def test_the_index_is_used_only_when_it_is_named_in_a_choice():
    assert cases(take(FRAME.set_axis(pd.Index([7.5, 3.5, 9.5, 1.5], name="age")))) == CASES
    assert cases(take(FRAME.set_index("y"), label_column="y")) == CASES


def test_columns_for_each_class_may_differ_in_length():
    frame = pd.DataFrame({"control": [1, 2], "case": [3, None]})
    assert cases(take(frame, layout="classes")) == [(False, 1), (False, 2), (True, 3)]


def test_a_crosstab_is_counts_by_grade():
    grades = pd.Series([1, 1, 2, 2, 2, 3], name="rating")
    labels = pd.Series(["good", "good", "good", "bad", "bad", "bad"])
    dataset = take(pd.crosstab(grades, labels), layout="counts")
    assert (cases(dataset), dataset.counts.tolist()) == ([(False, 1), (True, 2), (False, 2), (True, 3)], [2, 2, 1, 1])
    question = refusal(pd.crosstab(grades, labels, margins=True), layout="counts")
    assert offers(question)[0] == {"grades": ["1", "2", "3"]}


def test_a_crosstab_is_offered_its_layout():
    grades, labels = np.repeat([1, 2, 3, 4] * 2, [40, 30, 20, 10, 5, 9, 14, 21]), np.repeat([0, 1], [100, 49])
    assert offers(refusal(pd.crosstab(grades, labels)))[0]["layout"] == "counts"


@pytest.mark.parametrize("margins", [False, True])
@pytest.mark.parametrize("reading", [{}, {"layout": "counts"}])
def test_a_two_by_two_crosstab_has_its_truth_where_its_names_or_the_user_say(reading, margins):
    truth, called = (np.repeat(values, [90, 10, 30, 170]) for values in ([1, 1, 0, 0], [1, 0, 1, 0]))
    actual, predicted = pd.Series(truth, name="actual"), pd.Series(called, name="predicted")
    for sides, stated in [
        ((actual, predicted), {}),
        ((predicted, actual), {}),
        ((truth, called), {"truth_in": "rows"}),
    ]:
        dataset = take(pd.crosstab(*sides, margins=margins), **reading, **stated)
        found = dict(zip(cases(dataset), dataset.counts, strict=True))
        assert found == {(True, 1): 90, (True, 0): 10, (False, 1): 30, (False, 0): 170}


def test_counts_follow_the_order_of_a_categorical():
    frame = pd.DataFrame({"g": pd.Categorical(["x", "z"], ["z", "x"], ordered=True), "good": [1, 0], "bad": [0, 1]})
    assert cases(take(frame, layout="counts")) == [(False, 2), (True, 1)]


@pytest.mark.parametrize(
    ("table", "limits", "code"),
    [
        (FRAME[:0], {}, "no_data"),
        (FRAME, {"max_rows": 3}, "too_large"),
        (FRAME, {"max_columns": 1}, "too_large"),
        (FRAME.to_numpy(), {}, "unreadable"),
    ],
)
def test_what_is_not_a_usable_frame_is_refused(table, limits, code):
    assert refusal(table, limits=limits).code == code
