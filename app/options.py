"""The one flat set of request fields behind the form, links and the API."""

import math
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError
from pydantic_core import ErrorDetails

from .data import Reading, parse_number
from .formats import plain
from .i18n import Message, decimal_mark, later
from .problems import InputError, Remedy
from .stats.auc_intervals import Method
from .stats.curve import Direction
from .stats.cutoffs import Rule

Model = TypeVar("Model", bound=BaseModel)


def _read_number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("not a number")
    if isinstance(value, str):
        # Someone who reads decimal commas types them, so "1,234" is no riddle in their language.
        return parse_number(value, "comma" if decimal_mark() == "," else None)
    return value


def _not_nan(value: float) -> float:
    if math.isnan(value):
        raise ValueError("not a number")
    return value


def _split_numbers(values: object) -> object:
    """One field may hold several numbers. A bare comma separates them only beside decimal points."""
    if not isinstance(values, list | tuple) or len(values) != 1 or not isinstance(values[0], str):
        return values
    return [word for word in re.split(r"[\s;,，]+" if "." in values[0] else r",?\s+|[;，]", values[0]) if word]


Number = Annotated[float, BeforeValidator(_read_number), AfterValidator(_not_nan)]
Numbers = Annotated[tuple[Number, ...], BeforeValidator(_split_numbers)]
Name = Annotated[str, Field(max_length=200)]


class Options(Reading):
    direction: tuple[Direction, ...] = Field(
        ("higher",), description="Which scores are positive; one, or one a column."
    )
    marker: str | None = Field(None, description="The marker that one-marker panels describe; the first by default.")
    percent: tuple[str, ...] = Field((), description="The markers whose scores are percentages: 91 is read as 0.91.")
    combine: bool = Field(False, description="Add the marker `combined`: logistic regression on the score columns.")
    logit_shift: Number = Field(0, ge=-20, le=20, description="Added to the log-odds of the marker, a probability.")

    threshold: Number | None = Field(None, description="0.5 if all scores lie in 0..1, else the Youden cut-off.")
    confidence: Number = Field(0.95, ge=0.01, lt=1, description="The level of every interval.")
    ci_method: Method = Field("envelope", description="The AUC interval that is reported.")
    prevalence: Number | None = Field(None, gt=0, lt=1, description="The share of positives in your population.")
    page: Annotated[int, Field(ge=1)] | Literal["current"] = Field(1, description="Of the ROC table.")
    page_size: int = Field(100, ge=1, le=1000, description="Rows in a page of the ROC table.")

    thresholds: Numbers = Field((), max_length=50, description="Thresholds whose 2×2 counts are listed.")
    min_sensitivity: Number = Field(0.9, ge=0, le=1, description="A cut-off goal.")
    min_specificity: Number = Field(0.9, ge=0, le=1, description="A cut-off goal.")
    cost_fn: Number = Field(1, ge=0, le=1e15, description="The cost of one missed positive.")
    cost_fp: Number = Field(1, ge=0, le=1e15, description="The cost of one false alarm.")
    bootstrap_rule: Rule = Field("youden", description="The cut-off goal whose stability the bootstrap tests.")
    partial_axis: Literal["specificity", "sensitivity"] = Field("specificity", description="Of the partial AUC.")
    partial_from: Number = Field(0.9, ge=0, le=1, description="One end of the partial AUC's range.")
    partial_to: Number = Field(1, ge=0, le=1, description="Its other end.")
    replicates: int = Field(2000, ge=100, le=100_000, description="Bootstrap resamples.")
    seed: int = Field(1, ge=0, lt=2**63, description="The same seed always draws the same resamples.")

    old_marker: str | None = Field(None, description="Reclassification: the earlier model; by default the first.")
    new_marker: str | None = Field(None, description="Reclassification: the later model; by default the second.")

    step: int | None = Field(None, ge=0, description="How far the step-by-step walk has gone.")
    transform: Literal["log", "square", "times_ten", "round"] = Field("log", description="What if: new scores.")
    what_if_shift: Number = Field(-1.5, ge=-5, le=5, description="What if: added to the log-odds.")
    what_if_prevalence: Number = Field(0.02, gt=0, lt=1, description="What if: another prevalence.")
    separation: Number = Field(1, ge=-5, le=5, description="Simulation: the positives' mean; the negatives' is 0.")
    spread: Number = Field(1, ge=0.1, le=5, description="Simulation: the positives' SD; the negatives' is 1.")
    class_size: int = Field(30, ge=2, le=1000, description="Simulation: cases in each class.")
    draw: int = Field(1, ge=1, le=10**6, description="Simulation: which sample is drawn.")

    figure_title: Name = Field("", description="The title of the exported ROC figure.")
    marker_names: tuple[Name, ...] = Field((), description="The markers' names in exports, in column order.")
    leave_out: tuple[Name, ...] = Field((), description="The tabs that the report and the workbook omit.")
    prespecified: bool = Field(False, description="The threshold was fixed before these data were seen.")

    panels: tuple[str, ...] = Field(("summary", "threshold"), max_length=50, description="What to compute.")
    lang: Literal["en", "pt-BR", "zh-Hant", "ru"] | None = Field(None, description="Of messages, pages and exports.")
    tab: Name | None = Field(None, description="The page's open tab.")
    title: Name = Field("", description="Shown above the results.")
    note: str = Field("", max_length=4000, description="Shown under the title, as plain text.")
    theme: Literal["auto", "light", "dark"] = Field("auto", description="The page's colours.")
    show: tuple[Name, ...] = Field((), description="The panels that a page shows; all by default.")
    editable: bool = Field(True, description="Whether a page shows the data for editing.")

    @property
    def reading(self) -> Reading:
        return Reading.model_construct(**{name: getattr(self, name) for name in Reading.model_fields})


# These decide which curves there are, so every panel depends on them. A panel names any other option that it reads.
CURVE_OPTIONS = ("direction", "marker", "percent", "combine", "logit_shift")

# These hold only for the score columns that they were chosen for. The page clears them when those change.
SCORE_OPTIONS = (
    *CURVE_OPTIONS,
    "grades",
    "old_marker",
    "new_marker",
    "marker_names",
    "threshold",
    "thresholds",
    "step",
)
# And these only until the threshold moves.
THRESHOLD_OPTIONS = ("page", "prespecified")


def invalid_option(field: str, message: Message) -> InputError:
    return InputError("invalid_option", message, field, remedies=[Remedy(later("Reset it"), {field: ""})])


def _explain(error: ErrorDetails) -> Message:
    field, context = str(error["loc"][0])[:60], error.get("ctx", {})
    limit = plain(next((context[key] for key in ("gt", "ge", "lt", "le", "max_length") if key in context), 0))
    match error["type"]:
        case "extra_forbidden":
            return later("There is no field named “%(field)s”.", field=field)
        case "missing":
            return later("“%(field)s” is needed.", field=field)
        case "greater_than":
            return later("“%(field)s” must be above %(limit)s.", field=field, limit=limit)
        case "greater_than_equal":
            return later("“%(field)s” must be at least %(limit)s.", field=field, limit=limit)
        case "less_than" | "less_than_equal" if limit == "1":
            return later("Give a share of less than the whole, written as 0.85 or as 85%%.")
        case "less_than":
            return later("“%(field)s” must be below %(limit)s.", field=field, limit=limit)
        case "less_than_equal":
            return later("“%(field)s” must be at most %(limit)s.", field=field, limit=limit)
        case "too_long" | "string_too_long":
            return later("“%(field)s” is too long: the limit is %(limit)s.", field=field, limit=limit)
        case "literal_error":
            choices = ", ".join(re.findall("'(.+?)'", context["expected"]))
            return later("“%(field)s” must be one of: %(choices)s.", field=field, choices=choices)
        case "value_error" if isinstance(error["input"], str):
            return later(
                "“%(value)s” cannot be read as one number. Write it as in 1234.5, with nothing between the thousands.",
                value=error["input"][:40],
            )
        case "int_parsing" | "int_from_float":
            return later("“%(field)s” must be a whole number.", field=field)
    return later("“%(field)s” has a value that cannot be used.", field=field)


def validated(model: type[Model], fields: Mapping[str, Any]) -> Model:
    """`fields` as a model, or `invalid_option`. One value counts as a list of one, and an empty one as left out."""
    given = {}
    for name, value in fields.items():
        if (field := model.model_fields.get(name)) is None:
            given[name] = value
        elif value is not None and value != [] and not (isinstance(value, str) and not value.strip()):
            is_list = get_origin(field.annotation) is tuple
            given[name] = [value] if is_list and not isinstance(value, list | tuple) else value
    try:
        return model.model_validate(given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise invalid_option(str(error["loc"][0])[:60], _explain(error)) from None
