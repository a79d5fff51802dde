"""What the page shows for data that gave no analysis: a question, the curve of given points, or a problem."""

from dataclasses import dataclass

import numpy as np

from ..charts import Chart, Series
from ..data import ENCODINGS, Source, TableError
from ..formats import number
from ..i18n import _, language
from ..presentation.roc import roc_chart
from ..problems import InputError, Remedy
from .area import PointsArea, points_area
from .candidates import previews
from .engine import Engine
from .fields import Inputs
from .templating import render

# These say that nothing is wrong with the data, and only a choice is missing.
QUESTIONS = ("score_needed", "label_needed", "positive_needed", "truth_needed", "missing_code", "several_curves")
_MOST_DRAWN, _MOST_DOTS = 2000, 60


@dataclass(frozen=True)
class Refusal:
    """`parts` are HTML by the name of their place. With no `problem`, they take the place of the results."""

    parts: dict[str, str]
    problem: InputError | None


def _is_question(error: InputError) -> bool:
    # In two lists, a third class is likelier a slip in typing, which is shown beside its field.
    is_table = isinstance(error, TableError) and bool(error.columns)
    return error.code in QUESTIONS or (error.code == "too_many_classes" and is_table and bool(error.remedies))


def _column_of(remedy: Remedy) -> str | None:
    """The score column, for a remedy that is just that column's name."""
    columns = remedy.fields.get("score_columns", ())
    return columns[0] if isinstance(remedy.label, str) and len(columns) == 1 else None


def _question(engine: Engine, inputs: Inputs, error: InputError) -> str:
    listed, known = {}, {}
    if isinstance(error, TableError) and error.code == "score_needed":
        listed = {name: remedy for remedy in error.remedies if (name := _column_of(remedy))}
        if listed and (source := engine.source_of(inputs)):
            known = engine.remember(inputs, ("previews", language()), lambda: previews(engine, inputs, source, error))
    others = [remedy for remedy in error.remedies if remedy not in listed.values()]
    return render(
        "calculator/question.html", error=error, listed=listed, previews=known, others=others, options=inputs.options
    )


def _points_chart(area: PointsArea) -> Chart:
    drawn = np.linspace(0, len(area.fpr) - 1, min(len(area.fpr), _MOST_DRAWN)).round().astype(np.intp)
    series = [Series("line", area.fpr[drawn], area.tpr[drawn], size=2.5, shaded=True)]
    if len(area.fpr) <= _MOST_DOTS:
        series.append(Series("dots", area.fpr, area.tpr, size=8))
    description = _("The given points, joined by straight lines; the area under them is %(auc)s.", auc=number(area.auc))
    return roc_chart("points", _("ROC curve"), description, series)


def _points(engine: Engine, inputs: Inputs, source: Source) -> str:
    def read() -> PointsArea:
        return points_area(source, inputs.options.reading, engine.limits_of(inputs))

    area = engine.remember(inputs, ("points", language()), read)
    return render("calculator/points.html", area=area, chart=_points_chart(area), options=inputs.options)


def refusal_of(engine: Engine, inputs: Inputs, error: InputError) -> Refusal:
    """A refused table keeps its pickers, so that the user can have it read another way."""
    parts = {"reading": "", "choices": ""}
    if isinstance(error, TableError):
        context = {"analysis": None, "options": inputs.options, "read": error, "encodings": ENCODINGS}
        asks = _is_question(error) or error.code == "curve_points"
        parts = {name: render(f"calculator/{name}.html", is_asking=asks, **context) for name in parts}
    if error.code == "curve_points" and (source := engine.source_of(inputs)):
        try:
            return Refusal(parts | {"reading": _points(engine, inputs, source)}, None)
        except InputError as fault:
            error, parts = fault, parts | {"reading": ""}
    if _is_question(error):
        return Refusal(parts | {"reading": parts["reading"] + _question(engine, inputs, error)}, None)
    return Refusal(parts if isinstance(error, TableError) else {}, error)
