import pytest

from app.data import Reading
from app.lifetimes import LIFETIMES, Choices, Recognised, changed, reread
from app.options import Options, validated

RECOGNISED = Recognised(
    sheet="2026", label_column="y", positive="Poor", score_columns=("a", "b"), threshold=0.3, lang="en"
)
CHOSEN = {
    "decimal": "point",
    "group_column": "sex",
    "prevalence": "40%",
    "direction": ["lower", "higher"],
    "threshold": "0.3",
    "prespecified": "true",
    "confidence": "0.9",
}
THRESHOLD = {"threshold", "prespecified"}


def choices(**more):
    return Choices(options=CHOSEN | more, recognised=RECOGNISED)


def forgotten(before, changes, **how):
    return before.options.keys() - changed(before, changes, **how).options.keys()


def test_every_field_has_a_lifetime():
    assert LIFETIMES.keys() == Options.model_fields.keys()
    assert Options.READING_LIFETIMES.keys() <= Reading.model_fields.keys()


@pytest.mark.parametrize(
    ("changes", "gone"),
    [
        ({"sheet": "2025"}, CHOSEN.keys() - {"confidence", "decimal"}),
        ({"layout": "counts"}, CHOSEN.keys() - {"confidence", "decimal"}),
        ({"positive": "Good"}, {"prevalence", *THRESHOLD}),
        ({"label_column": "sex"}, {"prevalence", *THRESHOLD}),
        ({"score_columns": "c"}, {"direction", *THRESHOLD}),
        ({"score_columns": "b"}, THRESHOLD),
        ({"marker": "b"}, THRESHOLD),
        ({"direction": ["higher", "higher"]}, THRESHOLD),
        ({"percent": "a"}, THRESHOLD),
        ({"complement": "a"}, THRESHOLD),
        ({"logit_shift": "1"}, THRESHOLD),
        ({"threshold": "0.4"}, {"prespecified"}),
        ({"threshold": ""}, THRESHOLD),
        ({"direction": ["lower", "lower"]}, set()),  # of a marker that is not in view
        ({"score_columns": ["a", "b", "c"]}, set()),
        ({"prevalence": "0.1", "tab": "gains", "lang": "ru"}, set()),
    ],
)
def test_a_change_forgets_what_was_chosen_for_the_thing_that_it_changes(changes, gone):
    assert forgotten(choices(), changes) == gone


@pytest.mark.parametrize(
    "changes",
    [
        {"sheet": "2026"},
        {"positive": "Poor"},
        {"positive": ""},
        {"marker": "a"},
        {"threshold": "30%"},
        {"threshold": 0.3},
    ],
)
def test_the_value_in_force_forgets_nothing(changes):
    assert forgotten(choices(), changes) == set()


def test_fields_set_in_the_same_change_survive_it():
    assert forgotten(choices(), {"positive": "Good", "threshold": "0.3"}) == {"prevalence", "prespecified"}
    assert forgotten(choices(), {"threshold": "7"}, is_new_source=True) == CHOSEN.keys() - {"confidence", "threshold"}


def test_answering_a_question_forgets_nothing():
    asked = Choices(options={"threshold": "0.3", "prevalence": "0.1"})
    assert forgotten(asked, {"positive": "B", "score_columns": "b", "decimal": "comma"}) == set()


def test_each_marker_keeps_its_own_choices_as_others_come_and_go():
    before = choices(marker="b", marker_names=["A", "B"], percent=["a", "b"], old_marker="a", new_marker="b")
    after = changed(before, {"score_columns": ["c", "b"]}).options
    assert (after["direction"], after["marker_names"], after["percent"]) == (["higher", "higher"], ["", "B"], ["b"])
    assert (after["marker"], after["new_marker"], after["threshold"]) == ("b", "b", "0.3")
    assert "old_marker" not in after
    assert changed(choices(), {"score_columns": ["b", "a"]}).options["direction"] == ["higher", "lower"]


def test_a_threshold_goes_with_the_model_that_it_was_set_on():
    combined = choices(combine="true", marker="combined")
    assert forgotten(combined, {"score_columns": ["a", "b", "c"]}) == THRESHOLD
    assert forgotten(combined, {"count_column": "n"}) == THRESHOLD
    assert forgotten(combined, {"combine": ""}) == {"combine", "marker", *THRESHOLD}


def test_with_a_column_for_each_class_the_marker_is_the_positive_class():
    before = Choices(options=CHOSEN, recognised=RECOGNISED.model_copy(update={"multiclass": True}))
    assert forgotten(before, {"marker": "b"}) == {"prevalence", *THRESHOLD}


def test_classes_that_were_left_out_or_paired_go_with_their_columns():
    before = Choices(options={"excluded_classes": "Other", "score_classes": ["Good", "Poor"]}, recognised=RECOGNISED)
    assert forgotten(before, {"positive": "Good"}) == set()
    assert forgotten(before, {"score_columns": ["a", "c"]}) == {"score_classes"}
    assert forgotten(before, {"label_column": "sex"}) == {"excluded_classes", "score_classes"}


def test_a_file_keeps_its_code_page_in_another_language():
    before = Choices(recognised=Recognised(encoding="cp1251", lang="ru"))
    assert changed(before, {"lang": "en"}).options == {"lang": "en", "encoding": "cp1251"}


def test_typed_numbers_keep_their_values_in_another_language():
    russian = Choices(options={"lang": "ru", "threshold": "1,125", "thresholds": "0,5 1,125", "title": "1,125"})
    english = changed(russian, {"lang": "en"})
    assert english.options == {"lang": "en", "threshold": "1.125", "thresholds": "0.5 1.125", "title": "1,125"}
    assert changed(english, {"lang": "ru"}).options == russian.options


def test_a_column_that_the_reader_takes_in_place_of_another_is_a_change_too():
    other = RECOGNISED.model_copy(update={"score_columns": ("c",)})
    assert CHOSEN.keys() - reread(choices(), other, {"prespecified"}).options.keys() == {"direction", "threshold"}


def test_a_first_reading_forgets_nothing_however_a_link_spelled_its_choices():
    link = Choices(options=CHOSEN | {"positive": "poor", "percent": "a"})
    assert reread(link, RECOGNISED, ()).options == link.options


def test_a_list_is_not_parsed_again_for_each_change(monkeypatch):
    parsed = []
    monkeypatch.setattr("app.lifetimes.validated", lambda model, given: parsed.extend(given) or validated(model, given))
    choices = Choices(options={"threshold": "2", "grades": ["a", "b"]})
    for page in range(1, 20):
        choices = changed(choices, {"page": page})
    assert 0 < parsed.count("grades") <= 2
    assert changed(choices, {"grades": ["b", "a"]}).in_force("grades") == ("b", "a")
    assert choices.in_force("grades") == ("a", "b")
    assert choices.model_dump().keys() == {"options", "recognised"}
