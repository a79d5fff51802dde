"""A list of the scores of one class. No other list stands beside it to show how many values it has."""

import re
from dataclasses import replace
from typing import NamedTuple

from ...i18n import later
from ...problems import InputError, Remedy
from ..cells import CellColumn
from ..errors import no_data, shorten
from ..formats.pasted import PastedList
from ..formats.typed import TypedList, not_a_list, typed_cells
from ..lines import FromOne
from ..values.number import is_number, is_word, unquoted
from ..values.scores import NumberStyle
from .lists import GivenList, several_columns

_NAME_AND_COLON = re.compile(r"\s*([^\W\d][^\n:：]{0,60})[:：] *")
_HEADING = re.compile(r"[^\W\d]\D*(?: \d{1,2})?|[^\W\d]{2}\S*")
_ONE_COMMA = re.compile(r"\s*[-−]?\d+,\d+\s*")
_MOST_CHECKED = 100_000


class ClassList(NamedTuple):
    heading: str  # empty if it has none
    cells: CellColumn


def class_list(given: GivenList, other: GivenList, field: str, style: NumberStyle) -> ClassList:
    if isinstance(given, TypedList):
        if len(given.columns) > 1:
            raise not_a_list(field)
        return ClassList(given.names[0], typed_cells(given.columns[0], FromOne(given.rows), field))
    heading = ""
    if named := _NAME_AND_COLON.match(given.text):
        heading, given = named[1], replace(given, text="\n" * named[0].count("\n") + given.text[named.end() :])
    if given.is_empty:
        raise no_data(field)
    if given.is_block:
        raise several_columns(field)
    _check_spaces(given)
    cells = given.cells(style, by_line=_is_one_number(given, other, style))
    cells = cells.take(~cells.blank)
    if not heading and len(cells) > 1 and _HEADING.fullmatch(first := unquoted(cells.text(0))):
        words = sum(count for code, count in cells.tally.items() if is_word(cells.texts[code]))
        if is_word(first) and words == 1:  # among other words, it is a grade
            heading, cells = first, cells.take(slice(1, None))
    return ClassList(shorten(heading, 200), cells)


def _is_one_number(given: PastedList, other: GivenList, style: NumberStyle) -> bool:
    """Whether the list is one number with a decimal comma, as 0,9 may be. The other list may show it, or the user."""
    if not _ONE_COMMA.fullmatch(given.text):
        return False
    if style.chosen:
        return style.chosen == "comma"
    if isinstance(other, PastedList) and not _ONE_COMMA.fullmatch(other.text) and re.search("[.,]", other.text):
        return b"," in other.separated
    message = later("“%(value)s” could be one number or two. Which is the decimal mark?", value=shorten(given.text))
    remedies = [
        Remedy(later("Decimal point: 1,234.5"), {"decimal": "point"}),
        Remedy(later("Decimal comma: 1.234,5"), {"decimal": "comma"}),
    ]
    raise InputError("ambiguous_number", message, given.field, remedies=remedies)


def _check_spaces(given: PastedList) -> None:
    """Refuse a column such as 12 500 over 8 300, whose spaces may separate either values or thousands."""
    lines = given.filled[:_MOST_CHECKED].decode(errors="ignore").splitlines()[:200]
    spaced = [line for line in map(str.strip, lines[is_word(lines[0]) and lines[0][:1].isalpha() :]) if " " in line]
    if len(lines) > 1 and spaced and all(map(is_number, spaced)) and any(re.search(r"\d \d", line) for line in spaced):
        message = later(
            "“%(value)s” could be one number or several. Remove the spaces from numbers, or put semicolons between "
            "the values.",
            value=shorten(spaced[0]),
        )
        raise InputError("ambiguous_number", message, given.field)
