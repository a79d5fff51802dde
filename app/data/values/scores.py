"""Cells as scores, ordered grades and counts."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...i18n import Message, later, later_plural
from ...problems import Notice, Remedy
from ..cells import NUMBER, CellColumn
from ..dataset import Marker
from ..errors import TableError, shorten
from ..packed import held
from ..request import DecimalMark, Reading
from .labels import class_key, class_name
from .missing import without_missing_scores, without_missing_words
from .number import (
    first_shown_mark,
    is_missing,
    is_missing_score,
    is_number,
    is_word,
    plain,
    read_number,
    reads_two_ways,
    shown_mark,
)
from .scales import in_likely_order

MOST_GRADES = 30
_BOOLEANS = ("false", "true")
_ENOUGH_FAULTS = 1000
_PAST_ANY_TOTAL = 10**11  # and small enough that no sum overflows


@dataclass(frozen=True)
class NumberStyle:
    """What is known about the decimal mark from outside a column."""

    chosen: DecimalMark | None = None
    semicolons: bool = False
    nearby: DecimalMark | None = None  # shown by the table's other columns

    def mark(self, texts: Sequence[str]) -> DecimalMark | None:
        """The decimal mark of these texts; None where they could be read in two ways."""
        if mark := self.chosen or first_shown_mark(texts):
            return mark
        doubtful = {"," if "," in plain(text) else "." for text in texts if reads_two_ways(text)}
        if "," in doubtful:
            return "comma" if self.semicolons else self.nearby
        return None if doubtful and self.nearby == "comma" else "point"

    def bulk_mark(self, sample: list[str]) -> DecimalMark:
        """The mark to try first on a long column. A cell with the other one has the column judged in full."""
        if self.nearby == "comma":
            return self.chosen or first_shown_mark(sample) or "comma"
        return self.mark(sample) or "point"


def _refusal(code: str, cells: CellColumn, row: int, message: Message) -> TableError:
    """An error about one row, with the place and the value filled into `message`."""
    values = {**message.values, "place": cells.place(row), "value": shorten(cells.text(row))}
    return TableError(code, Message(message.text, values), cells.field, int(cells.lines[row]))


def _ambiguous(cells: CellColumn) -> TableError:
    row = cells.first(array("i", (code for code in cells.tally if reads_two_ways(cells.texts[code]))))
    message = later("%(place)s: “%(value)s” could have decimals or thousands. Which is the decimal mark?")
    error = _refusal("ambiguous_number", cells, row, message)
    error.remedies = (
        Remedy(later("Decimal point: 1,234.5"), {"decimal": "point"}),
        Remedy(later("Decimal comma: 1.234,5"), {"decimal": "comma"}),
    )
    return error


def _unreadable(cells: CellColumn, codes: list[int], style: NumberStyle) -> TableError:
    if words := [code for code in codes if not is_number(cells.texts[code])]:
        return _refusal("not_a_number", cells, cells.first(words), later("%(place)s: “%(value)s” is not a number."))
    if style.chosen:
        message = later("%(place)s: “%(value)s” is not a number with the chosen decimal mark.")
        error = _refusal("not_a_number", cells, cells.first(codes), message)
        error.remedies = (Remedy(later("Recognise the decimal mark"), {"decimal": ""}),)
        return error
    if 2 * len(codes) > min(len(cells.tally), _ENOUGH_FAULTS):  # the first value was the odd one
        codes = [next(code for code in cells.tally if shown_mark(cells.texts[code]))]
    message = later("%(place)s: “%(value)s” has another decimal mark than other values. Use one mark throughout.")
    return _refusal("ambiguous_number", cells, cells.first(codes), message)


def _check_units(cells: CellColumn, by_unit: Mapping[str, Sequence[int]], values: NDArray[np.float64]) -> None:
    """`by_unit` has the codes of the texts that are written with each sign."""
    if not by_unit:
        return
    unit = max(by_unit, key=lambda unit: len(by_unit[unit]))
    odd = np.zeros(len(cells), bool)
    for other in by_unit.keys() - {unit}:
        odd |= cells.has_text(by_unit[other])
    if unit == "%" and cells.unit != "%":  # 0.35 beside 91% is 35%, but 35 may have lost its sign
        odd |= ~cells.has_text(by_unit[unit]) & ((values > 1) | (values < -1))
    if odd.any():
        message = later("%(place)s: “%(value)s” lacks the %(unit)s sign that other values have.", unit=unit.upper())
        raise _refusal("ambiguous_number", cells, int(odd.argmax()), message)


def read_numbers(cells: CellColumn, style: NumberStyle) -> tuple[NDArray[np.float64], list[Notice]]:
    """The cells as numbers, with NaN where one is missing, and a notice if any is a detection limit."""
    texts, tally = cells.texts, cells.tally
    mark = cells.mark or style.mark(texts if len(tally) == len(texts) else held(texts[code] for code in tally))
    if mark is None:
        raise _ambiguous(cells)
    # Arrays, since there may be as many texts as rows.
    by_code, limits, has_numbers = array("d", [np.nan]) * len(texts), array("i"), False
    by_unit: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
    unreadable = []
    for code in tally:
        if number := read_number(texts[code], mark):
            by_code[code], has_numbers = number.value, True
            if number.unit:
                by_unit[number.unit].append(code)
            if number.is_limit:
                limits.append(code)
        elif not is_missing_score(texts[code]):
            unreadable.append(code)
            if len(unreadable) > _ENOUGH_FAULTS:
                break
    if unreadable:
        raise _unreadable(cells, unreadable, style)

    if cells.numbers is not None and not has_numbers:
        return cells.numbers.astype(np.float64, copy=False), []
    values = np.asarray(by_code)[cells.codes]
    if cells.numbers is not None:
        np.copyto(values, cells.numbers, where=cells.codes == NUMBER)
    _check_units(cells, by_unit, values)

    if not limits:
        return values, []
    is_limit = cells.has_text(limits)
    row = int(is_limit.argmax())
    message = later_plural(
        "%(place)s: “%(value)s” was read as the limit itself (%(num)s such value in all).",
        "%(place)s: “%(value)s” was read as the limit itself (%(num)s such values in all).",
        int(np.count_nonzero(is_limit)),
        place=cells.place(row),
        value=shorten(cells.text(row)),
    )
    return values, [Notice("detection_limit", message)]


def sum_to(wholes: Iterable[float], sums: Sequence[float]) -> bool:
    """Whether the rows' sums are all the same one of these wholes, as nearly as rounded probabilities can be."""
    return any(all(abs(total - whole) <= whole * 0.03 for total in sums) for whole in wholes)


def grade_words(cells: CellColumn) -> list[str]:
    """The distinct values in a likely order, if the column is mostly words; otherwise an empty list."""
    column = cells.as_texts(MOST_GRADES) if len(cells.tally) <= 4 * MOST_GRADES else None
    if column is None:
        return []
    texts = {class_key(text): text for text in (column.texts[code] for code in reversed(list(column.tally)))}
    words = [class_name(text) for key, text in texts.items() if not is_missing(key) or (key == "-" and "+" in texts)]
    wordy = sum(map(is_word, words))
    return in_likely_order(words) if 1 < len(words) <= MOST_GRADES and 2 * wordy > len(words) else []


def read_grades(name: str, cells: CellColumn, grades: list[str]) -> Marker:
    ranks = {class_key(grade): rank for rank, grade in enumerate(grades, 1)}
    if len(ranks) < len(grades):
        raise TableError("invalid_option", later("A grade is listed twice."), "grades")
    cells = cells.as_texts(len(cells)) or cells
    by_code = np.fromiter((ranks.get(class_key(text), np.nan) for text in cells.texts), np.float64)
    unranked = (code for code in cells.tally if np.isnan(by_code[code]))
    if strays := array("i", (code for code in unranked if not is_missing_score(cells.texts[code]))):
        message = later("%(place)s: “%(value)s” is not one of the grades that were put in order.")
        raise _offering_order(_refusal("not_a_number", cells, cells.first(strays), message), grade_words(cells))
    return Marker(name, by_code[cells.codes], tuple(grades))


def _offering_order(error: TableError, words: list[str]) -> TableError:
    orders = (words, words[::-1]) if words else ()
    error.words = tuple(words)
    error.remedies = tuple(Remedy(shorten(" < ".join(order), 80), {"grades": order}) for order in orders)
    return error


def read_marker(name: str, cells: CellColumn, style: NumberStyle, reading: Reading) -> tuple[Marker, list[Notice]]:
    """The cells as scores, with NaN for those that the user names as missing."""
    marker, notices = _read_scores(name, without_missing_words(cells, reading), style, reading.grades)
    return without_missing_scores(marker, reading), notices


def reorders_numbers(grades: Sequence[str]) -> bool:
    """Whether the grades could all be read as numbers, which would lose their order: 3, 2, 1, or <1, 1, 2."""
    numbers = [number.value for grade in grades if (number := read_number(grade, shown_mark(grade) or "point"))]
    return len(numbers) == len(grades) and any(low >= high for low, high in pairwise(numbers))


def _holds_only(cells: CellColumn, grades: Sequence[str]) -> bool:
    if (column := cells.as_texts(len(grades))) is None:
        return False
    keys, texts = set(map(class_key, grades)), (column.texts[code] for code in column.tally)
    return all(class_key(text) in keys or is_missing_score(text) for text in texts)


def _read_scores(
    name: str, cells: CellColumn, style: NumberStyle, grades: tuple[str, ...]
) -> tuple[Marker, list[Notice]]:
    """The cells as scores: numbers if they are, and otherwise ranks in the order of `grades`."""
    if cells.grades or (reorders_numbers(grades) and _holds_only(cells, grades)):
        return read_grades(name, cells, list(grades or cells.grades)), []
    try:
        scores, notices = read_numbers(cells, style)
    except TableError as error:
        words = grade_words(cells)
        if grades and (words or {class_key(text) for text in cells.texts[:1000]} & set(map(class_key, grades))):
            return read_grades(name, cells, list(grades)), []
        if _holds_only(cells, _BOOLEANS):
            return Marker(name, read_grades(name, cells, list(_BOOLEANS)).scores - 1), []
        if not words or error.code != "not_a_number":
            raise
        message = later("%(place)s: “%(value)s” is not a number. If the scores are grades, put them in rising order.")
        row = cells.first([code for code in cells.tally if is_word(cells.texts[code])])
        raise _offering_order(_refusal("not_a_number", cells, row, message), words) from None
    given = scores if cells.numbers is None or cells.numbers.dtype.kind != "f" else cells.numbers
    return Marker(name, scores, bits=8 * given.itemsize), notices


def read_counts(cells: CellColumn, style: NumberStyle, *, blank_is_zero: bool = False) -> NDArray[np.int64]:
    counts, limits = read_numbers(cells, style)
    if blank_is_zero:
        # Tables print a dash for no cases. NA is a count that nobody knows.
        unknown = array("i", (code for code in cells.tally if plain(cells.texts[code]) not in ("", "-")))
        counts = np.where(np.isnan(counts) & ~cells.has_text(unknown), 0, counts)
    wrong = ~(counts >= 0) | (counts != np.floor(counts))
    if limits:
        wrong |= cells.has_text([code for code in cells.tally if plain(cells.texts[code])[:1] in ("<", ">")])
    if wrong.any():
        message = later("%(place)s: a count must be a whole number, 0 or more, and “%(value)s” is not.")
        raise _refusal("not_a_number", cells, int(wrong.argmax()), message)
    return np.minimum(counts, _PAST_ANY_TOTAL).astype(np.int64)


def check_total(counts: NDArray[np.int64], most: int, field: str) -> None:
    if counts.sum() > most:
        message = later("The counts add up to more than the limit of %(limit)s cases.", limit=most)
        raise TableError("too_large", message, field)
