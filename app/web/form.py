"""Reads the calculator's address and its form, which is posted whole where there is no JavaScript."""

from urllib.parse import parse_qs

from flask import request

from ..data import ROLES
from ..engine import DATA_FIELDS, Fields
from ..engine.revision import DATA_EDITED, TYPED, Work, revise
from ..engine.typed_thresholds import THRESHOLD_FIELDS, with_grade_scores
from ..i18n import later
from ..lifetimes import Choices
from ..options import Options, is_blank, validated
from ..presentation.rules import grade_names
from ..problems import InputError
from .intake import flat, json_object, page_engine, posted_fields
from .language import choose_language

# The ways to give data, each with its fields. The form has a radio button and a section for each.
WAYS_IN = {
    "lists": ("labels", "scores"),
    "table": ("table", "file", "cohort_file"),
    "classes": ("positives", "negatives"),
    "cells": ("tp", "fp", "fn", "tn"),
}
# A text box freezes the tab on much more than this many characters, so the page holds longer text beside it.
LARGEST_EDITABLE = 60_000
OPTION_FIELDS = Options.model_fields.keys() - {"panels"}
PAGE_FIELDS = {*OPTION_FIELDS, *DATA_FIELDS, "example", "token"}
# What a page asks for where the API's default would not suit it.
PAGE_DEFAULTS = {"page": "current", "page_size": 15, "step": 1}
_MOST_SET = 20_000  # fields in one button's query, each of which takes memory to parse


def _only(fields: Fields, names: set[str]) -> Fields:
    return {name: value for name, value in fields.items() if name in names}


def work_in(text: object) -> Work:
    """Read the JSON in which a page sends its work."""
    work = validated(Work, json_object(str(text)))
    # A host page can send these arrays, but the form has no place for them, and they must not be ignored.
    for role in ROLES:
        if role.list_field and any(role.list_field in fields for fields in (work.choices.options, *work.changes)):
            message = later("A page takes these values as a table’s column, named by “%(field)s”.", field=role.field)
            raise InputError("invalid_option", message, role.list_field)
    return work


def query_fields() -> Fields:
    """The fields in the address. Unknown ones are ignored, such as the `fbclid` that a link picks up."""
    return _only(flat(request.args), PAGE_FIELDS)


def _posted_data(posted: Fields) -> Fields:
    if "clear" in posted:
        return {}
    names = WAYS_IN.get(str(posted.get("input")), WAYS_IN["lists"])
    # A browser cannot show a chosen file again, so the token stands for it.
    data = _only(posted, {*names, "token"} if "file" in names else {*names})
    if data.get("file"):
        data.pop("table", None)
    if "swap" in posted:
        data |= {"labels": data.get("scores"), "scores": data.get("labels")}
    return data


def _edited_controls(posted: Fields, choices: Choices) -> Fields:
    """Every control is posted, but only those that differ from the value in force were changed."""
    # An option that has a control for each marker is blank if they all are.
    controls = {name: value if any(value) else "" for name, value in _only(posted, OPTION_FIELDS).items()}
    grades = grade_names(choices.recognised.grades)
    scored = {name: with_grade_scores(str(controls.get(name)), grades) for name in THRESHOLD_FIELDS}
    return {name: value for name, value in controls.items() if not choices.is_in_force(name, scored.get(name, value))}


def _fields_set_by(query: str) -> Fields:
    try:
        fields = parse_qs(query, True, max_num_fields=_MOST_SET)
    except ValueError:
        raise InputError("too_large", later("This change sets too many fields.")) from None
    return {name: each[0] if len(each) == 1 else each for name, each in fields.items()}


def posted_work() -> Fields:
    """The form's data and language, and under `work` its earlier choices with all that was changed in it."""
    posted = posted_fields()
    work = work_in(posted.get("kept"))
    change = _edited_controls(posted, work.choices)
    typed = set(change)
    # A button named `join` makes one change of all the controls that its value names.
    joined = "&".join(request.form.getlist(request.form.get("join", "")))
    for query in (*request.form.getlist("set"), joined):
        pressed = _fields_set_by(query)
        change, typed = change | pressed, typed - pressed.keys()
    data = _only(change, {*DATA_FIELDS}) or _posted_data(posted)
    marks = dict.fromkeys((DATA_EDITED, *(TYPED + name for name in typed)), True)
    work.changes = [*work.changes, _only(change, OPTION_FIELDS) | marks]
    lang = change.get("lang", work.choices.options.get("lang"))
    return data | {"work": work} | ({} if is_blank(lang) else {"lang": lang})


def form_fields() -> Fields:
    """The form as plain request fields."""
    fields = posted_work()
    choose_language(fields.get("lang"))
    work = fields.pop("work")
    return fields | revise(page_engine(), fields, work).work.choices.options
