import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import formats
from app.analysis import Analysis
from app.data import Reading, Source, read
from app.i18n import LANGUAGES, speaking
from app.options import Options, validated
from app.presentation.rules import beyond_all, rule, short_cutoffs, signed
from tests.panels.helpers import (
    analysed,
)


@given(
    st.lists(st.floats(allow_nan=False) | st.floats(0.7, 0.700001), min_size=2, max_size=8),
    st.sampled_from(["higher", "lower"]),
    st.sampled_from(list(LANGUAGES)),
)
def test_a_displayed_cutoff_gives_the_same_matrix_when_typed_back(scores, direction, language):
    marker = analysed(scores, direction).marker
    with speaking(language):
        for score, cutoff in zip(scores, short_cutoffs(marker, scores), strict=True):
            typed = validated(Options, {"threshold": formats.exact(cutoff)}).threshold
            assert marker.curve.matrix(typed) == marker.curve.matrix(score)
    if nobody := beyond_all(marker):
        assert marker.curve.point_at(float(nobody)) == 0


def test_a_cutoff_has_no_more_digits_than_it_needs():
    scores = [0.22, 0.1, 0.6234567891, 0.5, 0.81234567, 0.81233]
    marker = analysed(scores).marker
    assert [rule(marker, score) for score in scores[::2]] == ["score ≥ 0.22", "score ≥ 0.6234", "score ≥ 0.81234"]
    assert rule(analysed(scores, "lower").marker, 0.6234567891) == "score ≤ 0.6235"


@pytest.mark.parametrize(
    ("direction", "shown"),
    [
        ("higher", ["≥ 6", "≥ 6", "≥ 7a", "≥ 7b", "≥ 8", "> 8", "> 8"]),
        ("lower", ["< 6", "≤ 6", "≤ 7a", "≤ 7a", "≤ 8", "≤ 8", "≤ 8"]),
    ],
)
def test_a_cutoff_among_grades_is_never_a_bare_rank(direction, shown):
    grades = ("6", "7a", "7b", "8")
    data = read(Source([0, 1, 0, 1], list(grades)), Reading(grades=grades))
    marker = Analysis(data, Options(direction=(direction,))).marker
    assert [signed(marker, rank) for rank in (-math.inf, 1, 2, 2.5, 4, 6, math.inf)] == shown
