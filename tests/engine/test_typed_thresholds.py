import pytest

from app.engine.typed_thresholds import question, settled, with_grade_scores
from app.i18n import speaking
from app.options import Options, validated
from app.presentation.rules import grade_names
from tests.panels.helpers import analysed


@pytest.mark.parametrize(
    ("lang", "text", "numbers"),
    [
        ("en", "1,2,3", (1, 2, 3)),
        ("en", "100,200,300", (100, 200, 300)),
        ("en", "0.2,0.4, 0.6", (0.2, 0.4, 0.6)),
        ("en", "0,2 0,4", (0.2, 0.4)),
        ("pt-BR", "1,2,3", (1, 2, 3)),
        ("pt-BR", "1.300,7; 1.400,2", (1300.7, 1400.2)),
        ("ru", "0.2,0.4", (0.2, 0.4)),
    ],
)
def test_a_list_is_split_where_it_cannot_be_one_number(lang, text, numbers):
    with speaking(lang):
        assert validated(Options, {"thresholds": text}).thresholds == numbers


@pytest.mark.parametrize(
    ("lang", "name", "text", "scores", "meant"),
    [
        ("pt-BR", "threshold", "1.300", [900, 2000], "1300"),
        ("pt-BR", "threshold", "1.300", [0.5, 20], "1,3"),
        ("pt-BR", "threshold", "1.300", [0.5, 2000], "1.300?"),
        ("pt-BR", "threshold", "1,300", [900, 2000], "1,300"),
        ("pt-BR", "thresholds", "1.300 1.500,5", [900, 2000], "1300 1.500,5"),
        ("pt-BR", "thresholds", "0,5", [0.1, 0.9], "0,5"),
        ("pt-BR", "thresholds", "3,4 2,5", [1, 5], "3,4 2,5"),
        ("en", "threshold", "1,300", [900, 2000], "1300"),
        ("en", "threshold", "1.300", [900, 2000], "1.300"),
        ("en", "thresholds", "3,4", [1, 5], "3,4?"),
    ],
)
def test_a_typed_number_means_what_lies_among_the_scores(lang, name, text, scores, meant):
    marker = analysed(scores).marker
    with speaking(lang):
        assert settled({name: text}, {name}, marker).get(name, text) == meant
        assert (question(name, meant) is not None) == meant.endswith("?")
        assert settled({name: text}, set(), marker) == {}


@pytest.mark.parametrize(
    ("text", "grades", "scored"),
    [
        ("bb+, BB", ("A", "BB+", "BB", "B"), "2 3"),
        ("probably normal; Normal", ("Normal", "Probably normal"), "2 1"),
        ("a A", ("A", "a"), "2 1"),
        ("2", ("5", "4", "3", "2"), "2"),
        ("Ab", ("A", "B"), "Ab"),
    ],
)
def test_a_grade_is_found_by_its_whole_name(text, grades, scored):
    assert with_grade_scores(text, grade_names(grades)) == scored
