"""Cells as ids, which only say which rows belong together. There may be as many as there are rows."""

import re
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...i18n import later
from ..cells import NUMBER, CellColumn, cell_text
from ..dataset import MISSING
from ..errors import TableError
from ..packed import held
from .number import is_missing

_WHOLE = re.compile(r"0*(\d+)(?:\.0)?", re.ASCII)
_LONGEST_MISSING = 16  # characters, enough for a spreadsheet's error
_EXACT = 2.0**53  # from here on, a float cannot tell neighbouring whole numbers apart
_EXACT_DIGITS = 15


def is_exact_as_number(text: str) -> bool:
    """Whether the id stays distinct if it is read as a float. Neither 1.10 nor one of 18 digits does."""
    return len(text) <= _EXACT_DIGITS and _WHOLE.fullmatch(text) is not None


def _key(text: str) -> str | None:
    """The same for 7, 007 and 7.0; None if the id is missing. Case is kept, since ids may differ only in it."""
    text = text.strip()
    if text[:1].isdigit():
        return whole[1] if (text[0] == "0" or "." in text) and (whole := _WHOLE.fullmatch(text)) else text
    could_be_missing = len(text) <= _LONGEST_MISSING and (not text[-1:].isdigit() or ":" in text)
    return None if could_be_missing and is_missing(text) else text


def _check_exact(cells: CellColumn, numbers: NDArray[Any]) -> None:
    if numbers.dtype.kind == "f" and (is_rounded := np.abs(numbers) >= _EXACT).any():
        row = int(is_rounded.argmax())
        message = later(
            "%(place)s: this id is too long to be kept exactly as a number. Give the ids as text, with a letter in "
            "front.",
            place=cells.place(row),
        )
        raise TableError("ambiguous_number", message, cells.field, int(cells.lines[row]))


def _first_alike(texts: Sequence[str]) -> NDArray[np.intp]:
    """For each text, the position of the first that is the same id, or MISSING."""
    # A dictionary of all the ids would take many times their size, so it gets only those whose hash comes again.
    hashes = np.fromiter(map(hash, map(_key, texts)), np.int64, len(texts))
    is_doubtful, order = hashes == hash(None), hashes.argsort()
    hashes.sort()
    repeats = hashes[1:] == hashes[:-1]
    is_doubtful[order[1:][repeats]] = is_doubtful[order[:-1][repeats]] = True
    del hashes, order
    found: dict[str | None, int] = {None: MISSING}
    firsts, keys = np.arange(len(texts)), map(_key, compress(texts, is_doubtful.data))
    firsts[is_doubtful] = np.fromiter(map(found.setdefault, keys, firsts[is_doubtful].data), np.intp)
    return firsts


def _codes(cells: CellColumn) -> tuple[NDArray[np.intp], int]:
    """A code for each row's id, or MISSING; and a number that is above every code."""
    distinct, number_codes = np.empty(0), np.empty(0, np.intp)
    if cells.numbers is not None:
        _check_exact(cells, cells.numbers)
        distinct, number_codes = np.unique(cells.numbers, return_inverse=True)
        if not cells.texts:
            return np.where(np.isnan(cells.numbers), MISSING, number_codes), len(distinct)
    recode = _first_alike(held(cells.texts, map(cell_text, distinct.tolist())) if len(distinct) else cells.texts)
    if cells.numbers is None:
        return recode[cells.codes], len(recode)
    return recode[np.where(cells.codes == NUMBER, number_codes + len(cells.texts), cells.codes)], len(recode)


def has_repeats(cells: CellColumn) -> bool:
    """Whether some id is known to come twice."""
    try:
        codes = _codes(cells)[0]
    except TableError:
        return False
    return bool(np.bincount(codes[codes != MISSING]).max(initial=0) > 1)


def number_ids(cells: CellColumn) -> NDArray[np.float64]:
    """Each row's id as 1, 2, 3… in the order of first appearance, which reveals nothing of it. NaN is missing."""
    codes, size = _codes(cells)
    rows = np.arange(len(codes))
    first_rows = np.full(size + 1, len(codes))  # the last place is that of MISSING
    np.minimum.at(first_rows, codes, rows)
    first_of_own = first_rows[codes]
    is_present = codes != MISSING
    del codes, first_rows
    return np.where(is_present, np.cumsum((first_of_own == rows) & is_present)[first_of_own], np.nan)


def distinct_ids(cells: CellColumn, numbered: NDArray[np.float64]) -> list[str]:
    """The id that each of the numbers from `number_ids` stands for."""
    first_rows = np.flatnonzero(np.diff(np.maximum.accumulate(np.nan_to_num(numbered)), prepend=0))
    return list(map(cells.text, first_rows.tolist()))
