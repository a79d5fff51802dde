"""No data or column that a request names is ignored."""

from itertools import combinations

import pytest

from app.engine import Engine
from app.problems import InputError

TABLE = "y,score\n0,1\n1,2\n0,3\n1,4"
WAYS = [
    {"file": TABLE.encode()},
    {"table": TABLE},
    {"labels": "0 1 0 1", "scores": "1 2 3 4"},
    {"positives": "2 4", "negatives": "1 3"},
    {"tp": 3, "fp": 1, "fn": 1, "tn": 3},
]


def auc(fields):
    engine = Engine()
    return engine.analysis(engine.inputs(fields)).summary.auc


@pytest.mark.parametrize(("first", "second"), list(combinations(WAYS, 2)))
def test_two_ways_at_once_are_refused_unless_one_is_empty(first, second):
    with pytest.raises(InputError) as raised:
        auc(first | second)
    assert "two ways" in str(raised.value.message)
    assert auc({name: b"" if name == "file" else " " for name in first} | second) == 0.75


@pytest.mark.parametrize("way", WAYS)
def test_the_callers_data_replace_an_examples(way):
    assert auc({"example": "ten", **way}) == 0.75
    assert auc({"example": "asah-table", "label_column": "", "score_columns": "", **way}) == 0.75


def test_one_list_of_an_example_can_be_replaced():
    assert auc({"example": "four", "scores": "1 2 3 4"}) == 1


@pytest.mark.parametrize("way", WAYS[2:])
@pytest.mark.parametrize("field", ["count_column", "group_column", "predicted_column", "weight_column"])
def test_a_column_is_refused_where_there_is_no_table(way, field):
    with pytest.raises(InputError) as raised:
        auc(way | {field: "n"})
    assert raised.value.field == field
    assert auc(way | {field: "n"} | dict(raised.value.remedies[0].fields)) == 0.75
