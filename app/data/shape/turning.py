"""Tables that are rearranged before their columns mean anything: those on their side, and counts such as 17/1928."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, zip_longest

from ...i18n import later
from ..dataset import Layout
from ..errors import TableError
from ..formats.grid import MOST_TURNED_ROWS, Grid, RowGrid, uneven_row
from ..formats.records import Row
from ..offers import layout_offer
from ..packed import held
from ..request import Cell, Reading
from ..values.labels import class_key, recognised_positive
from ..values.number import is_word
from ..values.scales import on_known_scale
from ..values.vocabulary import names_everyone, names_share, names_total

_MOST_TURNED_CASE_ROWS = 4
_FRACTION = re.compile(r"(.+?)\t(\d[\d,.]*)\s*/\s*(\d[\d,.]*)")
_GRADE = re.compile(r"[A-Za-z][-+\d]?|[<>≤≥]?=? ?\d.*")


def rearranged(grid: Grid, reading: Reading) -> Grid:
    """The grid with a row for each case or grade, and one value in each cell."""
    if not isinstance(grid, RowGrid) or not grid.is_whole or reading.verbatim:
        return grid
    may_ask = reading.layout == "cases" and not reading.label_column
    if (may_ask or reading.layout == "counts") and (split := _split_fractions(grid)):
        if may_ask:
            raise _other_layout(["counts"])
        return split
    found = ((at, row) for at, row in enumerate(grid.sample) if sum(map(bool, row.cells)) > 1)
    wide = dict(islice(found, MOST_TURNED_ROWS + 1))
    rows = list(wide.values())
    if not 2 <= len(rows) <= MOST_TURNED_ROWS:
        return grid
    if reading.layout != "cases":
        return _turned(grid, wide, reading.layout) if _has_classes_in_rows(rows) else grid
    if may_ask and _has_classes_in_rows(rows) and _is_all_numbers(rows) and _width(rows) > len(_own_names(rows)):
        are_whole = all(re.fullmatch(r"\d*|[1-9]\d*[,. ]\d{3}|.*%", c) for row in rows[-2:] for c in row.cells[1:])
        raise _other_layout(["counts"] if _is_headed(rows) else ["classes", "counts"] if are_whole else ["classes"])
    return _turned(grid, wide, "cases") if _has_cases_in_columns(rows) else grid


def _other_layout(layouts: list[Layout]) -> TableError:
    message = later("The rows of this table do not seem to be cases. Choose how to read it.")
    return TableError("too_many_classes", message, "layout", remedies=list(map(layout_offer, layouts)))


def _width(rows: list[Row]) -> int:
    return max(sum(map(bool, row.cells)) for row in rows)


def _own_names(rows: list[Row]) -> list[str]:
    """The rows' first cells, without those of totals and rates."""
    return [name for row in rows if not names_total(name := row.cells[0]) and not names_share(name)]


def _is_all_numbers(rows: list[Row]) -> bool:
    """Whether each row under the first has a name of its own, and then only numbers."""
    names = [row.cells[0] for row in rows[1:]]
    are_named = len(set(names)) == len(names) and all(map(is_word, names))
    return are_named and not any(is_word(cell) for row in rows[1:] for cell in row.cells[1:])


def _is_two_valued(row: Row) -> bool:
    texts: set[str] = set()
    for text in islice(row.cells, 1, None):
        if text not in texts and text not in ("", "NA"):
            texts.add(text)
            if len(texts) == 10:
                return False
    return len(set(map(class_key, texts))) == 2


def _has_cases_in_columns(rows: list[Row]) -> bool:
    if len(rows) > _MOST_TURNED_CASE_ROWS or _width(rows) <= len(rows) + 1:
        return False
    names = [text for text in rows[0].cells[:20] if text]
    is_header = len(set(names)) == len(names) and all(map(is_word, names))
    return any(map(_is_two_valued, rows)) and not is_header


def _names_classes(names: list[str]) -> bool:
    """Whether two of the names are a pair such as good and bad, or one is a total with one class beside it."""
    names = [name for name in names[:10] if name and not names_share(name)]
    if len(names) == 2 and any(map(names_everyone, names)) and all(map(is_word, names)):
        return True
    return any(recognised_positive(two) is not None for two in combinations(names, 2))


def _is_headed(rows: list[Row]) -> bool:
    """Whether the first row names the grades, and is not a class itself."""
    names = [row.cells[0] for row in rows if not names_share(row.cells[0])]
    is_class = recognised_positive(names[:2]) is not None or (len(names) == 2 and _names_classes(names))
    return not is_class or any(map(is_word, rows[0].cells[1:]))


def _has_classes_in_rows(rows: list[Row]) -> bool:
    names, header = [row.cells[0] for row in rows], [cell for cell in rows[0].cells[1:] if cell]
    grades = [cell for cell in header if not names_total(cell)]
    if _names_classes(header[:2]):
        return False
    own = _own_names(rows)
    if recognised_positive(own[-2:]) is not None and not _names_classes(header):
        return True
    are_grades = len(grades) > 2 and (on_known_scale(grades) or all(map(_GRADE.fullmatch, grades)))
    is_two_rows = len(own) <= 3 and is_word(names[-1]) and not any(map(_GRADE.fullmatch, names[1:]))
    return len(grades) > 2 and (_names_classes(names[1:]) or bool(are_grades and is_two_rows))


@dataclass(frozen=True)
class _Columns:
    """The columns of some long rows. Each is made when it is wanted, so that they take no memory."""

    rows: list[Sequence[Cell]]

    def __len__(self) -> int:
        return max(map(len, self.rows))

    def __iter__(self) -> Iterator[Sequence[Cell]]:
        return zip_longest(*self.rows, fillvalue="")

    def __getitem__(self, at: int) -> Sequence[Cell]:
        return [row[at] if at < len(row) else "" for row in self.rows]


def _turned(grid: RowGrid, wide: dict[int, Row], layout: Layout) -> Grid:
    rows, sampled = [grid.rows[at] for at in wide], list(wide.values())
    if layout == "counts" and not _is_headed(sampled):
        rows.insert(0, held(["grade"], map(str, range(1, _width(sampled)))))
    elif layout == "counts" and len(rows[0]) + 1 == len(rows[1]) and sampled[1].cells[-1]:  # the corner is left out
        rows[0] = ["grade", *rows[0]]
    if grid.separator == " " and len(set(map(len, rows))) > 1 and layout != "classes":
        raise uneven_row(sampled[-1].line, grid.field)
    columns = _Columns(rows)
    return RowGrid(
        columns, range(1, len(columns) + 1), grid.field, grid.separator.strip(), turned=True, is_text=grid.is_text
    )


def _split_fractions(grid: RowGrid) -> Grid | None:
    """Rows of a grade and two counts with a slash between them, as three cells; None if the rows are not that."""
    if not grid.sample or not any("/" in cell for cell in grid.sample[-1].cells):
        return None
    rows = [row for row in grid.sample if any(row.cells)]
    texts = [re.sub(r"\t?/\t?", "/", "\t".join(filter(None, row.cells))) for row in rows]
    matches = [_FRACTION.fullmatch(text) for text in texts]
    cells = [[match[1].replace("\t", " "), match[2], match[3]] for match in matches if match]
    if len(cells) < 2 or not all(matches[1:]) or len({row[0] for row in cells}) < len(cells):
        return None
    if grid.separator != " " and any(match and "\t" in match[1] for match in matches):
        return None
    if not matches[0]:
        grade, _, counted = texts[0].rpartition("\t")
        names = counted.split("/") if counted.count("/") == 1 else [counted, ""]
        cells.insert(0, [grade.replace("\t", " "), *names])
    return RowGrid(cells, [row.line for row in rows], grid.field, "\t")
