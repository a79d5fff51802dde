import numpy as np
import pytest

from app.problems import InputError
from tests.data.reading import refusal, take

TABLE = "label,a,b\n" + "1,0.9,1\n0,0.2,3\n1,0.7,7\n"


@pytest.mark.parametrize(
    ("limit", "enough"), [("max_bytes", len(TABLE)), ("max_rows", 3), ("max_columns", 3), ("max_markers", 2)]
)
def test_a_limit_is_exact_and_is_named(limit, enough):
    assert len(take(TABLE, score_columns=["a", "b"], limits={limit: enough}).lines) == 3
    error = refusal(TABLE, score_columns=["a", "b"], limits={limit: enough - 1})
    assert error.code == "too_large"
    assert f"limit of {enough - 1} " in str(error.message)


@pytest.mark.parametrize("lists", [("1 0 1", "1 2 3"), ([1, 0, 1], [1, 2, 3])])
def test_lists_have_the_limit_on_rows(lists):
    assert refusal(*lists, limits={"max_rows": 2}).code == "too_large"


def test_one_enormous_line_is_refused():
    assert refusal("1," * 2_000_000).code == "too_large"


def test_short_rows_under_a_wide_header_are_not_padded_past_the_limit():
    table = ",".join(f"c{at}" for at in range(900)) + "\n" + "1,0.5\n0,0.2\n1,0.3\n" * 1000
    assert "cells" in str(refusal(table, limits={"max_bytes": 100_000}).message)


@pytest.mark.parametrize("seed", range(5))
def test_random_bytes_are_refused(seed):
    with pytest.raises(InputError):
        take(np.random.default_rng(seed).bytes(10 ** (seed + 1)))


def test_a_long_value_is_shortened_in_a_message():
    assert len(str(refusal("1 0", "1 " + "x" * 10_000).message)) < 100


@pytest.mark.parametrize("run", [".", " ", "-", "|:", "\t", ", "])
def test_a_long_run_of_one_mark_is_refused(run):
    """A pattern that backtracks would never finish these."""
    text = f"{run * 50_000}x\n1"
    assert refusal(text).code in ("no_data", "too_large", "unreadable")
    assert refusal("1 0", f"[=,{text}]").code in ("length_mismatch", "not_a_number")
