"""Which rows of a table are its header and its data, among titles, units, totals and notes."""

import re
from collections.abc import Iterator
from itertools import compress, count, islice, pairwise

from ...i18n import later
from ..errors import TableError, place
from ..formats.grid import HEAD, TAIL, Grid
from ..formats.records import Row
from ..profile import FEW_VALUES, Profile, samples_of
from ..request import Reading
from ..values.labels import class_key
from ..values.number import is_missing_score, is_number, is_word
from ..values.scales import on_known_scale
from ..values.vocabulary import (
    is_unit,
    names_class,
    names_id,
    names_score,
    names_summary,
    names_total,
    names_truth,
)

_NOTE = re.compile(r"[#*(\[]|\D+[:：]")
_JUDGED_COLUMNS = 30


def _is_known_name(text: str) -> bool:
    return names_truth(text) or names_class(text) or names_score(text) or names_id(text)


def _profiles(rows: list[Row]) -> Iterator[Profile]:
    return (Profile(at, "", sample) for at, sample in enumerate(samples_of([row.cells for row in rows])))


class RowSorter:
    """Tells a header, titles and footers from data, by comparing each row with what the columns mostly hold.

    `rows` are the sampled rows that are not empty. The data are `rows[start:end]`, and `header` indexes `rows` too.
    """

    def __init__(self, grid: Grid, reading: Reading) -> None:
        self.rows = [row for row in grid.sample if any(row.cells)]
        self.header: int | None = 0
        self.start, self.end = 1, len(self.rows)
        if reading.verbatim:
            return
        self._layout, self._is_spaced, self._field = reading.layout, grid.separator == " ", grid.field
        self._positive = class_key(reading.positive or "")
        # Titles and notes can outnumber the rows of a short table.
        numbered = _profiles([row for row in self.rows if any(map(is_number, row.cells))] or self.rows)
        used = list(islice((c for c in numbered if 2 * c.sample.count("") <= len(c.sample)), _JUDGED_COLUMNS))
        self._used = [column.at for column in used]
        self._numeric = [column.at for column in used if column.is_numeric]
        # Only the judged columns matter, and those in which a row starts.
        starts = [next(compress(count(), row.cells)) for row in self.rows]
        self._columns = list(islice(_profiles(self.rows), 1 + max(_JUDGED_COLUMNS, *self._used, *starts, 0)))

        # Of a long table, only the rows at each end are known to follow one another.
        head = self.rows if grid.is_whole else [row for row in grid.sample[:HEAD] if any(row.cells)]
        tail = sum(any(row.cells) for row in grid.sample[-TAIL:]) if not grid.is_whole else len(self.rows)
        self.header, self.start = self._find_header(head)
        while self.start < len(head) and self._is_total(self.start) and not self._has_class(self.rows[self.start]):
            self.start += 1
        while self.end > max(self.start, len(self.rows) - tail) and self._is_footer(self.end - 1):
            self.end -= 1

    def _filled(self, row: Row, columns: list[int]) -> list[str]:
        return [row.cells[at] for at in columns if at < len(row.cells) and row.cells[at]]

    def _numbers(self, row: Row) -> list[str]:
        """The row's cells in the columns of numbers, without the missing ones."""
        return [text for text in self._filled(row, self._numeric) if not is_missing_score(text)]

    def _has_class(self, row: Row) -> bool:
        """Whether it holds a value that comes again, in a column of few values."""
        cells = ((self._columns[at], row.cells[at]) for at in self._used if at < len(row.cells))
        return any(
            not is_missing_score(text) and len(column.values) <= FEW_VALUES and column.keys[class_key(text)] > 1
            for column, text in cells
        )

    def _is_data(self, row: Row) -> bool:
        numbers = self._numbers(row)
        return all(map(is_number, numbers)) and (bool(numbers) or self._has_class(row))

    def _is_text(self, row: Row) -> bool:
        return not any(map(is_number, self._numbers(row))) and not self._has_class(row) and any(map(is_word, row.cells))

    def _is_full(self, row: Row) -> bool:
        return len(self._filled(row, self._used)) >= max(min(2, len(self._used)), len(self._used) // 2)

    def _is_odd_header(self, row: Row) -> bool:
        """Whether it is a header with numbers or a class among its names, as in grade,0,1 or Disease,Score."""
        if row.cells == ["", *map(str, range(len(row.cells) - 1))]:  # pandas' own names
            return True
        numbers = self._numbers(row)
        words = [text for text in numbers if is_word(text) and not text[0].isdigit()]
        if words and (len(words) == len(numbers) or not self._has_class(row)):
            return True
        cells = zip(self._columns[:_JUDGED_COLUMNS], row.cells, strict=False)
        lone = [(column, text) for column, text in cells if is_word(text) and column.sample.count(text) == 1]
        if any(names_truth(text) or (names_class(text) and len(column.keys) > 2) for column, text in lone):
            return all(text.isdigit() or is_word(text) for text in numbers)
        # The first column holds the classes that the others are named as.
        return len(row.cells) > 3 and bool(lone) and all(self._columns[0].keys[class_key(x)] for x in row.cells[1:])

    def _find_header(self, rows: list[Row]) -> tuple[int | None, int]:
        """The header, if there is one, and the first row of data."""
        start = past_text = 0
        for at, row in enumerate(rows):
            if self._is_text(row):
                past_text = at + 1
            elif self._is_data(row):
                start = past_text
                if self._has_class(row) or all(map(self._is_data, rows[at + 1 : at + 3])):
                    break
        else:
            start = start or min(past_text, 1)

        def likelihood(at: int) -> tuple[int, bool, int]:
            names = self._filled(rows[at], self._used)
            return sum(not is_unit(name) for name in names), any(map(_is_known_name, names)), at

        headers = [at for at in range(start) if self._is_full(rows[at]) and self._is_text(rows[at])]
        if self._is_spaced and start < len(rows):  # a title falls into cells too
            width = len(rows[start].cells)
            headers = [at for at in headers if len(rows[at].cells) - (rows[at].cells[0] == "#") <= width] or headers
        if len(headers) > 1:
            headers = [max(headers, key=likelihood)]
        # Export notes can look like a header, and the real one, after an empty line, like data.
        is_apart = bool(headers) and start < len(rows) and rows[start - 1].line + 1 < rows[start].line
        is_apart = is_apart and any(map(_is_known_name, rows[start].cells[:_JUDGED_COLUMNS]))
        if start < len(rows) and (not headers or is_apart) and self._is_odd_header(rows[start]):
            return start, start + 1
        if headers:
            return headers[0], start
        is_headed = self._layout != "cases" and start < len(rows) and self._names_classes_by_number(rows[start])
        return (start, start + 1) if is_headed else (None, start)

    def _names_classes_by_number(self, row: Row) -> bool:
        """Whether a first row of numbers heads a column for each class, as band,0,1 does, and is not data itself."""
        corner, names = (row.cells[0], row.cells[1:]) if self._layout == "counts" else ("", row.cells)
        keys = [class_key(name) for name in names if name]
        if self._positive in keys or any(map(is_word, keys)):
            return True
        if self._layout == "counts":
            grades = list(self._columns[0].values)
            if not corner or (corner.isalpha() and not any(map(is_word, grades[1:]))):
                return True
            is_code = (corner.isascii() and len(corner) <= 3) or any(map(str.isdigit, corner))
            if is_code or on_known_scale(grades):
                return False
        return sorted(keys) in (["-1", "1"], *(sorted(map(str, range(at, at + len(keys)))) for at in (0, 1)))

    def refuse_second_table(self, rows: list[Row]) -> None:
        """Refuse a header among the data: the first one again, or another after an empty line and any title."""
        first, last = self.rows[self.start].line, self.rows[self.end - 1].line
        header = [] if self.header is None else self.rows[self.header].cells
        is_apart = False
        for row, below in pairwise(rows):
            if (is_apart or row.cells == header) and first < row.line < last and sum(map(bool, row.cells)) > 1:
                words = [at for at, text in enumerate(row.cells[: len(below.cells)]) if is_word(text)]
                is_header = not any(map(is_number, row.cells)) and any(is_number(below.cells[at]) for at in words)
                if is_header and (row.cells[:1] == header[:1] or not self._has_class(row)):
                    message = later(
                        "%(place)s seems to start a second table. Give one table at a time or, if both hold cases of "
                        "one study, delete the second header.",
                        place=place(row.line),
                    )
                    raise TableError("second_table", message, self._field, row.line)
            is_apart = not any(row.cells) or (is_apart and not any(map(is_number, row.cells)))

    def _row_name(self, at: int) -> str:
        """The row's first cell, unless it comes again in its column, as a class or a grade would."""
        column, text = next(pair for pair in zip(self._columns, self.rows[at].cells, strict=False) if pair[1])
        return "" if not is_word(text) or column.keys[class_key(text)] > 1 else text

    def _is_total(self, at: int) -> bool:
        name = self._row_name(at)
        return names_total(name) and (" " not in name or self._layout != "cases" or not self._has_class(self.rows[at]))

    def _is_footer(self, at: int) -> bool:
        row, name = self.rows[at], self._row_name(at)
        if not name:
            return False
        if self._is_total(at):
            return True
        if names_summary(name) and self._layout != "counts":
            # Max may be a patient, unless the row has no class or stands with others of its kind.
            others = [other for other in (at - 1, at + 1) if self.start <= other < len(self.rows)]
            return not self._has_class(row) or any(names_summary(self._row_name(other)) for other in others)
        column = self._columns[row.cells.index(name)]
        if _NOTE.match(name) and not self._has_class(row):
            return 2 * sum(bool(_NOTE.match(text)) for text in column.sample) < len(column.sample)
        is_sentence = " " in name and 2 * sum(" " in text for text in column.sample) < len(column.sample)
        is_alone = self._layout == "cases" and column.is_numeric and sum(map(bool, row.cells)) == 1 < len(self._used)
        return self._is_text(row) and (is_sentence or is_alone or (self._is_spaced and len(row.cells) > 1))
