"""Finds the distinct texts of a long column, with no Python object for each cell."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cells import code_type
from ..packed import MANY_TEXTS, PackedTexts

_BYTES_A_KNOWN_TEXT = 100


def _factorize(values: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """Each value's index among the distinct values, and those values in the order of their first rows."""
    import pandas as pd

    return pd.factorize(values, size_hint=1000)


def letters_of(cells: NDArray[np.bytes_]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(cells).view(np.uint8).reshape(len(cells), cells.itemsize)


def first_rows(codes: NDArray[np.integer], count: int) -> NDArray[np.intp]:
    """The first row that has each code, where codes were given out in the order of the rows."""
    early = codes[:1000]  # a column of classes shows all of them early
    highest = np.maximum.accumulate(early if count - 1 in early else codes)
    return np.searchsorted(highest, np.arange(count, dtype=codes.dtype))


def shapes_of(cells: NDArray[np.bytes_]) -> NDArray[np.bytes_]:
    """Each cell with 9 for every digit but a leading 0. The number grammar treats all cells of one shape alike."""
    letters = letters_of(cells).reshape(-1)
    is_digit = letters - np.uint8(ord("0")) < 10
    is_digit[1:] &= is_digit[:-1] | (letters[1:] != ord("0"))
    is_digit[0] &= letters[0] != ord("0")
    shapes: NDArray[np.bytes_] = np.maximum(letters, is_digit.view(np.uint8) * np.uint8(ord("9"))).view(cells.dtype)
    return shapes


class Coder:
    """Codes a column's cells in the order of their first rows, as its parts arrive.

    Texts are looked up in about `room` bytes. Once those are full, a text that comes again in a later part may get
    another code.
    """

    def __init__(self, room: int) -> None:
        self._most_known = MANY_TEXTS + room // _BYTES_A_KNOWN_TEXT
        self._known: dict[str, int] = {}
        self._texts = PackedTexts()
        self._parts: list[NDArray[np.signedinteger[Any]]] = []

    def __len__(self) -> int:
        return len(self._texts)

    def _code(self, text: str) -> int:
        if (code := self._known.get(text)) is None:
            code = len(self._texts)
            self._texts.append(text)
            if code < self._most_known:
                self._known[text] = code
        return code

    def _add(self, distinct: Iterable[str], codes: NDArray[np.signedinteger[Any]]) -> None:
        recode = np.fromiter(map(self._code, distinct), np.int32)
        self._parts.append(recode.astype(code_type(len(self)))[codes])

    def add_texts(self, cells: NDArray[np.object_]) -> None:
        codes, distinct = _factorize(cells)
        self._add(distinct, codes)

    def add_bytes(self, cells: NDArray[np.bytes_]) -> None:
        """The cells' size must be a multiple of eight, since so many bytes are hashed at a time."""
        first, *others = letters_of(cells).view(np.uint64).T
        codes, found = _factorize(first)
        for lane in others:
            if lane.any():
                codes, found = _factorize(_factorize(lane)[0] * len(found) + codes)
        self._add(map(bytes.decode, cells[first_rows(codes, len(found))].tolist()), codes)

    def add_coded(self, later: "Coder") -> None:
        """Take on the cells of the rows that follow."""
        self._add(later._texts, later.codes())

    def texts(self) -> Sequence[str]:
        return list(self._known) if len(self._known) == len(self) else self._texts

    def codes(self) -> NDArray[np.signedinteger[Any]]:
        return np.concatenate(self._parts)
