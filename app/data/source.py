"""The user's data, in each of the forms that they can arrive in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from numpy.typing import ArrayLike

from ..i18n import later
from ..problems import InputError
from .request import Cell

if TYPE_CHECKING:
    from pandas import DataFrame

Values = str | Sequence[Cell] | ArrayLike


Form = Literal["file", "table", "lists", "classes", "cells"]
FORMS: dict[Form, tuple[str, ...]] = {
    "file": ("file",),
    "table": ("table",),
    "lists": ("labels", "scores"),
    "classes": ("positives", "negatives"),
    "cells": ("tp", "fp", "fn", "tn"),
}


def _is_given(value: object) -> bool:
    if isinstance(value, str):
        return bool(value) and not value.isspace()
    return bool(value) if isinstance(value, list | bytes) else value is not None


def given_forms(fields: Mapping[str, object]) -> dict[Form, str]:
    """Each form in which these request fields hold data, with the first of its fields that does."""
    return {form: name for form, names in FORMS.items() for name in names[::-1] if _is_given(fields.get(name))}


def _two_ways(first: str, second: str) -> InputError:
    if second in FORMS["lists"]:
        message = later(
            "“%(first)s” and “%(second)s” are two ways to give the data. Use one. To choose a table’s columns, use "
            "“label_column” and “score_columns”.",
            first=first,
            second=second,
        )
    else:
        message = later(
            "“%(first)s” and “%(second)s” are two ways to give the data. Use one.", first=first, second=second
        )
    return InputError("invalid_option", message, second)


@dataclass(frozen=True)
class Source:
    """The data as they arrived. A string is pasted text, whose shape is recognised."""

    labels: Values | None = None
    scores: Values | None = None
    table: "str | DataFrame | None" = None
    file: bytes | None = None
    cohort_file: "bytes | DataFrame | None" = None  # more rows for the table or file
    positives: Values | None = None
    negatives: Values | None = None
    tp: Cell = None
    fp: Cell = None
    fn: Cell = None
    tn: Cell = None
    sample_weight: Values | None = None  # these three go beside the labels and the scores
    clusters: Values | None = None
    times: Values | None = None

    @property
    def cells(self) -> dict[str, Cell]:
        """The counts of the 2×2 table by name, with None for an empty one."""
        return {name: cell if _is_given(cell := getattr(self, name)) else None for name in FORMS["cells"]}

    def form(self) -> Form:
        """Which form the data have. Refuses two at once, since one would be ignored."""
        given = given_forms(vars(self))
        if len(given) > 1:
            raise _two_ways(*list(given.values())[:2])
        # With nothing filled in, the refusal should point to the fields that were sent.
        sent = (form for form, names in FORMS.items() if names[1:] and getattr(self, names[0]) is not None)
        return next(iter(given or sent), "lists")
