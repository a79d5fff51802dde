"""Cells as classes, and which class is positive."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...i18n import Message, later
from ...problems import Remedy
from ..cells import CellColumn, code_type
from ..dataset import MISSING, Categories
from ..errors import MOST_OFFERS, TableError, listing, shorten
from .number import is_missing, unquoted, untypeset
from .vocabulary import is_positive_beside, natural_order

_WHOLE = re.compile(r"([-+]?\d{1,15})(?:[.,](?:0{0,2}|0{4,})|(?<=\b[01])[.,]000)?(?:e\+?0+)?", re.ASCII)
_OWN_KEY = re.compile(r"-?\d+\.\d*[1-9]|[1-9]\d{0,14}|0|[a-z]+", re.ASCII)  # most cells, which need no more work
_NUMBERED = re.compile(r"([1-9]\d?):(.+)")
_LONGEST_NAME = 200
# Normalising takes time by the square of the length, so longer texts are one class only if they are written alike.
_LONGEST_NORMALISED = 400


def class_key(text: str) -> str:
    """A key that is the same for all spellings of one class: Yes, "yes" and YES; 1, 1.0 and +1."""
    if len(text) > _LONGEST_NORMALISED and len(text := unquoted(text)) > _LONGEST_NORMALISED:
        digest = hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
        return f"{class_key(text[:_LONGEST_NAME])}…{digest}"
    if _OWN_KEY.fullmatch(text):
        return text
    key = " ".join(unicodedata.normalize("NFC", unquoted(untypeset(text)).lower()).split())
    whole = _WHOLE.fullmatch(key)
    return str(int(whole[1])) if whole else key


def class_name(text: str) -> str:
    key = class_key(text)
    return key if _WHOLE.fullmatch(key) else shorten(unquoted(text), _LONGEST_NAME)


def categories(cells: CellColumn, most: int) -> Categories | None:
    """The cells as classes, each named by its commonest spelling; None if there are more than `most`."""
    column = cells.as_texts(10 * most)
    if column is None or len(column.tally) > 20 * most:
        return None
    keys = {code: class_key(column.texts[code]) for code in sorted(column.tally, key=lambda code: -column.tally[code])}
    signs = "+" in keys.values()  # beside a plus, a minus is a result and not a gap
    names: dict[str, str] = {}
    for code, key in keys.items():
        if not is_missing(key) or (signs and key == "-"):
            names.setdefault(key, class_name(column.texts[code]))
    if len(names) > most:
        return None
    order = {key: index for index, key in enumerate(sorted(names, key=natural_order))}
    recode = np.full(len(column.texts), MISSING, code_type(len(names)))
    recode[list(keys)] = [order.get(key, MISSING) for key in keys.values()]
    is_in_order = column.codes.itemsize >= recode.itemsize and all(recode[code] == code for code in keys)
    return Categories(tuple(names[key] for key in order), column.codes if is_in_order else recode[column.codes])


def in_column(problem: Message, name: str) -> Message:
    return later("%(problem)s (Column: “%(name)s”.)", problem=problem, name=shorten(name))


def too_many_classes(limit: int, field: str, column: str | None = None) -> TableError:
    message = later("There are more than %(limit)s different values here, too many to be classes.", limit=limit)
    return TableError("too_many_classes", in_column(message, column) if column else message, field)


def read_classes(cells: CellColumn, most: int) -> Categories:
    found = categories(cells, most)
    if found is None:
        raise too_many_classes(most, cells.field)
    return found


def class_numbers(names: Sequence[str]) -> list[int]:
    """Each class's number, where all are written as WEKA writes them: 1:no and 2:yes. Otherwise none."""
    numbers = [int(match[1]) for name in names if (match := _NUMBERED.fullmatch(name))]
    return numbers if len(set(numbers)) == len(names) else []


def without_class_numbers(names: Sequence[str]) -> Sequence[str]:
    return [name.partition(":")[2] for name in names] if class_numbers(names) else names


def recognised_positive(names: Sequence[str]) -> int | None:
    """The index of the positive class, if the names are a known pair such as yes and no."""
    if len(names) != 2:
        return None
    first, second = map(class_key, without_class_numbers(names))
    return 0 if is_positive_beside(first, second) else 1 if is_positive_beside(second, first) else None


def find_class(names: Sequence[str], name: str) -> int | None:
    key = class_key(name)
    spellings = (*enumerate(names), *enumerate(without_class_numbers(names)))
    return next((index for index, other in spellings if class_key(other) == key), None)


def choose_positive(labels: Categories, asked: str | None, field: str, counts: NDArray[np.int64] | None = None) -> int:
    """The class that was `asked` for, or else the positive one of a known pair. Otherwise the user is asked."""
    names = labels.names
    if not names:
        raise TableError("no_data", later("Every label is missing."), field)
    if len(names) == 1:
        message = later("Every label is “%(name)s”. A ROC curve needs cases of two classes.", name=shorten(names[0]))
        raise TableError("one_class", message, field)
    positive = find_class(names, asked) if asked else recognised_positive(names)
    if positive is not None:
        return positive

    commonest = sorted(zip(names, labels.sizes(counts), strict=True), key=lambda pair: -pair[1])
    values = listing(f"{shorten(name)} ({size})" for name, size in commonest)
    remedies = [
        Remedy(later("%(name)s (%(count)s)", name=shorten(name), count=size), {"positive": name})
        for name, size in commonest[:MOST_OFFERS]
    ]
    if asked:
        message = later("No label is “%(name)s”. The labels are: %(values)s.", name=shorten(asked), values=values)
        raise TableError("invalid_option", message, "positive", remedies=remedies)
    if len(names) == 2:
        first, second = map(shorten, names)
        message = later("Which class is positive: “%(first)s” or “%(second)s”?", first=first, second=second)
        remedies = [Remedy(shorten(name), {"positive": name}) for name in names]
        raise TableError("positive_needed", message, "positive", remedies=remedies)
    message = later(
        "The labels have more than two values: %(values)s. Choose the positive class to set against the rest, leave a "
        "value out, or correct a typo.",
        values=values,
    )
    raise TableError("too_many_classes", message, field, remedies=remedies)
