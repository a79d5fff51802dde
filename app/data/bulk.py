"""Long columns, through pandas, which parses without holding the interpreter's lock."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import BARE, Cells, Lines
from .number import MISSING_SPELLINGS
from .request import Decimal

NO_SEPARATOR = "\x1f"
FEW_VALUES = 20  # a column with no more in its sample is read as words
_MARKS: dict[Decimal, str] = {"point": ".", "comma": ","}
_NUMBER_BYTES = 32
_MISSING = sorted({case(text) for text in (*MISSING_SPELLINGS, "None") if text for case in (str, str.lower)})


@dataclass(frozen=True)
class Bulk:
    """Delimited text with no header. Raises pandas' ParserError at a row of more than `width` cells."""

    body: bytes
    separator: str
    width: int
    field: str

    def read(self, wanted: Mapping[int, Decimal | None]) -> tuple[dict[int, Cells], list[NDArray[np.bool_]]]:
        """The wanted columns, numbered by row from 1; and for every column, which cells are filled."""
        mark = next(filter(None, wanted.values()), "point")
        words: dict[int, str] = {at: "category" for at in wanted if not wanted[at]}
        numbers = {at: "float64" for at in wanted if wanted[at] == mark}
        frame = self._try_parse(words | numbers, mark)
        if frame is None:
            numbers, frame = {}, self._parse(words)
        lines = np.arange(1, len(frame) + 1, dtype=np.int32)
        columns = {}
        for at, own_mark in wanted.items():
            if own_mark is None:
                texts, codes = frame[at].cat.categories.tolist(), frame[at].cat.codes.to_numpy(np.int32)
                columns[at] = Cells(texts, codes, lines, self.field)
            elif at in numbers:
                columns[at] = self._bare(frame[at].to_numpy(), own_mark, lines)
            else:
                columns[at] = self._mixed(at, own_mark, lines) or self._texts(at, lines)
        filled = [
            ~columns[at].blank if at in columns else frame[at].to_numpy().view(np.uint8) > ord(" ")
            for at in range(self.width)
        ]
        # A row of NA alone is a row, and an empty one is not, but both came out as NaN.
        if numbers and not np.logical_or.reduce(filled).all():
            first_bytes = self._parse({})
            for at in numbers:
                filled[at] = first_bytes[at].to_numpy().view(np.uint8) > ord(" ")
                codes = np.where(columns[at].blank & filled[at], 1, columns[at].codes)
                columns[at] = Cells(["", "NA"], codes, lines, self.field, columns[at].bare, mark)
        return columns, filled

    def _parse(self, kinds: Mapping[int, str], mark: Decimal = "point") -> pd.DataFrame:
        # A column that is not wanted costs one byte a row, and cannot fail.
        options: dict[str, Any] = {
            "sep": self.separator,
            "names": range(self.width),
            "dtype": {at: kinds.get(at, "S1") for at in range(self.width)},
            "decimal": _MARKS[mark],
            "na_values": {at: ["", *_MISSING] for at, kind in kinds.items() if kind == "float64"},
            "quoting": csv.QUOTE_NONE if self.separator == NO_SEPARATOR else csv.QUOTE_MINIMAL,
        }
        frame: pd.DataFrame = pd.read_csv(
            BytesIO(self.body), keep_default_na=False, skip_blank_lines=False, skipinitialspace=True, **options
        )
        return frame

    def _try_parse(self, kinds: Mapping[int, str], mark: Decimal) -> pd.DataFrame | None:
        try:
            return self._parse(kinds, mark)
        except pd.errors.ParserError:
            raise
        except ValueError:
            return None

    def _bare(self, values: NDArray[np.float64], mark: Decimal, lines: Lines) -> Cells:
        return Cells([""], np.isnan(values).astype(np.int32) + np.int32(BARE), lines, self.field, values, mark)

    def _texts(self, at: int, lines: Lines) -> Cells:
        codes, texts = pd.factorize(self._parse({at: "object"})[at].to_numpy())
        return Cells(texts.tolist(), codes.astype(np.int32), lines, self.field)

    def _mixed(self, at: int, mark: Decimal, lines: Lines) -> Cells | None:
        """Bare numbers with a few other cells, such as >1000; None if the others put the decimal mark in doubt."""
        cells = np.array(self._parse({at: f"S{_NUMBER_BYTES}"})[at].to_numpy())
        letters = cells.view(np.uint8).reshape(len(cells), _NUMBER_BYTES)
        is_foreign = np.ones(256, bool)
        is_foreign[list(f"\0 0123456789eE+-{_MARKS[mark]}".encode())] = False
        is_odd = is_foreign[letters].any(axis=1) | ~(letters - np.uint8(ord("0")) < 10).any(axis=1)
        if letters[:, -1].any():
            return None
        odd_codes, odd = pd.factorize(cells[is_odd].astype(object))
        texts = [text.decode() for text in odd]
        other_mark = "," if mark == "point" else "."
        if any(other_mark in text and any(map(str.isdigit, text)) for text in texts):
            return None

        letters[is_odd] = 0
        letters[:, -1] = ord("\n")
        rest = Bulk(letters[letters != 0].tobytes(), NO_SEPARATOR, 1, self.field)._try_parse({0: "float64"}, mark)
        if rest is None:
            return None
        codes = np.full(len(cells), BARE, np.int32)
        codes[is_odd] = odd_codes
        return Cells(texts, codes, lines, self.field, rest[0].to_numpy(), mark)
