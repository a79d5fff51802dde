"""Long columns, through pandas, which parses without holding the interpreter's lock.

The rows are parsed a part at a time, so that only what is kept of each takes memory for them all.

pandas is slow to import, so it is imported only when a long text is read. The static site has none, and reads a long
text as it does a short one.
"""

import csv
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from io import BufferedReader, RawIOBase
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...stats.threads import side_by_side
from ..cells import NUMBER, CellColumn, code_type
from ..lines import FromOne, Lines
from ..profile import FEW_VALUES
from ..request import DecimalMark
from ..values.number import MISSING_SPELLINGS, WrittenNumber, read_number
from ..values.scores import NumberStyle
from .coding import Coder, first_rows, letters_of, shapes_of

if TYPE_CHECKING:
    import pandas as pd

Reach = NDArray[np.unsignedinteger[Any]]

READS_IN_BULK = find_spec("pandas") is not None
NO_SEPARATOR = "\x1f"
_MARKS: dict[DecimalMark, str] = {"point": ".", "comma": ","}
_LONGEST_CELL, _MOST_SHAPES = 64, 2000
# The memory for one part of the rows, as a multiple of the text's size but within these bytes.
_PART_SHARE, _LEAST_PART, _MOST_PART = 2, 4_000_000, 16_000_000
# Bytes in all, and in each column. With fewer, a second parser costs more than it saves.
_LEAST_HALVED, _LEAST_HALVED_COLUMN = 2_000_000, 100_000
_MISSING = sorted({case(text) for text in (*MISSING_SPELLINGS, "None") for case in (str, str.lower)})


class LongRowError(Exception):
    """A row has more cells than the table is wide."""


class ColumnHint(NamedTuple):
    """The quick way to read a column, judged from a sample. A wrong hint costs time, and changes no result."""

    size: int  # in bytes, enough for any cell
    mark: DecimalMark | None  # if it has many values, which are then parsed as numbers
    style: NumberStyle

    @classmethod
    def of(cls, distinct: Collection[str], style: NumberStyle) -> "ColumnHint":
        longest = max((len(text.encode()) for text in distinct), default=0)
        mark = style.bulk_mark(list(distinct)) if len(distinct) > FEW_VALUES else None
        return cls(min(8 * (longest // 8 + (2 if mark else 1)), _LONGEST_CELL), mark, style)


def _without_formatting(numbers: bytes, mark: DecimalMark) -> bytes:
    """The numbers without thousands separators or currency signs, and with percent signs as exponents."""
    kept = f"\n0123456789eE+-%{_MARKS[mark]}".encode()
    return numbers.translate(None, bytes(range(256)).translate(None, kept)).replace(b"%", b"e-2")


def _survives_unformatting(shape: str, number: WrittenNumber, mark: DecimalMark) -> bool:
    try:
        return (
            not number.is_limit and float(_without_formatting(shape.encode(), mark).replace(b",", b".")) == number.value
        )
    except ValueError:
        return False


def _is_filled(first_bytes: "pd.Series[Any]") -> NDArray[np.bool_]:
    return letters_of(first_bytes.to_numpy())[:, 0] > ord(" ")


def _is_cut(cells: NDArray[np.bytes_]) -> bool:
    """Whether a cell fills all its bytes, and so may have been cut short."""
    return bool(letters_of(cells)[:, -1].any())


def _extend(reach: Reach, at: int, filled: NDArray[np.bool_]) -> None:
    np.maximum(reach, filled * reach.dtype.type(at + 1), out=reach)


def _row_bytes(dtype: str) -> int:
    return 3 * int(dtype[1:]) if dtype.startswith("S") else 100 if dtype == "object" else 16


class _Span(RawIOBase):
    """Some bytes as a file. BytesIO would copy a part of a text."""

    def __init__(self, data: memoryview) -> None:
        self._rest = data

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


class _Parsed(NamedTuple):
    """The columns of some rows, in parts; and how far the columns that are not wanted reach."""

    numbers: dict[int, list[NDArray[np.float64]]]
    words: dict[int, Coder]
    reaches: list[Reach]

    def followed_by(self, later: "_Parsed") -> "_Parsed":
        words = {at: coder for at, coder in self.words.items() if at in later.words}
        for at, coder in words.items():
            coder.add_coded(later.words[at])
        numbers = {at: parts + later.numbers[at] for at, parts in self.numbers.items()}
        return _Parsed(numbers, words, self.reaches + later.reaches)


@dataclass(frozen=True)
class BulkReader:
    """Delimited text with no header. Raises LongRowError at a row of more than `width` cells."""

    body: memoryview
    separator: str
    width: int
    field: str
    middle: int = 0  # where a row that is not too long starts. The two halves are then parsed side by side

    def read(self, wanted: Mapping[int, ColumnHint], lines: Lines) -> tuple[dict[int, CellColumn], Reach]:
        """The wanted columns; and for each row, the number of cells up to its last filled one."""
        mark: DecimalMark = next((hint.mark for hint in wanted.values() if hint.mark), "point")
        words = {at: f"S{hint.size}" for at, hint in wanted.items() if hint.mark is None}
        numbers = {at: "float64" for at, hint in wanted.items() if hint.mark == mark}
        quick = None
        with suppress(ValueError):  # a column of numbers may have a cell that pandas does not take
            quick = self._read_quickly(words | numbers, mark, wanted, lines)
        if quick is None:
            numbers, quick = {}, self._read_quickly(words, mark, wanted, lines)
        columns, reach = quick
        for at, hint in wanted.items():
            if at not in columns:
                formatted = self._formatted_numbers(at, hint, lines) if hint.mark else None
                columns[at] = self._texts(at, lines) if formatted is None else formatted
            _extend(reach, at, ~columns[at].blank)

        # A row of NA alone is a row, and an empty one is not, but both came out as NaN.
        if numbers and not reach.all():
            parts = [[_is_filled(frame[at]) for at in numbers] for frame in self._parse({})]
            for at, filled in zip(numbers, map(np.concatenate, zip(*parts, strict=True)), strict=True):
                _extend(reach, at, filled)
                codes = np.where(columns[at].blank & filled, 0, columns[at].codes)
                columns[at] = replace(columns[at], texts=["NA"], codes=codes)
        return columns, reach

    def _read_quickly(
        self, dtypes: Mapping[int, str], mark: DecimalMark, wanted: Collection[int], lines: Lines
    ) -> tuple[dict[int, CellColumn], Reach]:
        """Those columns whose cells all fit their type, and how far the columns that are not wanted reach."""
        gather = partial(BulkReader._gather, dtypes=dtypes, mark=mark, wanted=wanted)
        if self.middle and len(self.body) >= max(_LEAST_HALVED, _LEAST_HALVED_COLUMN * self.width):
            halves = (replace(self, body=half) for half in (self.body[: self.middle], self.body[self.middle :]))
            numbers, words, reaches = _Parsed.followed_by(*side_by_side(gather, *halves))
        else:
            numbers, words, reaches = gather(self)
        columns = {at: CellColumn(coder.texts(), coder.codes(), lines, self.field) for at, coder in words.items()}
        for at in list(numbers):
            columns[at] = CellColumn.of_numbers(np.concatenate(numbers.pop(at)), lines, self.field, mark)
        return columns, np.concatenate(reaches)

    def _gather(self, dtypes: Mapping[int, str], mark: DecimalMark, wanted: Collection[int]) -> _Parsed:
        numbers: dict[int, list[NDArray[np.float64]]] = {at: [] for at in dtypes if dtypes[at] == "float64"}
        words = {at: Coder(len(self.body) // len(dtypes)) for at in dtypes if at not in numbers}
        reaches = []
        for frame in self._parse(dtypes, mark):
            for at, parts in numbers.items():
                parts.append(frame[at].to_numpy())
            for at in list(words):
                if _is_cut(cells := frame[at].to_numpy()):
                    del words[at]
                else:
                    words[at].add_bytes(cells)
            reaches.append(np.zeros(len(frame), np.min_scalar_type(self.width)))
            for at in reversed(range(self.width)):
                if at not in wanted and not reaches[-1].all():  # once all rows reach further, a column adds nothing
                    _extend(reaches[-1], at, _is_filled(frame[at]))
        return _Parsed(numbers, words, reaches)

    def _parse(self, dtypes: Mapping[int, str], mark: DecimalMark = "point") -> Iterator["pd.DataFrame"]:
        import pandas as pd

        # Roughly what the parser, and then the work on a part, take for each row.
        row_bytes = 30 + 16 * self.width + sum(_row_bytes(dtype) for dtype in dtypes.values())
        options: dict[str, Any] = {
            "sep": self.separator,
            "names": range(self.width),
            # A column that is not wanted costs one byte a row, and cannot fail.
            "dtype": {at: np.dtype(dtypes.get(at, "S1")) for at in range(self.width)},
            "decimal": _MARKS[mark],
            "na_values": {at: _MISSING for at, dtype in dtypes.items() if dtype == "float64"},
            "quoting": csv.QUOTE_NONE if self.separator == NO_SEPARATOR else csv.QUOTE_MINIMAL,
            "chunksize": 1 + min(max(_PART_SHARE * len(self.body), _LEAST_PART), _MOST_PART) // row_bytes,
            "low_memory": False,
        }
        rows = BufferedReader(_Span(self.body))
        try:
            with pd.read_csv(
                rows, keep_default_na=False, skip_blank_lines=False, skipinitialspace=True, **options
            ) as frames:
                yield from frames
        except pd.errors.ParserError:
            raise LongRowError from None

    def _texts(self, at: int, lines: Lines) -> CellColumn:
        coder = Coder(len(self.body))
        for frame in self._parse({at: "object"}):
            coder.add_texts(frame[at].to_numpy())
        return CellColumn(coder.texts(), coder.codes(), lines, self.field)

    def _formatted_numbers(self, at: int, hint: ColumnHint, lines: Lines) -> CellColumn | None:
        """Read numbers that pandas does not take, such as 1,820.00, 91% or >1000, judging each shape once."""

        def parts() -> Iterator[NDArray[np.bytes_]]:
            return (np.array(frame[at].to_numpy()) for frame in self._parse({at: f"S{hint.size}"}))

        # Where the cells are mostly padding, they are parsed twice in place of being kept.
        kept = list(parts()) if hint.size * len(lines) <= 3 * len(self.body) else None
        shaper = Coder(0)
        for cells in kept or parts():
            if _is_cut(cells):
                return None
            shaper.add_bytes(shapes_of(cells))
            if len(shaper) > _MOST_SHAPES:
                return None
        shapes, shape_codes = shaper.texts(), shaper.codes()
        mark = hint.style.mark(shapes) or "point"
        numbers = {shape: number for shape in shapes if (number := read_number(shape, mark))}
        units = {number.unit for number in numbers.values()}
        unit = units.pop() if len(units) == 1 else ""
        easy = {
            shape
            for shape, number in numbers.items()
            if number.unit == unit and _survives_unformatting(shape, number, mark)
        }
        is_text = np.array([shape not in easy for shape in shapes])[shape_codes]
        # One cell of each shape stays text, so that the column's decimal mark is settled as any other's is.
        is_text[first_rows(shape_codes, len(shapes))] = True

        coder, rest, done = Coder(len(self.body)), [], 0
        for cells in kept or parts():
            own, letters = is_text[done : (done := done + len(cells))], letters_of(cells)
            coder.add_bytes(cells[own])
            letters[own] = 0
            letters[:, -1] = ord("\n")
            rest.append(_without_formatting(letters.tobytes(), mark))
        del kept
        codes = np.full(len(is_text), NUMBER, code_type(len(coder)))
        codes[is_text] = coder.codes()
        column = CellColumn(coder.texts(), codes, lines, self.field, unit=unit)
        if is_text.all():
            return column
        try:
            frames = BulkReader(memoryview(b"".join(rest)), NO_SEPARATOR, 1, self.field)._parse({0: "float64"}, mark)
            return replace(column, numbers=np.concatenate([frame[0].to_numpy() for frame in frames]))
        except ValueError:
            return None


def read_lines(text: bytes, rows: int, hint: ColumnHint, field: str) -> CellColumn:
    """A text with one value on each of its lines, the last of which has no end."""
    reader = BulkReader(memoryview(text + b"\n"), NO_SEPARATOR, 1, field, text.find(b"\n", len(text) // 2) + 1)
    return reader.read({0: hint}, FromOne(rows))[0][0]
