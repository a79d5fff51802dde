"""Forgets a choice when what it was made for changes.

Each field of `Options` states its `Lifetime`. `changed` applies them, and every change on a page goes through it,
with or without JavaScript.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from .analysis.markers import COMBINED
from .data import Reading
from .formats import exact
from .i18n import language, speaking
from .options import Language, Lifetime, NamesMarkers, OnePerColumn, Options, is_blank, validated
from .problems import InputError

Mark = TypeVar("Mark")


def _marked(kind: type[Mark]) -> dict[str, Mark]:
    fields = Options.model_fields.items()
    return {name: mark for name, field in fields for mark in field.metadata if isinstance(mark, kind)}


LIFETIMES = {**dict.fromkeys(Reading.model_fields, Lifetime.DATA), **Options.READING_LIFETIMES, **_marked(Lifetime)}
_FORGETTABLE = {name for name, lifetime in LIFETIMES.items() if lifetime is not Lifetime.USER}
_PER_COLUMN, _NAMING_MARKERS = _marked(OnePerColumn), _marked(NamesMarkers)
_DEFAULTS = Options()


class Recognised(BaseModel):
    """The values that were in force when the data were last read, whether or not the user had chosen them."""

    model_config = ConfigDict(frozen=True)

    sheet: str | None = None
    encoding: str | None = None
    label_column: str | None = None
    positive: str | None = None
    score_columns: tuple[str, ...] = ()
    grades: tuple[str, ...] = ()
    threshold: float | None = None
    multiclass: bool = False
    lang: Language | None = None


_NOTHING_RECOGNISED = dict(Recognised())


class Choices(BaseModel):
    """A page's options as the user gave them, which may be invalid, and what was recognised beside them."""

    model_config = ConfigDict(frozen=True)

    options: dict[str, Any] = Field(default_factory=dict, max_length=200)
    recognised: Recognised = Recognised()

    @property
    def language(self) -> str:
        return self.recognised.lang or _parsed("lang", self.options.get("lang"), "en", invalid=None) or language()

    @cached_property
    def _parsed_before(self) -> dict[tuple[str, str], tuple[Any, Any]]:
        """By field and language, what was given and its value. Copies share it, so a long list is parsed once."""
        return {}

    def in_force(self, name: str) -> Any:
        """The value that a field has now: as recognised, else as given if that is valid, else its default."""
        if (known := vars(self.recognised).get(name)) not in (None, ()):
            return known
        default = getattr(_DEFAULTS, name)
        if name not in self.options:
            return default
        given, key = self.options[name], (name, self.language)
        if key not in self._parsed_before or self._parsed_before[key][0] is not given:
            self._parsed_before[key] = given, _parsed(name, given, self.language, invalid=default)
        return self._parsed_before[key][1]

    def is_in_force(self, name: str, given: Any) -> bool:
        """Whether `given` means what the field already has. An invalid value is like no other."""
        value, own = (_parsed(name, each, self.language, invalid=object()) for each in (given, self.options.get(name)))
        return bool(value == (getattr(self.recognised, name, None) if own is None else own))

    @property
    def marker_names(self) -> tuple[str, ...]:
        return (*self.in_force("score_columns"), *([COMBINED] if self.in_force("combine") else []))


def _parsed(name: str, given: Any, code: str, invalid: Any) -> Any:
    if is_blank(given):
        return getattr(_DEFAULTS, name)
    try:
        with speaking(code):
            return getattr(validated(Options, {name: given}), name)
    except InputError:
        return invalid


def _per_column(values: Sequence[Any], columns: Sequence[str]) -> dict[str, Any]:
    return dict(zip(columns, values, strict=False))


def _directions(choices: Choices) -> dict[str, str]:
    directions, columns = choices.in_force("direction"), choices.in_force("score_columns")
    return _per_column(directions * len(columns) if len(directions) == 1 else directions, columns)


def _subjects(choices: Choices) -> dict[Lifetime, dict[str, Any]]:
    """For each lifetime, the values that say what its choices are about. None stands for one that is not known."""
    value = choices.in_force
    columns, percent = value("score_columns"), value("percent")
    in_view = value("marker") or next(iter(columns), None)

    data = {name: value(name) for name in ("sheet", "layout", "encoding")}
    labels = data | {"labels": value("label_column")}
    positive_class = labels | {
        "positive": in_view if choices.recognised.multiclass else value("positive"),
        "totals": value("layout") == "counts" and value("count_column"),
    }
    # With no column chosen there may still be groups, those of two files, so a blank counts as a known value.
    groups = data | {"groups": value("group_column") or ""}
    model = (columns, percent, value("count_column")) if in_view == COMBINED else ()
    marker = positive_class | {
        "name": in_view,
        "model": model,
        "direction": _directions(choices).get(in_view or ""),
        "is_percent": in_view and in_view in percent,
        "is_complement": in_view and in_view in value("complement"),
        "shift": value("logit_shift"),
        "grades": value("grades") or None,
        "decimal": value("decimal"),
        "training": (value("train_group"), value("group_column")) if value("train_group") else (),
    }
    return {
        Lifetime.DATA: data,
        Lifetime.LABELS: labels,
        Lifetime.PAIRING: labels | {"columns": columns or None},
        Lifetime.POSITIVE_CLASS: positive_class,
        Lifetime.COLUMNS: data,
        Lifetime.GROUPS: groups,
        Lifetime.TIMES: data | {"times": value("time_column") or ""},
        Lifetime.MARKER: marker,
        Lifetime.THRESHOLD: marker | {"threshold": value("threshold")},
    }


def _ended(before: Choices, after: Choices) -> Iterator[Lifetime]:
    """A value that was not known cannot have changed, so answering a question forgets nothing."""
    now = _subjects(after)
    for lifetime, subject in _subjects(before).items():
        if any(was is not None and was != now[lifetime][name] for name, was in subject.items()):
            yield lifetime
    if (columns := before.in_force("score_columns")) and set(columns).isdisjoint(after.in_force("score_columns")):
        yield Lifetime.COLUMNS


def _following_markers(before: Choices, after: Choices) -> dict[str, Any]:
    """The changes that keep each marker's own choices with it, when markers are added or taken away."""
    if not before.marker_names or before.marker_names == after.marker_names:
        return {}
    old_columns, gone = before.in_force("score_columns"), set(before.marker_names) - set(after.marker_names)
    changes: dict[str, Any] = {}
    for name in _PER_COLUMN.keys() & after.options.keys():
        own = _directions(before) if name == "direction" else _per_column(before.in_force(name), old_columns)
        changes[name] = [own.get(column, _PER_COLUMN[name].default) for column in after.in_force("score_columns")]
    for name in _NAMING_MARKERS.keys() & after.options.keys():
        if isinstance(names := before.in_force(name), tuple):
            changes[name] = [each for each in names if each not in gone]
        elif names in gone:
            changes[name] = None
    return changes


def _numbers_rewritten(choices: Choices, old_language: str) -> dict[str, Any]:
    """The changes that keep each typed number's value in another language, where `1,125` would mean something else."""
    changes = {}
    for name in choices.options.keys() & LIFETIMES.keys():
        value = _parsed(name, choices.options[name], old_language, invalid=None)
        numbers = value if isinstance(value, tuple) else (value,)
        if numbers and all(isinstance(number, float) for number in numbers):
            with speaking(choices.language):
                changes[name] = " ".join(map(exact, numbers))
    return changes


def _code_page_kept(choices: Choices) -> dict[str, Any]:
    """The language helps to recognise a file's code page, but a change of language must not reread the file."""
    encoding = choices.recognised.encoding
    return {"encoding": encoding} if encoding and not encoding.startswith("utf") else {}


def _with(choices: Choices, changes: Mapping[str, Any]) -> Choices:
    """Set these options, and nothing else. What was recognised for them no longer counts."""
    options = {name: value for name, value in {**choices.options, **changes}.items() if not is_blank(value)}
    unknown = {name: default for name, default in _NOTHING_RECOGNISED.items() if name in changes}
    return choices.model_copy(update={"options": options, "recognised": choices.recognised.model_copy(update=unknown)})


def _without_outlived(before: Choices, after: Choices, fresh: Collection[str], is_new_source: bool = False) -> Choices:
    def older(changes: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in changes.items() if name not in fresh}

    if is_new_source:
        after, ended = Choices.model_construct(options=after.options), set(Lifetime) - {Lifetime.USER}
    else:
        if following := older(_following_markers(before, after)):
            after = _with(after, following)
        at_stake = older(after.options).keys() & _FORGETTABLE
        ended = set(_ended(before, after) if at_stake else ())
    outlived = older({name: None for name in after.options if LIFETIMES.get(name) in ended})
    return _with(after, outlived) if outlived else after


def changed(before: Choices, changes: Mapping[str, Any], *, is_new_source: bool = False) -> Choices:
    """Make one change, and forget the choices that it outdates. A blank value clears its option.

    The fields that the change itself sets are kept. Setting a field to the value in force forgets nothing.
    """
    # Clearing an option that was never set leaves what was recognised in force.
    changes = {name: value for name, value in changes.items() if name in before.options or not is_blank(value)}
    after = _with(before, changes)
    if after.language != before.language:
        after = _with(
            after, _numbers_rewritten(after, before.language) | ({} if is_new_source else _code_page_kept(after))
        )
    return _without_outlived(before, after, changes, is_new_source)


def reread(choices: Choices, recognised: Recognised, fresh: Collection[str]) -> Choices:
    """Take in what the reader recognised, and forget what was chosen for a column or class that it took before.

    The fields in `fresh` have just been set, and are kept.
    """
    after, now = choices.model_copy(update={"recognised": recognised}), vars(recognised)
    earlier = vars(choices.recognised).items()
    assumed = {name: was for name, was in earlier if was and was != now[name] and name not in choices.options}
    if not assumed:
        return after
    return _without_outlived(
        after.model_copy(update={"recognised": recognised.model_copy(update=assumed)}), after, fresh
    )
