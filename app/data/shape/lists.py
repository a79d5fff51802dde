"""Two lists, of labels and of scores, lined up row for row."""

from dataclasses import dataclass, replace

import numpy as np

from ...i18n import later
from ...problems import InputError
from ..cells import CellColumn
from ..errors import check_rows, shorten
from ..formats.pasted import PastedList
from ..formats.typed import TypedList, typed_cells
from ..lines import FromOne
from ..packed import held
from ..request import Limits, Reading
from ..values.labels import class_key
from ..values.number import is_word, unquoted
from ..values.scores import NumberStyle

GivenList = PastedList | TypedList


@dataclass(frozen=True)
class TwoLists:
    """Columns of one length. A list of scores has one column, and an array of them may have one for each class."""

    labels: CellColumn
    scores: list[CellColumn]
    label_name: str | None
    score_names: list[str]  # empty where a column has none
    style: NumberStyle
    labels_are_pasted: bool


def paired(labels: GivenList, scores: GivenList, reading: Reading, limits: Limits) -> TwoLists:
    style = NumberStyle(reading.decimal, semicolons=isinstance(scores, PastedList) and ";" in scores.text)
    first, second = _line_up(_list(labels, scores, "labels", style), _list(scores, labels, "scores", style))
    rows = max(len(first), len(second))
    check_rows(rows, limits.max_rows, "scores")
    label_cells, columns, names = first.padded(rows), [second.padded(rows)], [second.heading]
    if isinstance(scores, TypedList):
        columns += [typed_cells(column, columns[0].lines, "scores") for column in scores.columns[1:]]
        names = scores.names
        if isinstance(labels, TypedList):
            _check_same_index(labels, scores)
    elif not first.is_typed and label_cells.blank.any() and (is_empty := label_cells.blank & columns[0].blank).any():
        label_cells, columns = label_cells.take(~is_empty), [columns[0].take(~is_empty)]
    return TwoLists(label_cells, columns, first.heading or None, names, style, not first.is_typed)


def _check_same_index(labels: TypedList, scores: TypedList) -> None:
    if labels.index is not None and scores.index is not None and not labels.index.equals(scores.index):
        message = later(
            "The labels and the scores have different indexes, so their rows may not match. Align them, or pair them "
            "by position with .to_numpy()."
        )
        raise InputError("length_mismatch", message, "scores")


@dataclass(frozen=True)
class _List:
    """One of the two lists, while they are being lined up. A typed list is never shortened or padded."""

    cells: CellColumn
    spare: int = 0  # empty cells after the last value
    heading: str = ""
    is_typed: bool = False

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def leading(self) -> int:
        """The number of empty cells before the first value."""
        return 0 if self.is_typed or self.cells.text(0).strip() else int(self.cells.blank.argmin())

    def without(self, rows: int) -> "_List":
        return replace(self, cells=self.cells.take(slice(rows, None))) if rows else self

    def may_have_heading(self) -> bool:
        """Whether its first value is a word that does not come again."""
        first = unquoted(self.cells.text(self.leading))
        if self.is_typed or not is_word(first) or first[:1].isdigit() or len(self) < 3:
            return False
        tally, texts, key = self.cells.tally, self.cells.texts, class_key(first)
        if len(tally) > 1000:
            return True
        others = {class_key(texts[code]) for code in tally} - {key, ""}
        repeats = sum(count for code, count in tally.items() if class_key(texts[code]) == key)
        return repeats == 1 and (len(others) > 1 or not any(map(is_word, others)))

    def headed(self) -> "_List":
        """The list with its first value taken as the heading."""
        heading = shorten(unquoted(self.cells.text(self.leading)), 200)
        return replace(self.without(self.leading + 1), heading=heading)

    def padded(self, length: int) -> CellColumn:
        cells, added = self.cells, length - len(self)
        if not added:
            return cells
        return replace(
            cells,
            texts=held(cells.texts, [""]),
            codes=np.pad(cells.codes, (0, added), constant_values=len(cells.texts)),
            lines=np.concatenate([cells.lines, cells.lines[-1] + np.arange(1, added + 1, dtype=np.int32)]),
            numbers=None if cells.numbers is None else np.pad(cells.numbers, (0, added), constant_values=np.nan),
        )


def _fit(labels: _List, scores: _List) -> bool:
    return max(len(labels), len(scores)) <= min(len(labels) + labels.spare, len(scores) + scores.spare)


def _line_up(labels: _List, scores: _List) -> tuple[_List, _List]:
    """Take off any headings. An empty first line is a missing value, unless the lists match only without it."""
    label_heading, score_heading = labels.may_have_heading(), scores.may_have_heading()
    tries = [(labels.headed(), scores.headed())] if label_heading and score_heading else []
    tries.append((labels, scores))
    if label_heading != score_heading:
        tries.append((labels.headed(), scores) if label_heading else (labels, scores.headed()))
    if labels.leading or scores.leading:
        tries.append((labels.without(labels.leading), scores.without(scores.leading)))
    if pair := next((pair for pair in tries if _fit(*pair)), None):
        return pair
    message = later(
        "The lists differ in length. Labels: %(labels)s. Scores: %(scores)s. Each case needs one of each; write NA "
        "for a missing value.",
        labels=len(labels) - label_heading,
        scores=len(scores) - score_heading,
    )
    raise InputError("length_mismatch", message, "scores")


def _list(given: GivenList, other: GivenList, field: str, style: NumberStyle) -> _List:
    if isinstance(given, TypedList):
        return _List(typed_cells(given.columns[0], FromOne(given.rows), field), 0, given.names[0], is_typed=True)
    by_line = _is_read_by_line(given, other)
    if not by_line and given.is_block:
        raise several_columns(field)
    return _List(given.cells(style, by_line), given.spare)


def several_columns(field: str) -> InputError:
    message = later("This field holds several columns. Paste one column here, or use “Table / file”.")
    return InputError("length_mismatch", message, field)


def _is_read_by_line(given: PastedList, other: GivenList) -> bool:
    """Whether each line is one value, whatever spaces it has: the other list has a value for each line."""
    if given.is_column or given.lines == 1 or given.is_printout:
        return False
    if isinstance(other, TypedList):
        return given.lines == other.rows and given.could_be_column()
    same_lines = _fit_lines(given, other)
    if other.is_column and same_lines:
        return not given.is_block or given.could_be_column()
    one_each = same_lines and other.could_be_column() and given.items != other.items
    return (one_each or given.lines == other.items) and given.could_be_column()


def _fit_lines(first: PastedList, second: PastedList) -> bool:
    return max(first.lines, second.lines) <= min(first.lines + first.spare, second.lines + second.spare)
