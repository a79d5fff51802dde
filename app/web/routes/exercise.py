"""The student's page. It has no calculator in it, so there is no result on it to hide.

The page's form holds the exercise and the answers. Each answer posts that form, and gets the whole page again.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from flask import Blueprint, render_template, request
from pydantic import BaseModel

from ...engine import DATA_FIELDS, Fields
from ...exercises import TITLES, Exercise, Practice, Worksheet, exercise_of, practice_exercise
from ...i18n import Message, later
from ...options import validated
from ...options.exercises import ExerciseOptions, Topic
from ...options.lengths import bounded
from ...options.pages import PageOptions
from ...problems import InputError
from ...sharing.packing import from_fragment
from ..form import query_fields
from ..intake import json_object, page_engine, posted_fields
from ..language import choose_language
from ..opening import opened
from ..settings import settings

Model = TypeVar("Model", bound=BaseModel)

blueprint = Blueprint("exercise", __name__)


@blueprint.app_template_global()
def exercise_topics() -> Mapping[Topic, Message]:
    return TITLES


def _parsed(model: type[Model], fields: Fields) -> Model:
    return validated(model, {name: value for name, value in fields.items() if name in model.model_fields})


def is_exercise(fields: Fields) -> bool:
    """A value that is neither true nor false is left for the calculator to refuse."""
    try:
        return validated(ExerciseOptions, {"exercise": fields.get("exercise")}).exercise
    except InputError:
        return False


def _posted_exercise(text: object) -> Exercise:
    try:
        return Exercise.model_validate(bounded(Exercise, json_object(str(text))))
    except ValueError:
        raise InputError(
            "invalid_option", later("This exercise cannot be read. Open its link again."), "task"
        ) from None


def _worksheet(fields: Fields, practice: Practice | None) -> Worksheet | None:
    """None where the fields name no exercise."""
    if "task" in fields and "another" not in fields:
        exercise = _posted_exercise(fields["task"])
    elif practice:
        exercise = practice_exercise(practice, _parsed(PageOptions, fields))
    elif fields.keys() & {*DATA_FIELDS, "example", "token"}:
        engine = page_engine()
        exercise = exercise_of(engine.analysis(engine.inputs(fields)))
    else:
        return None
    if fields.keys() & {"erase", "another"}:
        return Worksheet(exercise, {})
    answers = {name.removeprefix("answer-"): text for name, text in request.form.items() if name.startswith("answer-")}
    return Worksheet(exercise, answers, request.form.getlist("shown"))


def exercise_page(fields: Fields, **extra: Any) -> str:
    """Render the exercise that these fields hold, name by a `link`, or ask for as `practice`."""
    sheet = practice = error = None
    options = PageOptions()
    choose_language(fields.get("language") or fields.get("lang"))
    try:
        if link := fields.get("link"):
            # Options in the query, such as an embed's theme, count for more than the link's.
            own = {name: value for name, value in query_fields().items() if name not in (*DATA_FIELDS, "example")}
            fields = opened(from_fragment(str(link)), settings()).fields | own
            choose_language(fields.get("lang"))
        options = _parsed(PageOptions, fields)
        if kind := fields.get("another"):
            practice = validated(Practice, {"practice": kind})
        elif "problem" in fields:
            practice = _parsed(Practice, fields)
        sheet = _worksheet(fields, practice)
    except InputError as refusal:
        error = refusal
    return render_template(
        "exercises/page.html",
        sheet=sheet,
        practice=practice,
        error=error,
        options=sheet.exercise.page if sheet else options,
        is_embedded=request.path.startswith("/embed"),
        **extra,
    )


@blueprint.route("/exercise", methods=["GET", "POST"])
@blueprint.route("/embed/exercise", methods=["GET", "POST"], endpoint="embedded")
def page() -> str:
    if request.method == "POST":
        return exercise_page(query_fields() | posted_fields())
    practice = {name: value for name, value in request.args.items() if name in Practice.model_fields}
    return exercise_page(query_fields() | practice)
