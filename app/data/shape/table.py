"""A table whose shape is settled: named columns, which are read in full only when they are wanted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ...i18n import later
from ...problems import Notice
from ..cells import CellColumn
from ..dataset import Categories
from ..errors import MOST_OFFERS, TableError, check_rows, listing, shorten
from ..formats.records import Row
from ..profile import Profile, TableProfile
from ..values.ids import has_repeats
from ..values.labels import categories
from ..values.number import unquoted
from ..values.scores import NumberStyle, read_counts
from ..values.vocabulary import names_subtotal

MOST_COUNTS = 250_000  # in a table of counts by grade, where a cell of two bytes becomes a whole row
# For an id that comes again. Of a million shuffled rows, two for each patient, so many hold about fifty pairs.
ROWS_SEARCHED = 10_000


def column_names(header: list[str], width: int) -> list[str]:
    """A distinct name for each column. One that has none is named by its position, as #2."""
    names: dict[str, None] = {}
    for at, text in enumerate([*header, *[""] * width][:width]):
        name = shorten(unquoted(text.removeprefix("# ").strip("*")).strip("*"), 200) or f"#{at + 1}"
        while name in names:
            name = f"{name} #{at + 1}"
        names[name] = None
    return list(names)


@dataclass
class SourceTable:
    profile: TableProfile
    style: NumberStyle
    read: Callable[[Sequence[Profile]], dict[int, CellColumn]]  # every row of these columns, by position, in one pass
    read_start: Callable[[Profile], CellColumn]  # a column's first ROWS_SEARCHED or so, with every digit kept
    skipped: Sequence[Row] = ()  # titles, notes and totals above and below the data
    row_names: Profile | None = None  # the first column, if it marks some rows as subtotals
    is_ragged: bool = False  # the rows differ in their number of cells
    explain_line: Callable[[int], None] = lambda line: None  # raises if the shape near a faulty line shows its cause
    classes: dict[Profile, Categories] = field(default_factory=dict, init=False)  # of the columns surveyed
    _loaded: dict[int, CellColumn] = field(default_factory=dict, init=False)

    def load(self, columns: Sequence[Profile]) -> list[CellColumn]:
        """Every row of these columns, without the subtotals. A column is read only once."""
        if unread := [column for column in (*columns, self.row_names) if column and column.at not in self._loaded]:
            self._loaded |= self.read(unread)
            check_rows(len(self._loaded[unread[0].at]), self.profile.limits.max_rows, self.profile.field)
        loaded = [self._loaded[column.at] for column in columns]
        return [cells.take(~self._is_subtotal) for cells in loaded] if self.row_names else loaded

    def complete_profile(
        self, classes: Sequence[Profile], counts: Sequence[Profile], likely: Sequence[Profile], ids: Sequence[Profile]
    ) -> TableProfile:
        """Read the columns of a survey, and add to the profile what only all their rows can show."""
        limits = self.profile.limits
        self.load([*classes, *likely, *counts])
        for column, cells in zip(classes, self.load(classes), strict=True):
            if found := categories(cells, limits.max_classes):
                self.classes[column] = found
        counted = dict(zip(counts, self.load(counts), strict=True))
        cells_counted = sum(map(len, counted.values()))
        check_rows(cells_counted, limits.max_rows, self.profile.field)
        if cells_counted > MOST_COUNTS:
            message = later(
                "A table of counts may have %(limit)s counts. Give a row for each score and class instead, with a "
                "count column.",
                limit=MOST_COUNTS,
            )
            # A link that is `too_large` stays shut. With another code, it opens with a count column.
            raise TableError("invalid_option", message, self.profile.field)
        self.profile = replace(
            self.profile,
            classes={column: found.names for column, found in self.classes.items()},
            counts={column: read_counts(cells, self.style, blank_is_zero=True) for column, cells in counted.items()},
            repeating_ids=[column for column in ids if has_repeats(self.read_start(column))],
        )
        return self.profile

    @cached_property
    def _is_subtotal(self) -> NDArray[np.bool_]:
        assert self.row_names
        names = self._loaded[self.row_names.at]
        return np.isin(names.codes, [code for code in names.tally if names_subtotal(names.texts[code])])

    def notices(self, also_skipped: Sequence[Row] = ()) -> list[Notice]:
        """A notice that lists the lines which were passed over, if any were."""
        skipped = [*self.skipped, *also_skipped]
        if self.row_names:
            names, rows = self._loaded[self.row_names.at], np.flatnonzero(self._is_subtotal)[: MOST_OFFERS + 1]
            skipped += [Row(int(names.lines[row]), [names.text(row)]) for row in rows.tolist()]
        if not skipped:
            return []
        named = listing(f"{row.line} (“{shorten(' '.join(filter(None, row.cells)), 30)}”)" for row in sorted(skipped))
        return [Notice("rows_skipped", later("Lines passed over as titles, notes or totals: %(rows)s.", rows=named))]
