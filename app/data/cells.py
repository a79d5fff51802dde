"""A column of cells, before it is given a meaning."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..i18n import Message
from .errors import place
from .request import Cell, Decimal

BARE = -1
Lines = NDArray[np.int32]


def spell(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else "" if cell is None else str(cell)


@dataclass(frozen=True)
class Cells:
    """`codes` index the distinct `texts`, so that each is judged once; a BARE cell is already a number in `bare`."""

    texts: Sequence[str]
    codes: NDArray[np.int32]
    lines: Lines
    field: str
    bare: NDArray[np.float64] | None = None
    mark: Decimal | None = None  # that the bare cells were written with
    unit: str = ""  # that the bare cells had
    by_item: bool = False  # `lines` are positions along one line

    @classmethod
    def of(cls, values: Iterable[Cell], lines: Lines, field: str, by_item: bool = False) -> "Cells":
        cells = list(values)
        kinds = set(map(type, cells))
        bare = None
        if kinds in ({float}, {int}, {int, float}):
            with suppress(OverflowError):
                return cls.of_numbers(np.array(cells, np.float64), lines, field, by_item=by_item)
        if float in kinds:
            bare = np.array([cell if type(cell) is float else np.nan for cell in cells], np.float64)
            cells = [None if type(cell) is float else cell for cell in cells]
        spelt = cells if kinds == {str} else list(map(spell, cells))
        index = {text: code for code, text in enumerate(dict.fromkeys(spelt))}
        codes = np.fromiter(map(index.__getitem__, spelt), np.int32, len(spelt))
        if bare is not None:
            codes[~np.isnan(bare)] = BARE
        return cls([str(text) for text in index], codes, lines, field, bare, by_item=by_item)

    @classmethod
    def of_numbers(
        cls, bare: NDArray[np.float64], lines: Lines, field: str, mark: Decimal | None = None, by_item: bool = False
    ) -> "Cells":
        """NaN is an empty cell."""
        return cls([""], np.isnan(bare) + np.int32(BARE), lines, field, bare, mark, by_item=by_item)

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def tally(self) -> dict[int, int]:
        """The number of cells that have each code, for the texts that occur."""
        codes = self.codes if self.bare is None else self.codes.compress(self.codes != BARE)
        counts = np.bincount(codes, minlength=len(self.texts)).tolist()
        return {code: count for code, count in enumerate(counts) if count}

    @cached_property
    def blank(self) -> NDArray[np.bool_]:
        blanks = [code for code, text in enumerate(self.texts) if not text.strip()]
        if not blanks:
            return np.zeros(len(self), bool)
        return self.codes == blanks[0] if len(blanks) == 1 else np.isin(self.codes, blanks)

    def take(self, rows: slice | NDArray[np.bool_]) -> "Cells":
        bare = None if self.bare is None else self.bare[rows]
        return replace(self, codes=self.codes[rows], lines=self.lines[rows], bare=bare)

    def spelt(self, most: int) -> "Cells | None":
        """With bare numbers as texts too; None if there are more than `most` distinct ones."""
        if self.bare is None:
            return self
        is_bare = self.codes == BARE
        if len(set(self.bare[: 10 * most][is_bare[: 10 * most]].tolist())) > most:
            return None
        codes, values = pd.factorize(self.bare[is_bare], size_hint=most)
        if len(values) > most:
            return None
        merged = self.codes.copy()
        merged[is_bare] = codes + len(self.texts)
        return replace(self, texts=[*self.texts, *map(spell, values.tolist())], codes=merged, bare=None)

    def text(self, row: int) -> str:
        code = self.codes[row]
        return spell(float(self.bare[row])) if self.bare is not None and code == BARE else self.texts[code]

    def first(self, codes: Sequence[int]) -> int:
        """The first row that holds one of these texts."""
        return int(np.isin(self.codes, codes).argmax())

    def place(self, row: int) -> Message:
        return place(int(self.lines[row]), self.by_item)
