"""Long columns, through pandas, which parses without holding the interpreter's lock."""

import csv
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import BARE, Cells, Lines
from .number import MISSING_SPELLINGS
from .request import Decimal
from .scores import Style

NO_SEPARATOR = "\x1f"
FEW_VALUES = 20
_MARKS: dict[Decimal, str] = {"point": ".", "comma": ","}
_NUMBER_BYTES, _MOST_WORD_BYTES = 32, 64
_MISSING = sorted({case(text) for text in (*MISSING_SPELLINGS, "None") for case in (str, str.lower)})


class Guess(NamedTuple):
    """The quick way to read a column, judged from a sample. A wrong guess costs time, and changes no result."""

    dtype: str
    mark: Decimal | None = None

    @classmethod
    def of(cls, distinct: Collection[str], style: Style) -> "Guess":
        if len(distinct) > FEW_VALUES:
            return cls("float64", style.bulk_mark(list(distinct)))
        longest = max((len(text.encode()) for text in distinct), default=0)
        return cls(f"S{min(8 * (longest // 8 + 1), _MOST_WORD_BYTES)}")


def _letters(cells: NDArray[np.bytes_]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(cells).view(np.uint8).reshape(len(cells), cells.itemsize)


def _distinct(cells: NDArray[np.bytes_]) -> tuple[list[str], NDArray[np.int32]]:
    """Texts and codes. Hashing eight bytes at a time, as integers, makes no Python object for a cell."""
    first, *others = _letters(cells).view(np.uint64).T
    codes, found = pd.factorize(first, size_hint=1000)
    for lane in others:
        if lane.any():
            codes, found = pd.factorize(pd.factorize(lane, size_hint=1000)[0] * len(found) + codes, size_hint=1000)
    examples = np.zeros(len(found), cells.dtype)
    examples[codes] = cells
    return [text.decode() for text in examples.tolist()], codes.astype(np.int32)


def _is_filled(first_bytes: "pd.Series[Any]") -> NDArray[np.bool_]:
    return _letters(first_bytes.to_numpy())[:, 0] > ord(" ")


@dataclass(frozen=True)
class Bulk:
    """Delimited text with no header. Raises pandas' ParserError at a row of more than `width` cells."""

    body: bytes
    separator: str
    width: int
    field: str

    def read(self, wanted: Mapping[int, Guess]) -> tuple[dict[int, Cells], list[NDArray[np.bool_]]]:
        """The wanted columns, numbered by row from 1; and for every column, which cells are filled."""
        mark: Decimal = next((guess.mark for guess in wanted.values() if guess.mark), "point")
        words = {at: guess.dtype for at, guess in wanted.items() if guess.mark is None}
        numbers = {at: guess.dtype for at, guess in wanted.items() if guess.mark == mark}
        frame = self._try_parse(words | numbers, mark)
        if frame is None:
            numbers, frame = {}, self._parse(words)
        lines = np.arange(1, len(frame) + 1, dtype=np.int32)
        columns = {}
        for at, guess in wanted.items():
            if at in numbers:
                columns[at] = Cells.of_numbers(frame[at].to_numpy(), lines, self.field, mark)
            else:
                quick = self._mixed(at, guess.mark, lines) if guess.mark else self._words(frame[at].to_numpy(), lines)
                columns[at] = self._texts(at, lines) if quick is None else quick
        filled = [~columns[at].blank if at in columns else _is_filled(frame[at]) for at in range(self.width)]

        # A row of NA alone is a row, and an empty one is not, but both came out as NaN.
        if numbers and not np.logical_or.reduce(filled).all():
            frame = self._parse({})
            for at in numbers:
                filled[at] = _is_filled(frame[at])
                codes = columns[at].codes + (columns[at].blank & filled[at])
                columns[at] = replace(columns[at], texts=["", "NA"], codes=codes)
        return columns, filled

    def _parse(self, dtypes: Mapping[int, str], mark: Decimal = "point") -> pd.DataFrame:
        options: dict[str, Any] = {
            "sep": self.separator,
            "names": range(self.width),
            # A column that is not wanted costs one byte a row, and cannot fail.
            "dtype": {at: dtypes.get(at, "S1") for at in range(self.width)},
            "decimal": _MARKS[mark],
            "na_values": {at: _MISSING for at, dtype in dtypes.items() if dtype == "float64"},
            "quoting": csv.QUOTE_NONE if self.separator == NO_SEPARATOR else csv.QUOTE_MINIMAL,
        }
        frame: pd.DataFrame = pd.read_csv(
            BytesIO(self.body), keep_default_na=False, skip_blank_lines=False, skipinitialspace=True, **options
        )
        return frame

    def _try_parse(self, dtypes: Mapping[int, str], mark: Decimal) -> pd.DataFrame | None:
        try:
            return self._parse(dtypes, mark)
        except pd.errors.ParserError:
            raise
        except ValueError:
            return None

    def _words(self, cells: NDArray[np.bytes_], lines: Lines) -> Cells | None:
        """None if a cell may have been cut short."""
        return None if _letters(cells)[:, -1].any() else Cells(*_distinct(cells), lines, self.field)

    def _texts(self, at: int, lines: Lines) -> Cells:
        codes, texts = pd.factorize(self._parse({at: "object"})[at].to_numpy())
        return Cells(texts.tolist(), codes.astype(np.int32), lines, self.field)

    def _mixed(self, at: int, mark: Decimal, lines: Lines) -> Cells | None:
        """Bare numbers with some other cells, such as >1000; None if the others put the decimal mark in doubt."""
        cells = np.array(self._parse({at: f"S{_NUMBER_BYTES}"})[at].to_numpy())
        letters = _letters(cells)
        if letters[:, -1].any():
            return None
        kinds = np.full(256, 2, np.uint8)
        kinds[list(f"\0 eE+-{_MARKS[mark]}".encode())], kinds[list(b"0123456789")] = 0, 1
        is_odd = kinds[letters].max(axis=1) != 1
        texts, odd_codes = _distinct(cells[is_odd])
        other_mark = ",，" if mark == "point" else ".．"
        if any(set(other_mark) & set(text) and any(map(str.isdigit, text)) for text in texts):
            return None

        letters[is_odd] = 0
        letters[:, -1] = ord("\n")
        rest = Bulk(letters[letters != 0].tobytes(), NO_SEPARATOR, 1, self.field)._try_parse({0: "float64"}, mark)
        if rest is None:
            return None
        codes = np.full(len(cells), BARE, np.int32)
        codes[is_odd] = odd_codes
        return Cells(texts, codes, lines, self.field, rest[0].to_numpy(), mark)
