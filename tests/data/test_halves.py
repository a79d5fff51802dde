"""A long text is parsed in two halves, which must read as the whole does."""

import numpy as np
import pytest

from app.data import Reading, Source, read
from app.data.formats import bulk
from app.problems import InputError
from app.sharing.state import same_data

ROWS = [f"{('no', 'yes')[at % 2]},{at / 8},g{at // 150}" for at in range(600)]
ODD_ROWS = {
    "none": "no,1,g0",
    "a new class": "perhaps,1,g0",
    "a long name": f"no,1,{'g' * 70}",
    "a limit": "no,>99,g0",
    "a gap": "no,NA,",
    "a blank line": "",
    "a word": "no,x,g0",
    "a long row": "no,1,g0,2,3",
    "a note": 'no,1,"g\n0"',
    "a stray quote": 'no,1,"g0',
}


def outcome(source, reading):
    try:
        return read(source, reading)
    except InputError as error:
        return error.code, error.line


def both_ways(monkeypatch, source, reading):
    whole, halved = outcome(source, reading), []
    with monkeypatch.context() as patch:
        patch.setattr(bulk, "_LEAST_HALVED", 0)
        patch.setattr(bulk, "_LEAST_HALVED_COLUMN", 0)
        patch.setattr(bulk, "side_by_side", lambda work, *halves: halved.append(True) or tuple(map(work, halves)))
        return whole, outcome(source, reading), bool(halved)


@pytest.mark.parametrize("odd", ODD_ROWS)
def test_a_table_with_an_odd_row_on_either_side_of_its_middle(monkeypatch, odd):
    reading, halvings = Reading(label_column="y", score_columns=("x",), group_column="g", positive="yes"), 0
    for at in (100, *range(295, 306), 500):
        text = "\n".join(["y,x,g", *ROWS[:at], ODD_ROWS[odd], *ROWS[at:]])
        whole, halves, was_halved = both_ways(monkeypatch, Source(table=text), reading)
        halvings += was_halved
        if isinstance(whole, tuple):
            assert halves == whole
        else:
            assert same_data(halves, whole)
            assert (halves.labels.names, halves.groups.names) == (whole.labels.names, whole.groups.names)
            assert np.array_equal(halves.lines, whole.lines)
    assert halvings or odd in ("a note", "a stray quote")  # where a record spans lines, the text is kept whole


def test_two_lists(monkeypatch):
    labels, scores = ("\n".join(row.split(",")[at] for row in ROWS) for at in (0, 1))
    whole, halves, was_halved = both_ways(monkeypatch, Source(labels=labels, scores=scores), Reading())
    assert was_halved
    assert same_data(halves, whole)
