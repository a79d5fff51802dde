"""Brings a page's choices up to date with what the user has changed, and reads the data under them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pydantic import BaseModel, Field, field_validator

from ..analysis import Analysis, MarkerView
from ..data import TableError
from ..i18n import language
from ..lifetimes import Choices, Recognised, changed, reread
from ..options import Options
from ..presentation.labels import DISPENSABLE
from ..presentation.rules import short_cutoffs
from ..problems import InputError
from . import likeness
from .engine import Engine
from .fields import DATA_FIELDS, Inputs, split
from .typed_thresholds import question, settled

# A change that has this key is an edit of the data.
DATA_EDITED = "data"
# With a field's name after it, this key says that the change to that field was typed.
TYPED = "typed:"
_MOST_LANGUAGE_CHANGES = 3


class Work(BaseModel):
    """What a page holds between requests: its choices, the data that they were made for, and the changes since."""

    choices: Choices = Choices()
    fingerprint: likeness.Fingerprint = Field(default_factory=dict)
    changes: list[dict[str, Any]] = Field(default_factory=list, max_length=200)

    @field_validator("changes")
    @classmethod
    def _check_languages(cls, changes: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """A page sends only a field's latest change. Each change of language rewrites every number, which is slow."""
        if sum("lang" in change for change in changes) > _MOST_LANGUAGE_CHANGES:
            raise ValueError("too many changes of language")
        return changes


@dataclass(frozen=True)
class Outcome:
    """How the data fared under some choices. There is an `analysis` if they were read, even where it then refused."""

    inputs: Inputs
    analysis: Analysis | None = None
    threshold: float | None = None
    refusal: InputError | None = None
    set_aside: tuple[tuple[InputError, Any], ...] = ()  # each wrong field that was left out, and its value

    @property
    def marker(self) -> MarkerView | None:
        """The marker in view, if it has a curve."""
        return self.analysis.marker if self.analysis and self.threshold is not None else None

    def accepted(self) -> Analysis:
        """The analysis. Raises the refusal, if there was one."""
        if self.refusal:
            raise self.refusal
        assert self.analysis
        return self.analysis


@dataclass(frozen=True)
class Revision:
    """`work` has no changes left. `is_replaced` says that the data are not those that it had before."""

    work: Work
    outcome: Outcome
    is_replaced: bool


def shown_threshold(analysis: Analysis) -> float:
    """The threshold as its field shows it: one that the user did not type has no needless digits."""
    is_default = analysis.options.threshold is None
    return short_cutoffs(analysis.marker, [analysis.threshold])[0] if is_default else analysis.threshold


def _usable(given: Mapping[str, Any]) -> tuple[Options, dict[str, InputError]]:
    """The options without those that are wrong and that a curve can do without, and the error of each of those."""
    errors: dict[str, InputError] = {}
    while True:
        try:
            return split({**given, **dict.fromkeys(errors)})[1], errors
        except InputError as error:
            if error.field is None or error.field not in (*DISPENSABLE, "threshold"):
                raise
            errors[error.field] = question(error.field, given.get(error.field)) or error


def _read(engine: Engine, inputs: Inputs, given: Mapping[str, Any]) -> Outcome:
    analysis = None
    try:
        options, errors = _usable(given)
        inputs = replace(inputs, options=options)
        analysis = engine.analysis(inputs)
        # No matrix may stand in for that of a threshold that cannot be read.
        refusal = errors.pop("threshold", None)
        set_aside = tuple((error, given.get(name)) for name, error in errors.items())
        return Outcome(inputs, analysis, shown_threshold(analysis), refusal, set_aside)
    except InputError as refusal:
        return Outcome(inputs, analysis, refusal=refusal)


def _recognised(outcome: Outcome, before: Recognised) -> Recognised:
    known: dict[str, Any] = {"lang": language()}
    if outcome.analysis:
        data = outcome.analysis.dataset
        known |= {name: getattr(data, name) for name in ("sheet", "encoding", "label_column", "multiclass")}
        known |= {
            "positive": data.labels.names[data.positive],
            "score_columns": tuple(marker.name for marker in data.markers),
            "grades": next((marker.grades for marker in data.markers if marker.grades), ()),
            "threshold": outcome.threshold,
        }
    elif isinstance(outcome.refusal, TableError):
        # The cause may be a slip in typing, so what was known before still counts.
        names = ("sheet", "encoding", "label_column", "score_columns")
        known |= {name: getattr(before, name) or getattr(outcome.refusal, name) for name in names}
    return before.model_copy(update=known)


def revise(engine: Engine, fields: Mapping[str, Any], work: Work) -> Revision:
    """Apply the work's changes in order. `fields` has the data or their token, and defaults for the options."""
    data = {name: value for name, value in fields.items() if name in (*DATA_FIELDS, "token")}
    defaults = {name: value for name, value in fields.items() if name not in data}
    inputs = engine.inputs(data | {"example": (defaults | work.choices.options).get("example")})

    def read(choices: Choices) -> Outcome:
        return _read(engine, inputs, defaults | choices.options)

    def read_again(choices: Choices) -> tuple[Choices, Outcome]:
        outcome = read(choices)
        return choices.model_copy(update={"recognised": _recognised(outcome, choices.recognised)}), outcome

    source = engine.source_of(inputs)
    is_binary, fingerprint = source is not None and likeness.is_binary(source), work.fingerprint
    if source and (inputs.source or not fingerprint):
        fingerprint = engine.remember(inputs, "fingerprint", partial(likeness.of_source, source))
    # A corrected workbook can still be read as the earlier one was.
    if is_binary and inputs.source and "cases" in work.fingerprint and (as_before := read(work.choices).analysis):
        fingerprint = likeness.of_cases(as_before.dataset)
    is_replaced = any(DATA_EDITED in each for each in work.changes) and likeness.replaces(work.fingerprint, fingerprint)

    choices = work.choices
    for change in work.changes:
        options = {name: value for name, value in change.items() if name != DATA_EDITED and TYPED not in name}
        choices = changed(choices, options, is_new_source=is_replaced and DATA_EDITED in change)
    outcome = read(choices)
    fresh = {name for change in work.changes for name in change}
    revised = reread(choices, _recognised(outcome, choices.recognised), fresh)
    if revised.options != choices.options:
        revised, outcome = read_again(revised)
    typed = {name for change in work.changes for name in change if TYPED + name in change}
    if outcome.marker and (rewritten := settled(revised.options, typed, outcome.marker)):
        revised, outcome = read_again(revised.model_copy(update={"options": revised.options | rewritten}))
    if is_binary and outcome.analysis:
        fingerprint = likeness.of_cases(outcome.analysis.dataset)
    return Revision(Work(choices=revised, fingerprint=fingerprint), outcome, is_replaced)
