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
from .number import MISSING_SPELLINGS, Number, read_number
from .request import Decimal
from .scores import Style

NO_SEPARATOR = "\x1f"
FEW_VALUES = 20
_MARKS: dict[Decimal, str] = {"point": ".", "comma": ","}
_LONGEST_CELL, _MOST_SHAPES = 64, 2000
_MISSING = sorted({case(text) for text in (*MISSING_SPELLINGS, "None") for case in (str, str.lower)})


class Guess(NamedTuple):
    """The quick way to read a column, judged from a sample. A wrong guess costs time, and changes no result."""

    size: int  # in bytes, enough for any cell
    mark: Decimal | None  # if it has many values, which should be bare numbers
    style: Style

    @classmethod
    def of(cls, distinct: Collection[str], style: Style) -> "Guess":
        longest = max((len(text.encode()) for text in distinct), default=0)
        mark = style.bulk_mark(list(distinct)) if len(distinct) > FEW_VALUES else None
        return cls(min(8 * (longest // 8 + (2 if mark else 1)), _LONGEST_CELL), mark, style)


def _letters(cells: NDArray[np.bytes_]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(cells).view(np.uint8).reshape(len(cells), cells.itemsize)


def _first_rows(codes: NDArray[np.integer], count: int) -> NDArray[np.intp]:
    """Codes are given out in the order of the rows, and a column of classes shows all of them early."""
    early = codes[:1000]
    return np.searchsorted(np.maximum.accumulate(early if count - 1 in early else codes), np.arange(count))


def _distinct(cells: NDArray[np.bytes_]) -> tuple[list[str], NDArray[np.int32]]:
    """Texts and codes. Hashing eight bytes at a time, as integers, makes no Python object for a cell."""
    first, *others = _letters(cells).view(np.uint64).T
    codes, found = pd.factorize(first, size_hint=1000)
    for lane in others:
        if lane.any():
            codes, found = pd.factorize(pd.factorize(lane, size_hint=1000)[0] * len(found) + codes, size_hint=1000)
    return [text.decode() for text in cells[_first_rows(codes, len(found))].tolist()], codes.astype(np.int32)


def _shapes(cells: NDArray[np.bytes_]) -> NDArray[np.bytes_]:
    """With 9 for every digit but a leading 0. Cells of one shape are all the same to the grammar."""
    letters = _letters(cells).reshape(-1)
    is_digit = letters - np.uint8(ord("0")) < 10
    is_digit[1:] &= is_digit[:-1] | (letters[1:] != ord("0"))
    is_digit[0] &= letters[0] != ord("0")
    shapes: NDArray[np.bytes_] = np.maximum(letters, is_digit.view(np.uint8) * np.uint8(ord("9"))).view(cells.dtype)
    return shapes


def _undressed(numbers: bytes, mark: Decimal) -> bytes:
    kept = f"\n0123456789eE+-%{_MARKS[mark]}".encode()
    return numbers.translate(None, bytes(range(256)).translate(None, kept)).replace(b"%", b"e-2")


def _can_undress(shape: str, number: Number, mark: Decimal) -> bool:
    try:
        return not number.is_limit and float(_undressed(shape.encode(), mark).replace(b",", b".")) == number.value
    except ValueError:
        return False


def _is_filled(first_bytes: "pd.Series[Any]") -> NDArray[np.bool_]:
    return _letters(first_bytes.to_numpy())[:, 0] > ord(" ")


@dataclass(frozen=True)
class Bulk:
    """Delimited text with no header. Raises pandas' ParserError at a row of more than `width` cells."""

    body: bytes
    separator: str
    width: int
    field: str
    start: int = 0  # of the rows in `body`

    def read(self, wanted: Mapping[int, Guess]) -> tuple[dict[int, Cells], list[NDArray[np.bool_]]]:
        """The wanted columns, numbered by row from 1; and for every column, which cells are filled."""
        mark: Decimal = next((guess.mark for guess in wanted.values() if guess.mark), "point")
        words = {at: f"S{guess.size}" for at, guess in wanted.items() if guess.mark is None}
        numbers = {at: "float64" for at, guess in wanted.items() if guess.mark == mark}
        frame = self._try_parse(words | numbers, mark)
        if frame is None:
            numbers, frame = {}, self._parse(words)
        lines = np.arange(1, len(frame) + 1, dtype=np.int32)
        columns = {}
        for at, guess in wanted.items():
            if at in numbers:
                columns[at] = Cells.of_numbers(frame[at].to_numpy(), lines, self.field, mark)
            else:
                quick = self._dressed(at, guess, lines) if guess.mark else self._words(frame[at].to_numpy(), lines)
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
        rows = BytesIO(self.body)
        rows.seek(self.start)
        frame: pd.DataFrame = pd.read_csv(
            rows, keep_default_na=False, skip_blank_lines=False, skipinitialspace=True, **options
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

    def _dressed(self, at: int, guess: Guess, lines: Lines) -> Cells | None:
        """Numbers that pandas would not take, such as 1,820.00, 91% or >1000. The grammar judges each shape once."""
        cells = np.array(self._parse({at: f"S{guess.size}"})[at].to_numpy())
        letters = _letters(cells)
        if letters[:, -1].any():
            return None
        shapes, shape_codes = _distinct(_shapes(cells))
        if len(shapes) > _MOST_SHAPES:
            return self._words(cells, lines)
        mark = guess.style.mark(shapes) or "point"
        numbers = {shape: number for shape in shapes if (number := read_number(shape, mark))}
        units = {number.unit for number in numbers.values()}
        unit = units.pop() if len(units) == 1 else ""
        easy = {shape for shape, number in numbers.items() if number.unit == unit and _can_undress(shape, number, mark)}
        is_text = np.array([shape not in easy for shape in shapes])[shape_codes]
        # One cell of each shape stays text, so that the column's decimal mark is settled as any other's is.
        is_text[_first_rows(shape_codes, len(shapes))] = True
        codes = np.full(len(cells), BARE, np.int32)
        texts, codes[is_text] = _distinct(cells[is_text])

        letters[is_text] = 0
        letters[:, -1] = ord("\n")
        rest = Bulk(_undressed(letters.tobytes(), mark), NO_SEPARATOR, 1, self.field)._try_parse({0: "float64"}, mark)
        return None if rest is None else Cells(texts, codes, lines, self.field, rest[0].to_numpy(), unit=unit)
