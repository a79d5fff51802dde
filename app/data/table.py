"""Where a table's header and data are, among titles, units and totals."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest

from ..i18n import later
from ..problems import Notice
from .bulk import FEW_VALUES
from .cells import Cells
from .dataset import Layout
from .errors import check_columns, check_rows, listing, no_data, shorten
from .grid import HEAD, MOST_TURNED_ROWS, TAIL, Grid, Row, RowGrid, Span, uneven_row
from .labels import class_key, recognised_positive
from .number import QUOTES, first_shown_mark, is_missing_score, is_number, is_word
from .request import Limits, Reading
from .scores import Style
from .vocabulary import is_unit, names_class, names_id, names_score, names_summary, names_total, names_truth


@dataclass(frozen=True)
class Profile:
    """A column, as a sample of its cells shows it."""

    at: int
    name: str
    cells: list[str]

    @cached_property
    def values(self) -> Counter[str]:
        return Counter({text: count for text, count in Counter(self.cells).items() if not is_missing_score(text)})

    @cached_property
    def is_numeric(self) -> bool:
        return 2 * sum(count for text, count in self.values.items() if is_number(text)) > self.values.total()

    @cached_property
    def keys(self) -> Counter[str]:
        keys: Counter[str] = Counter()
        for text in filter(None, self.cells):
            keys[class_key(text)] += 1
        return keys

    @property
    def is_whole(self) -> bool:
        return all(class_key(text).lstrip("-").isdigit() for text in self.values)

    @cached_property
    def is_row_number(self) -> bool:
        first = [text for text in self.cells[: HEAD // 2] if text]
        if len(first) < 3 or not all(text.isascii() and text.isdigit() and len(text) < 20 for text in first):
            return False
        return all(int(after) - int(before) == 1 for before, after in pairwise(first))


def _profiles(rows: list[Row]) -> list[Profile]:
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    return [Profile(at, "", list(cells)) for at, cells in enumerate(columns)]


def _is_known_name(text: str) -> bool:
    return names_truth(text) or names_class(text) or names_score(text) or names_id(text)


class _Judge:
    """Tells data rows from the rest, by what the columns mostly hold."""

    def __init__(self, rows: list[Row]) -> None:
        self.columns = _profiles(rows)
        # Titles and notes can outnumber the rows of a short table.
        with_numbers = [row for row in rows if any(map(is_number, row.cells))]
        self.numeric = {column.at for column in _profiles(with_numbers) if column.is_numeric}
        self.used = [column.at for column in _profiles(with_numbers or rows) if any(column.cells)]

    def _numbers(self, row: Row) -> list[str]:
        return [text for at, text in enumerate(row.cells) if at in self.numeric and not is_missing_score(text)]

    def recurs(self, row: Row) -> bool:
        return any(
            not is_missing_score(text) and len(column.values) <= FEW_VALUES and column.keys[class_key(text)] > 1
            for column, text in zip(self.columns, row.cells, strict=False)
        )

    def is_data(self, row: Row) -> bool:
        numbers = self._numbers(row)
        return all(map(is_number, numbers)) and (bool(numbers) or self.recurs(row))

    def is_text(self, row: Row) -> bool:
        return not any(map(is_number, self._numbers(row))) and not self.recurs(row) and any(map(is_word, row.cells))

    def filled(self, row: Row) -> list[str]:
        return [row.cells[at] for at in self.used if at < len(row.cells) and row.cells[at]]

    def is_full(self, row: Row) -> bool:
        return len(self.filled(row)) >= max(min(2, len(self.used)), len(self.used) // 2)

    def is_odd_header(self, row: Row) -> bool:
        """One with numbers or a class among its names: grade,0,1 or Disease,Score."""
        numbers = self._numbers(row)
        words = [text for text in numbers if is_word(text) and not text[0].isdigit()]
        if row.cells == ["", *map(str, range(len(row.cells) - 1))]:  # pandas' own names
            return True
        if words and (len(words) == len(numbers) or not self.recurs(row)):
            return True
        lone = [text for column, text in zip(self.columns, row.cells, strict=False) if column.values[text] == 1]
        if any(_is_known_name(text) and not re.search(r"\d", text) for text in lone):
            return True
        # The first column holds the classes that the others are named as.
        return len(row.cells) > 3 and bool(lone) and all(self.columns[0].keys[class_key(x)] for x in row.cells[1:])

    def is_footer(self, row: Row, layout: Layout) -> bool:
        at, first = next((at, text) for at, text in enumerate(row.cells) if text)
        if self.columns[at].keys[class_key(first)] > 1 and not names_total(first):
            return False
        # A summary's name can also be a class or a grade, as "average" is.
        if names_total(first) or (layout != "counts" and names_summary(first)):
            return True
        return self.is_text(row) and re.search(r"[\s:#*(：]", first + " ".join(row.cells[at + 1 : at + 3])) is not None


def _find_header(rows: list[Row], judge: _Judge, layout: Layout) -> tuple[int | None, int]:
    """The index of the header, if there is one, and of the first row of data."""
    start = 0
    for at, row in enumerate(rows[:HEAD]):
        if judge.is_data(row) and (judge.recurs(row) or all(map(judge.is_data, rows[at + 1 : at + 3]))):
            break
        if judge.is_text(row):
            start = at + 1

    def likelihood(at: int) -> tuple[int, bool, int]:
        names = judge.filled(rows[at])
        return sum(not is_unit(name) for name in names), any(map(_is_known_name, names)), at

    if headers := [at for at in range(start) if judge.is_full(rows[at]) and judge.is_text(rows[at])]:
        header = max(headers, key=likelihood)
        following = rows[start : start + 1]
        # Export notes can look like a header, and the real one like data: Disease,Score above rows of "disease".
        if not (following and rows[header].line + 1 < following[0].line and judge.is_odd_header(following[0])):
            return header, start
    if start < len(rows) and (layout != "cases" or judge.is_odd_header(rows[start])):
        return start, start + 1
    return None, start


def _turned(grid: Grid, rows: list[Row], layout: Layout) -> Grid | None:
    """The table set upright, if it has a column for each case."""
    wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
    if not isinstance(grid, RowGrid) or not grid.is_whole or not 2 <= len(wide) <= MOST_TURNED_ROWS:
        return None
    if layout == "cases":
        is_turned = any(len({class_key(text) for text in row.cells[1:] if text}) == 2 for row in wide[:])
        width = max(sum(map(bool, row.cells)) for row in wide)
        is_turned = (is_turned and width > len(wide) + 1 and not all(map(is_word, set(wide[0].cells[:20]) - {""}))) or (
            is_turned and width > 3 and len({class_key(text) for text in wide[0].cells[1:] if text}) == 2
        )
    else:
        stubs = [row.cells[0] for row in wide if not names_total(row.cells[0])]
        is_turned = recognised_positive(stubs[-2:]) is not None and recognised_positive(wide[0].cells[-2:]) is None
    if not is_turned:
        return None
    lines = {row.line for row in wide}
    upright = list(zip_longest(*(row for line, row in zip(grid.lines, grid.rows, strict=True) if line in lines)))
    cells = [["" if cell is None else cell for cell in row] for row in upright]
    return RowGrid(cells, range(1, len(cells) + 1), grid.field, grid.separator.strip(), turned=True)


def _names(header: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for at, text in enumerate([*header, *[""] * width][:width]):
        name = shorten(text.removeprefix("# ").strip(QUOTES + "*"), 200) or f"#{at + 1}"
        while name in names:
            name = f"{name} #{at + 1}"
        names[name] = None
    return list(names)


class Table:
    def __init__(self, grid: Grid, reading: Reading, limits: Limits) -> None:
        rows = [row for row in grid.sample if any(row.cells)]
        if turned := _turned(grid, rows, reading.layout):
            grid, rows = turned, [row for row in turned.sample if any(row.cells)]
        self.grid, self.field, self.limits = grid, grid.field, limits
        check_columns(
            max((len(row.cells) - (row.cells[-1] == "") for row in rows), default=0), limits.max_columns, self.field
        )

        judge = _Judge(rows)
        header_at, start = _find_header(rows, judge, reading.layout)
        end = len(rows)
        while end > max(start, len(rows) - TAIL) and judge.is_footer(rows[end - 1], reading.layout):
            end -= 1
        body = rows[start:end]
        if not body:
            raise no_data(self.field)
        self.skipped = [row for at, row in enumerate(rows) if not start <= at < end and at != header_at]
        self.has_header = header_at is not None
        header = [] if header_at is None else self._aligned(rows[header_at].cells, body)
        width = len(header) or Counter(len(row.cells) for row in body).most_common(1)[0][0]
        if not header and grid.separator not in (",", " "):
            width = max(len(row.cells) for row in body)
        # Rows that the sample missed lie between the lines that are known not to be data.
        first = rows[start - 1].line + 1 if start and not grid.is_whole and body[0].line > HEAD else body[0].line
        tail_is_empty = body[-1].line <= grid.sample[-1].line - TAIL
        last = (rows[end].line - 1 if end < len(rows) else grid.sample[-1].line) if tail_is_empty else body[-1].line
        self.span = Span(1 if not start and body[0].line > HEAD else first, last, width)

        profiles = _profiles([*body, Row(0, [""] * width)])[:width]
        self.profiles = [
            Profile(column.at, name, column.cells[:-1])
            for column, name in zip(profiles, _names(header, width), strict=True)
            if any(column.cells) or any(header[column.at : column.at + 1])
        ]
        self.unnamed = {at for at, text in enumerate(header) if not text}
        marks = {first_shown_mark(list(column.values)[:40]) for column in self.profiles if column.is_numeric} - {None}
        self.style = Style(reading.decimal, grid.separator == ";", marks.pop() if len(marks) == 1 else None)
        self._loaded: dict[int, Cells] = {}

    def _aligned(self, header: list[str], body: list[Row]) -> list[str]:
        """R and pandas write no name over their row names."""
        if self.grid.separator == " " and header[0] == "#":
            header = header[1:]
        if not all(len(row.cells) == len(header) + 1 for row in body) or not any(row.cells[-1] for row in body):
            return header
        if len({row.cells[0] for row in body}) < len(body):
            raise uneven_row(body[0].line, self.field)
        return ["", *header]

    def load(self, columns: list[Profile]) -> list[Cells]:
        """Every row of these columns, in one pass."""
        wanted = {
            column.at: self.style.bulk_mark(list(column.values)) if len(column.values) > FEW_VALUES else None
            for column in columns
            if column.at not in self._loaded
        }
        if wanted:
            self._loaded |= self.grid.columns(self.span, wanted)
            check_rows(len(self._loaded[columns[0].at]), self.limits.max_rows, self.field)
        return [self._loaded[column.at] for column in columns]

    def notices(self) -> list[Notice]:
        if not self.skipped:
            return []
        rows = listing(f"{row.line} (“{shorten(' '.join(filter(None, row.cells)), 30)}”)" for row in self.skipped)
        return [Notice("rows_skipped", later("Lines passed over as titles, notes or totals: %(rows)s.", rows=rows))]
