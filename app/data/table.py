"""A table: its columns by name, and the rows that hold data."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, zip_longest

import numpy as np
from numpy.typing import NDArray

from ..i18n import later
from ..problems import Notice
from .bulk import Guess
from .cells import Cells
from .dataset import Layout
from .errors import MOST_OFFERS, TableError, check_columns, check_rows, listing, no_data, shorten
from .grid import MOST_TURNED_ROWS, Grid, Row, RowGrid, Span, uneven_row
from .labels import class_key, recognised_positive
from .number import QUOTES, first_shown_mark, is_number, is_word
from .outline import Outline
from .profile import Profile, profiles
from .request import Limits, Reading
from .scores import Style
from .vocabulary import names_total


def _is_two_valued(row: Row) -> bool:
    texts = set(row.cells[1:]) - {"", "NA"}
    return len(texts) < 10 and len(set(map(class_key, texts))) == 2


def _is_on_its_side(rows: list[Row], layout: Layout) -> bool:
    if layout != "cases":
        stubs = [row.cells[0] for row in rows if not names_total(row.cells[0])]
        return recognised_positive(stubs[-2:]) is not None and recognised_positive(rows[0].cells[-2:]) is None
    if max(sum(map(bool, row.cells)) for row in rows) <= len(rows) + 1:
        return False
    names = [text for text in rows[0].cells[:20] if text]
    is_header = len(set(names)) == len(names) and all(map(is_word, names))
    return any(map(_is_two_valued, rows)) and not is_header


def _upright(grid: Grid, layout: Layout) -> Grid:
    """With a row for each case, where it had a column for each."""
    if not isinstance(grid, RowGrid) or not grid.is_whole:
        return grid
    wide = {at: row for at, row in enumerate(grid.sample) if sum(map(bool, row.cells)) > 1}
    if not 2 <= len(wide) <= MOST_TURNED_ROWS or not _is_on_its_side(list(wide.values()), layout):
        return grid
    rows = list(zip_longest(*(grid.rows[at] for at in wide), fillvalue=""))
    if grid.separator == " " and len({len(row.cells) for row in wide.values()}) > 1 and layout != "classes":
        raise uneven_row(list(wide.values())[-1].line, grid.field)
    return RowGrid(rows, range(1, len(rows) + 1), grid.field, grid.separator.strip(), turned=True)


def _names_subtotal(text: str) -> bool:
    return " " not in text.strip() and names_total(text)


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
        self.grid = grid = grid if reading.verbatim else _upright(grid, reading.layout)
        self.field, self.limits, self._verbatim = grid.field, limits, reading.verbatim
        widest = max((len(row.cells) - (row.cells[-1] == "") for row in grid.sample if row.cells), default=0)
        check_columns(widest, limits.max_columns, self.field)
        outline = Outline(grid, reading)
        rows, body = outline.rows, outline.body
        if not body:
            raise no_data(self.field)
        self._skipped = [row for at, row in enumerate(rows[: outline.start]) if at != outline.header]
        self._skipped += rows[outline.end :]

        self.has_header = outline.header is not None
        header = [] if outline.header is None else self._aligned(rows[outline.header].cells, body)
        widths = Counter(len(row.cells) for row in body)
        # Between commas or spaces, a longer row may be a number that was cut in two.
        width = len(header) or (widths.most_common(1)[0][0] if grid.separator in (",", " ") else max(widths))
        above = rows[outline.start - 1].line if outline.start else 0
        first = next(row.line for row in grid.sample if row.line > above)
        self._span = Span(first, rows[outline.end].line - 1 if rows[outline.end :] else grid.sample[-1].line, width)

        columns = profiles([*body, Row(0, [""] * width)])
        self.profiles = [
            Profile(column.at, name, column.cells[:-1])
            for column, name in zip(columns, _names(header, width), strict=False)
            if any(column.cells) or any(header[column.at : column.at + 1])
        ]
        if not self.profiles:
            raise no_data(self.field)
        if grid.separator == "," and not header:
            self._check_not_cut(body[0].line)
        self.unnamed = {at for at, text in enumerate(header) if not text}
        marks = {first_shown_mark(list(column.values)[:20]) for column in self.profiles if column.is_numeric} - {None}
        # A sheet's own numbers say nothing of those that were typed as text.
        nearby = marks.pop() if len(marks) == 1 and grid.separator else None
        self.style = Style(reading.decimal, grid.separator == ";", nearby)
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

    def _check_not_cut(self, line: int) -> None:
        for whole, decimals in pairwise(self.profiles):
            if set(whole.cells) == {"0"} and len(decimals.values) > 2 and all(map(str.isdigit, decimals.values)):
                message = later(
                    "Commas seem both to separate the cells and to mark decimals, as in 1,0,35. Put semicolons "
                    "between the cells, or add a header row."
                )
                raise TableError("ambiguous_number", message, self.field, line)

    def load(self, columns: list[Profile]) -> list[Cells]:
        """Every row of these columns, in one pass."""
        unread = [column for column in (*columns, *self._stubs) if column.at not in self._loaded]
        if unread:
            read = self.grid.columns(self._span, {c.at: Guess.of(set(c.cells), self.style) for c in unread})
            check_rows(len(read[unread[0].at]), self.limits.max_rows, self.field)
            self._loaded |= read
        if not self._stubs:
            return [self._loaded[column.at] for column in columns]
        return [self._loaded[column.at].take(~self._is_subtotal) for column in columns]

    @cached_property
    def _stubs(self) -> list[Profile]:
        """The first column, if it names subtotals among the rows. In a column of classes, "total" may be one."""
        first = self.profiles[0]
        totals = [] if self._verbatim else [x for x in first.values if not is_number(x) and _names_subtotal(x)]
        is_id = 2 * len(first.values) > first.values.total() > 4
        return [first] if totals and (is_id or any(text.lower().startswith(("sub", "小")) for text in totals)) else []

    @cached_property
    def _is_subtotal(self) -> NDArray[np.bool_]:
        stubs = self._loaded[self._stubs[0].at]
        return np.isin(stubs.codes, [code for code in stubs.tally if _names_subtotal(stubs.texts[code])])

    def notices(self, also_skipped: Sequence[Row] = ()) -> list[Notice]:
        skipped = [*self._skipped, *also_skipped]
        for stubs in (self._loaded[column.at] for column in self._stubs):
            rows = np.flatnonzero(self._is_subtotal)[: MOST_OFFERS + 1].tolist()
            skipped += [Row(int(stubs.lines[row]), [stubs.text(row)]) for row in rows]
        if not skipped:
            return []
        named = listing(f"{row.line} (“{shorten(' '.join(filter(None, row.cells)), 30)}”)" for row in sorted(skipped))
        return [Notice("rows_skipped", later("Lines passed over as titles, notes or totals: %(rows)s.", rows=named))]
