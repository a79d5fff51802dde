"""Pasted text, split into the values of one list."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..cells import CellColumn
from ..errors import check_rows
from ..lines import FromOne
from ..packed import held
from ..request import Limits
from ..values.number import QUOTES, is_missing_score, is_number, is_word
from ..values.scores import NumberStyle
from .bulk import NO_SEPARATOR, READS_IN_BULK, ColumnHint, read_lines
from .grid import SAMPLE
from .printouts import unwrap_list
from .text import LINE_END, count, replaced, tidy, unfenced, utf8

_GAP = NO_SEPARATOR.encode()
_WIDE = {"，": ", ", "、": ", ", "；": ";", "\u3000": " ", "≤": "<=", "≥": ">="}
_QUOTED_ITEM = re.compile(rb""""[^"\n]*"|'[^'\n]*'|[^\s,;]+|\n""")
# Items are gathered a run at a time, since a list of them all would take many times their size.
_QUOTED_RUN = re.compile(rb"[ \t\v\f,;]*+(?:(?:" + _QUOTED_ITEM.pattern + rb")[ \t\v\f,;]*+){0,5000}+")
# A whole list between quotes, as a program prints a string.
_QUOTED_WHOLE = re.compile(rf"(\s*+)[{QUOTES}]++([^{QUOTES}]++)[{QUOTES}]++(\s*+)")
_LONE_NO_BREAK_SPACE = r"\u00a0(?!\d{3}(?!\d))"
_GAPS_AT_END = re.compile(rb"\x1f(?<!\x1f\x1f)\x1f*+(?=\n)")
_MARKS_IN_A_VALUE = {"\n": 1, "[": 1, "(": 1, '"': 2, "'": 2, ",": 4}
_PEEK = 4000


def _peek(data: bytes, separators: bytes) -> list[str]:
    """Some of the pieces between separators, from the start and the middle."""
    if len(data) <= 2 * _PEEK:
        pieces = re.split(b"[" + separators + b"]", data)
    else:
        parts = (data[:_PEEK], data[len(data) // 2 :][:_PEEK])
        start, middle = (re.split(b"[" + separators + b"]", part) for part in parts)
        pieces = start[:-1][:100] + middle[1:-1][:100]
    return [text for piece in pieces if (text := piece.decode().strip())]


def _commas_separate(data: bytes, are_labels: bool) -> bool:
    """Whether commas with no space after them stand between values, and not inside numbers."""
    pieces = _peek(data, b" \n" + _GAP)
    with_commas = [piece for piece in pieces if "," in piece]
    if len(pieces) <= 1:
        return True
    if are_labels:  # a spreadsheet may show the label 1 as 1,0
        return not all(re.fullmatch(r"-?\d,0+", piece) for piece in pieces[1:] if not is_missing_score(piece))
    runs = sum(not is_number(piece) and (piece.count(",") > 1 or not piece[-1].isalpha()) for piece in with_commas)
    return 2 * runs > len(with_commas)


def _separate(data: bytes, are_labels: bool) -> bytes:
    """The text with _GAP between the values of a line. Two in a row have an empty value between them."""
    if re.search(rb"""(?:^|[\s,;])(["'])[^"'\n]*\1[ ,;]+["']""", data[:_PEEK]):
        runs = (_QUOTED_ITEM.findall(data, *run.span()) for run in _QUOTED_RUN.finditer(data))
        return _GAP.join(map(_GAP.join, filter(None, runs))).replace(_GAP + b"\n", b"\n").replace(b"\n" + _GAP, b"\n")
    for separator in (b"\t", b";"):
        data = data.replace(separator, _GAP)
    if b"," in data:
        data = (data + b"\n").replace(b",\n", b"\n")[:-1] if b"\n" in data or data.endswith(b",") else data
        data = data.replace(b", ", _GAP) if b" " in data else data
        data = data.replace(b",", _GAP) if b"," in data and _commas_separate(data, are_labels) else data
    if b" " in data:
        while b"  " in data:
            data = data.replace(b"  ", b" ")
        data = data.strip(b" ")
        for edge in (b"\n", _GAP):
            data = data.replace(b" " + edge, edge).replace(edge + b" ", edge) if edge in data else data
        for loose in (b" %", b"< ", b"> ", b"= "):
            data = data.replace(loose, loose.strip()) if loose.strip() in data else data
        spaced = [piece for piece in _peek(data, b"\n" + _GAP) if " " in piece]
        # Where something else separates the values, a space may belong to one: "not sick", or 1 234,5.
        if _GAP not in data or not all(is_number(piece) or is_word(piece.split()[0]) for piece in spaced):
            data = data.replace(b" ", _GAP)
    return replaced(_GAPS_AT_END, b"", data, LINE_END) if _GAP in data and b"\n" in data else data


@dataclass(frozen=True)
class PastedList:
    """The text of the labels or the scores field."""

    text: str
    field: str
    limits: Limits

    @cached_property
    def _tidied(self) -> bytes:
        text = self.text
        if not text.isascii():
            for wide, usual in _WIDE.items():
                text = text.replace(wide, usual)
            if "\u00a0" in text:
                text = replaced(rf"{_LONE_NO_BREAK_SPACE}|(?<!\d)\u00a0", " ", text, rf"{_LONE_NO_BREAK_SPACE}|\n")
        if whole := _QUOTED_WHOLE.fullmatch(text):
            text = "".join(whole.groups())
        data = unfenced(tidy(utf8(text)))
        # Splitting costs memory for each value, so a list that must be too long is refused first.
        for mark, most_in_a_value in _MARKS_IN_A_VALUE.items() if len(data) > self.limits.max_rows else ():
            if mark.encode() in data:
                check_rows(count(data, mark) // most_in_a_value - SAMPLE, self.limits.max_rows, self.field)
        return data

    @cached_property
    def data(self) -> bytes:
        """The text without the brackets, positions and names of a printout."""
        return unwrap_list(self._tidied, self.field)

    @property
    def is_printout(self) -> bool:
        return self.data is not self._tidied

    @cached_property
    def filled(self) -> bytes:
        """The text up to its last value."""
        return self.data.rstrip()

    @cached_property
    def separated(self) -> bytes:
        """The text with _GAP for whatever separates the values of a line."""
        first, newline, rest = self.filled.partition(b"\n")
        words = first.decode().split() if newline and len(first) < 200 else []
        are_labels = self.field == "labels"
        if len(words) > 1 and is_word(words[0].rstrip(",;")) and words[0].encode() not in rest[:_PEEK]:
            return first + newline + _separate(rest, are_labels)  # a heading of several words
        return _separate(self.filled, are_labels).rstrip(_GAP)

    @property
    def is_empty(self) -> bool:
        return not self.separated.strip()

    @property
    def is_column(self) -> bool:
        return _GAP not in self.separated

    @cached_property
    def lines(self) -> int:
        return count(self.filled, "\n") + 1

    @cached_property
    def items(self) -> int:
        return self.lines + self.separated.count(_GAP)

    @property
    def spare(self) -> int:
        """The number of empty cells at the end. The last line break only ends a line."""
        end = self.data[len(self.filled) :]
        return max(end.count(b"\n") - 1, 0) if self.lines > 1 else end.count(b"\t")

    @property
    def is_block(self) -> bool:
        """Whether it has several columns, and is not one list that runs over several lines."""
        if self.is_column or self.lines == 1:
            return False
        widths = {line.count(NO_SEPARATOR) + 1 for line in _peek(self.separated, b"\n")[1:] if NO_SEPARATOR in line}
        gaps = self.separated.count(_GAP, 0, _PEEK) / (self.separated.count(b"\n", 0, _PEEK) + 1)
        if len(widths) != 1 or gaps < 0.75 * (max(widths) - 1):
            return False
        is_matrix = "[[" in self.text[:50]
        return is_matrix or (self.lines > max(widths) and (max(widths) <= 3 or b"\t" in self.filled))

    @property
    def holds_numbers(self) -> bool:
        """Whether each line, under any heading, is one number. A decimal comma then separates nothing."""
        lines = _peek(self.filled, b"\n")
        return not any(is_word(line) and (at or "," in line) for at, line in enumerate(lines))

    @property
    def holds_phrases(self) -> bool:
        """Whether each line is one label of several words, such as Poor outcome or Stage 2."""
        lines = _peek(self.filled, b"\n")
        if not lines or any(re.search(r"[\t;|]|,\S", line) or is_number(line.split()[0]) for line in lines):
            return False
        kinds = set(lines[1:])
        return not any(is_number(word) for line in kinds for word in line.split()) or len(kinds) <= min(
            4, len(lines) / 2
        )

    def could_be_column(self) -> bool:
        """Whether each line could be one value with spaces in it."""
        if b"\t" in self.filled:
            return False
        lines = _peek(self.filled, b"\n")[1:]
        are_numbers = not any(map(is_word, lines))
        return self.lines > 1 and (are_numbers or all(is_word(line.split()[0]) or " " not in line for line in lines))

    def cells(self, style: NumberStyle, by_line: bool) -> CellColumn:
        if by_line or self.is_column:
            return self._read(self.separated if self.is_column else self.filled, style)
        cells = self._read(self.separated.replace(_GAP, b"\n"), style)
        if self.lines == 1:
            return replace(cells, by_item=True)
        letters = np.frombuffer(self.separated, np.uint8)
        ends = letters[(letters == ord("\n")) | (letters == ord(_GAP))] == ord("\n")
        lines = np.cumsum(np.concatenate([[True], ends]), dtype=np.int32)
        is_empty_line = cells.blank & np.concatenate([[True], ends]) & np.concatenate([ends, [True]])
        return replace(cells, lines=lines).take(~is_empty_line)

    def _read(self, column: bytes, style: NumberStyle) -> CellColumn:
        rows = count(column, "\n") + 1
        check_rows(rows - 1, self.limits.max_rows, self.field)
        if rows <= SAMPLE or not READS_IN_BULK:
            return CellColumn.of(column.decode().split("\n"), FromOne(rows), self.field)
        hint = ColumnHint.of(set(_peek(column, b"\n")), style)
        first = column[: column.index(b"\n")]
        if hint.mark is None or not is_word(first.decode()):
            return read_lines(column, rows, hint, self.field)
        # A 0 stands in for the heading, so that the column can still be parsed as numbers.
        cells = read_lines(b"0" + column[len(first) :], rows, hint, self.field)
        codes = cells.codes.copy()
        codes[0] = len(cells.texts)
        return replace(cells, texts=held(cells.texts, [first.decode()]), codes=codes)
