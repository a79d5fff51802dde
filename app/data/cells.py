"""A column of cells, before it is given a meaning."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import compress, count, repeat
from math import isnan
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..i18n import Message
from .distinct import coded
from .errors import place
from .lines import Lines
from .packed import MANY_TEXTS, held
from .request import Cell, DecimalMark

NUMBER = -1
_PLAIN_TYPES = {str, int, float, bool, type(None)}
_BLOCK = 1 << 17
_FEW_TEXTS = 4  # up to here, a comparison for each is quicker than bincount


def cell_text(cell: Cell) -> str:
    """The cell as a spreadsheet would show it, with every digit that a float needs."""
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else "" if cell is None else str(cell)


def _plain(value: Any) -> Cell:
    """Any Python object as a cell. What is not a number, a boolean or missing is its text."""
    if type(value) in _PLAIN_TYPES:
        return value  # type: ignore[no-any-return]
    if type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return None
    if getattr(value, "shape", None) in ((), (1,)) and not isinstance(value, np.datetime64 | np.timedelta64):
        value = value.item()  # a numpy scalar or a tensor of one value
    if isinstance(value, bool | bytes):
        return value if isinstance(value, bool) else value.decode(errors="replace")
    if isinstance(value, int):
        return int(value)
    return float(value) if isinstance(value, Real | Decimal) and not isinstance(value, np.timedelta64) else str(value)


def code_type(texts: int) -> type[np.signedinteger[Any]]:
    """The narrowest integers for the codes of so many texts, with room for a few more."""
    return np.int8 if texts <= 100 else np.int32


class _LongTally(Mapping[int, int]):
    def __init__(self, counts: NDArray[np.intp]) -> None:
        self._counts = counts.astype(np.int32)

    def __len__(self) -> int:
        return int(np.count_nonzero(self._counts))

    def __iter__(self) -> Iterator[int]:
        return compress(count(), self._counts.data)

    def __getitem__(self, code: int) -> int:
        return int(self._counts[code])


@dataclass(frozen=True)
class CellColumn:
    """A text is usually held once, so that it is judged once, and `codes` say which text each row has.

    A row whose code is NUMBER is a number already: its value is in `numbers`, where NaN is an empty cell.
    """

    texts: Sequence[str]
    codes: NDArray[np.signedinteger[Any]]
    lines: Lines
    field: str  # the request field that an error points to
    numbers: NDArray[Any] | None = None
    mark: DecimalMark | None = None  # the one that `numbers` were written with
    unit: str = ""  # the percent or currency sign that `numbers` were written with
    by_item: bool = False  # `lines` are positions in a list, and not lines of text
    grades: tuple[str, ...] = ()  # from low to high, where the source itself orders the values

    @classmethod
    def of(cls, values: Sequence[object], lines: Lines, field: str, by_item: bool = False) -> "CellColumn":
        kinds = set(map(type, values))
        cells: Sequence[Any] = values
        if not kinds <= _PLAIN_TYPES:
            cells = list(map(_plain, values))
            kinds = set(map(type, cells))
        numbers = None
        with suppress(OverflowError):  # an integer too large for a float is left as text
            if kinds <= {int, float, type(None)}:
                return cls.of_numbers(np.array(cells, np.float64), lines, field, by_item=by_item)
            if kinds & {int, float}:
                numbers = np.array([cell if type(cell) in (int, float) else None for cell in cells], np.float64)
                cells = [None if type(cell) in (int, float) else cell for cell in cells]
        texts, codes = coded(cells if kinds == {str} else list(map(cell_text, cells)))
        if numbers is not None:
            codes[~np.isnan(numbers)] = NUMBER
        return cls(texts, codes, lines, field, numbers, by_item=by_item)

    @classmethod
    def of_numbers(
        cls, numbers: NDArray[Any], lines: Lines, field: str, mark: DecimalMark | None = None, by_item: bool = False
    ) -> "CellColumn":
        codes = np.broadcast_to(np.int8(NUMBER), len(numbers))  # takes no memory
        return cls([], codes, lines, field, numbers, mark, by_item=by_item)

    @classmethod
    def joined(cls, parts: Sequence["CellColumn"]) -> "CellColumn":
        """The columns one under another, so that one decimal mark and one order of grades serve them all."""
        starts = np.cumsum([0, *(len(part.texts) for part in parts)])
        starts = starts.astype(code_type(starts[-1]))
        codes = (np.where(part.codes < 0, part.codes, part.codes + at) for part, at in zip(parts, starts, strict=False))
        numbers = [np.broadcast_to(np.nan, len(part)) if part.numbers is None else part.numbers for part in parts]
        return replace(
            parts[0],
            texts=held(*(part.texts for part in parts)),
            codes=np.concatenate(list(codes)),
            lines=np.concatenate([part.lines for part in parts]),
            numbers=np.concatenate(numbers) if any(part.numbers is not None for part in parts) else None,
            mark=None,
            unit=max(part.unit for part in parts),
            grades=parts[0].grades if len({part.grades for part in parts}) == 1 else (),
        )

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def tally(self) -> Mapping[int, int]:
        """The number of cells that have each code, for the texts that occur."""
        if len(self.texts) <= _FEW_TEXTS:
            counts = np.array([np.count_nonzero(self.codes == code) for code in range(len(self.texts))], np.intp)
        else:
            codes = self.codes if self.numbers is None else self.codes[self.codes != NUMBER]
            counts = np.zeros(len(self.texts), np.intp)
            for start in range(0, len(codes), _BLOCK):  # bincount copies its input as 8-byte numbers
                counts += np.bincount(codes[start : start + _BLOCK], minlength=len(counts))
        if len(counts) > MANY_TEXTS:
            return _LongTally(counts)
        return {code: cells for code, cells in enumerate(counts.tolist()) if cells}

    @cached_property
    def blank(self) -> NDArray[np.bool_]:
        """Which cells are empty."""
        blank = np.zeros(len(self), bool) if self.numbers is None else np.isnan(self.numbers)
        if self.texts and self.numbers is not None:
            blank &= self.codes == NUMBER
        if codes := [code for code, text in enumerate(self.texts) if not text.strip()]:
            blank |= self.codes == codes[0] if len(codes) == 1 else self.has_text(codes)
        return blank

    def has_text(self, codes: Sequence[int]) -> NDArray[np.bool_]:
        """Which cells hold one of these texts."""
        is_listed = np.zeros(len(self.texts) + 1, bool)  # the last place is that of NUMBER
        is_listed[np.asarray(codes, np.intp)] = True
        found: NDArray[np.bool_] = is_listed[self.codes]
        return found

    def take(self, rows: slice | NDArray[Any]) -> "CellColumn":
        if not isinstance(rows, slice) and rows.dtype == bool and rows.all():
            return self
        numbers = None if self.numbers is None else self.numbers[rows]
        return replace(self, codes=self.codes[rows], lines=self.lines[rows], numbers=numbers)

    def compact(self) -> "CellColumn":
        """The same cells in the least memory."""
        return replace(self, texts=held(self.texts), codes=self.codes.astype(code_type(len(self.texts))))

    def as_texts(self, most: int) -> "CellColumn | None":
        """The column with its numbers among the texts; None if it has more than `most` distinct numbers."""
        if self.numbers is None:
            return self
        # Labels are usually 1 beside 0 or -1, which needs no sorting.
        if not self.texts and (ones := self.numbers == 1).any():
            other = self.numbers[ones.argmin()].item()
            if other in (0, -1) and (ones | (self.numbers == other)).all():
                return replace(self, texts=[cell_text(other), "1"], codes=ones.view(np.int8), numbers=None)
        is_number = self.codes == NUMBER
        if len(np.unique(self.numbers[: 10 * most][is_number[: 10 * most]])) > most + 1:
            return None
        numbers = self.numbers[is_number]
        distinct = np.unique(numbers)
        texts = ["" if np.isnan(number) else cell_text(number) for number in distinct.tolist()]
        if len(texts) - ("" in texts) > most:
            return None
        codes = self.codes.astype(np.int32)
        codes[is_number] = distinct.searchsorted(numbers) + len(self.texts)
        return replace(self, texts=held(self.texts, texts), codes=codes, numbers=None)

    def text(self, row: int) -> str:
        if self.numbers is None or self.codes[row] != NUMBER:
            return self.texts[int(self.codes[row])]
        return "" if np.isnan(self.numbers[row]) else cell_text(self.numbers[row].item())

    def each_text(self) -> list[str]:
        """The `text` of every row, far quicker than one by one."""
        numbers = repeat(0) if self.numbers is None else self.numbers.tolist()
        rows = zip(self.codes.tolist(), numbers, strict=False)
        return [self.texts[code] if code != NUMBER else "" if isnan(x) else cell_text(x) for code, x in rows]

    def first(self, codes: Sequence[int]) -> int:
        """The first row that holds one of these texts."""
        return int(self.has_text(codes).argmax())

    def place(self, row: int) -> Message:
        return place(int(self.lines[row]), self.by_item)
