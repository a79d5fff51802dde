"""The calculator page. It arrives calculated, and works without JavaScript."""

from typing import Any

from flask import Blueprint, g, render_template, request

from ...data import Reading
from ...data.examples import FIRST
from ...engine import DATA_FIELDS, DataExpired, Fields
from ...engine.fields import Inputs, with_example
from ...engine.fragments import Fragments, problem_html, set_aside
from ...engine.refusals import refusal_of
from ...engine.revision import Work, revise
from ...engine.tabs import Tabs
from ...i18n import language
from ...lifetimes import LIFETIMES, Choices
from ...options import CURVE_OPTIONS, Lifetime, Options, is_blank, validated
from ...panels import HEADLINE, OVERVIEW, PANELS, TABS, TOPICS
from ...problems import InputError
from ..errors import explain, too_large
from ..form import LARGEST_EDITABLE, OPTION_FIELDS, PAGE_DEFAULTS, WAYS_IN, posted_work, query_fields
from ..intake import page_engine
from ..language import choose_language
from ..runtime.slots import Busy
from ..settings import settings
from .exercise import exercise_page, is_exercise

blueprint = Blueprint("pages", __name__)


def _results(fields: Fields, context: dict[str, Any]) -> None:
    """Fill `context` as far as the input allows."""
    engine, data = page_engine(), {name: value for name, value in fields.items() if name in (*DATA_FIELDS, "token")}
    revision = revise(engine, PAGE_DEFAULTS | data, context["work"])
    inputs = revision.outcome.inputs
    context |= {"work": revision.work, "token": inputs.token, "options": inputs.options}
    parts = Fragments(engine, inputs, revision.outcome.accepted(), request.script_root)
    context["html"] = html = parts.reading()
    available, tab = parts.tabs.available, parts.tabs.open
    context |= {"offer": parts.tabs, "threshold": parts.threshold, "set_aside": set_aside(revision.outcome)}
    for panel in (*OVERVIEW, *(tab.panels if tab else ())):
        if panel.name in available:
            try:
                html[panel.name] = parts.panel(panel)
            except InputError as error:
                html[panel.name] = problem_html(error)


def _script_settings() -> dict[str, Any]:
    return {
        "defaults": PAGE_DEFAULTS | {"lang": language()},
        "ways": WAYS_IN,
        "curveOptions": [*Reading.model_fields, *CURVE_OPTIONS],
        "userOptions": [name for name, lifetime in LIFETIMES.items() if lifetime is Lifetime.USER],
        "panels": {name: {"reads": panel.reads, "slow": panel.slow} for name, panel in PANELS.items()},
        "largestEditable": LARGEST_EDITABLE,
        "maxBytes": settings().max_bytes,
    }


def _work(fields: Fields) -> Work:
    options = {name: value for name, value in fields.items() if name in OPTION_FIELDS and not is_blank(value)}
    return fields.get("work") or Work(choices=Choices(options=options))


def calculator_page(fields: Fields, template: str = "calculator.html", **extra: Any) -> str:
    """Render the page for these request fields, or for the first example where they hold no data."""
    choose_language(fields.get("lang"))
    has_data = bool(fields.keys() & {*DATA_FIELDS, "example", "token", "work"})
    # A link's data are in its fragment, which only a script can open. If that fails, no example may stand in for them.
    awaits_link = "link" in request.args and not has_data
    if not has_data and not awaits_link:
        fields = {"example": FIRST, **fields}
    if is_exercise(fields):
        return exercise_page(fields, **extra)
    context: dict[str, Any] = {"options": Options(), "html": {}, "offer": Tabs(), "threshold": None}
    context |= {"set_aside": [], "token": None, "error": None, "work": _work(fields), "is_example": "example" in fields}
    try:
        fields = with_example(fields)
        context["work"] = _work(fields)
        if awaits_link:
            context["options"] = validated(Options, fields)
        else:
            _results(fields, context)
    except InputError as error:
        refused = refusal_of(page_engine(), Inputs(None, context["options"], context["token"]), error)
        context |= {"error": refused.problem, "html": refused.parts}
        if error.code == "unreadable" and fields.get("file"):  # the form goes back to the data and choices that it had
            context |= {"work": _work(fields).model_copy(update={"changes": []}), "token": fields.get("token")}
            fields |= {"table": request.form.get("table")}
    except (DataExpired, Busy) as error:
        g.is_passing_failure = True
        refusal = explain(error)[1]["error"]
        context["error"] = InputError(refusal["code"], refusal["message"])
    texts = {name: value for name in DATA_FIELDS if isinstance(value := fields.get(name), str)}
    filled = (way for way, names in WAYS_IN.items() if any(fields.get(name) for name in names))
    way = next(filled, "table" if fields.get("token") else request.form.get("input", "lists"))
    return render_template(
        template,
        texts=texts,
        way=way,
        awaits_link=awaits_link,
        script_settings=_script_settings(),
        too_large=too_large(),
        overview=OVERVIEW,
        headline=HEADLINE,
        tabs=TABS,
        topics=TOPICS,
        **context,
        **extra,
    )


def page_fields() -> Fields:
    return posted_work() if request.method == "POST" else query_fields()


@blueprint.route("/", methods=["GET", "POST"])
def calculator() -> str:
    return calculator_page(page_fields())
