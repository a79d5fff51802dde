"""Two lists, of labels and of scores."""

from dataclasses import dataclass, replace

import numpy as np

from ..i18n import later
from ..problems import InputError
from .cells import Cells
from .dataset import Dataset
from .errors import check_rows, shorten
from .labels import categories, choose_positive, class_key, classes
from .number import QUOTES, is_number, is_word
from .pasted import Pasted
from .request import Cell, Limits, Reading
from .scores import Style, grade_words, read_marker

Given = Pasted | list[Cell]


@dataclass(frozen=True)
class _List:
    cells: Cells
    spare: int = 0  # empty cells after the last value
    heading: str | None = None

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def leading(self) -> int:
        """Empty cells before the first value."""
        return 0 if self.cells.text(0).strip() else int(self.cells.blank.argmin())

    def without(self, rows: int) -> "_List":
        return replace(self, cells=self.cells.take(slice(rows, None))) if rows else self

    def may_have_heading(self) -> bool:
        """Its first value is a word that does not come again."""
        first = self.cells.text(self.leading).strip().strip(QUOTES)
        if not is_word(first) or first[:1].isdigit() or len(self) < 3:
            return False
        tally, texts, key = self.cells.tally, self.cells.texts, class_key(first)
        if len(tally) > 1000:
            return True
        others = {class_key(texts[code]) for code in tally} - {key, ""}
        repeats = sum(count for code, count in tally.items() if class_key(texts[code]) == key)
        return repeats == 1 and (len(others) > 1 or not any(map(is_word, others)))

    def headed(self) -> "_List":
        heading = shorten(self.cells.text(self.leading).strip().strip(QUOTES), 200)
        return replace(self.without(self.leading + 1), heading=heading)

    def padded(self, length: int) -> Cells:
        cells, added = self.cells, length - len(self)
        if not added:
            return cells
        return replace(
            cells,
            texts=[*cells.texts, ""],
            codes=np.pad(cells.codes, (0, added), constant_values=len(cells.texts)),
            lines=np.concatenate([cells.lines, cells.lines[-1] + np.arange(1, added + 1, dtype=np.int32)]),
            bare=None if cells.bare is None else np.pad(cells.bare, (0, added), constant_values=np.nan),
        )


def _fit(labels: _List, scores: _List) -> bool:
    return max(len(labels), len(scores)) <= min(len(labels) + labels.spare, len(scores) + scores.spare)


def _line_up(labels: _List, scores: _List) -> tuple[_List, _List] | None:
    """Without headings. An empty first line is a missing value, unless the lists match only without it."""
    label_heading, score_heading = labels.may_have_heading(), scores.may_have_heading()
    tries = [(labels.headed(), scores.headed())] if label_heading and score_heading else []
    tries.append((labels, scores))
    if label_heading != score_heading:
        tries.append((labels.headed(), scores) if label_heading else (labels, scores.headed()))
    if labels.leading or scores.leading:
        tries.append((labels.without(labels.leading), scores.without(scores.leading)))
    return next((pair for pair in tries if _fit(*pair)), None)


def _list(given: Given, field: str, style: Style, limits: Limits, by_line: bool) -> _List:
    if isinstance(given, Pasted):
        return _List(given.cells(style, by_line), given.spare)
    check_rows(len(given), limits.max_rows, field)
    return _List(Cells.of(given, np.arange(1, len(given) + 1, dtype=np.int32), field, by_item=True))


def _is_read_by_line(given: Given, other: Given) -> bool:
    """Whether each line is one value, whatever spaces it has: the other list has a value for each line."""
    if not isinstance(given, Pasted) or given.is_column or given.lines == 1 or given.is_printout:
        return False
    if not isinstance(other, Pasted):
        return given.lines == len(other) and given.could_be_column()
    same_lines = _fit_lines(given, other)
    if other.is_column and same_lines:
        return not given.is_block or given.could_be_column()
    one_each = same_lines and other.could_be_column() and given.items != other.items
    return (one_each or given.lines == other.items) and given.could_be_column()


def _fit_lines(first: Pasted, second: Pasted) -> bool:
    return max(first.lines, second.lines) <= min(first.lines + first.spare, second.lines + second.spare)


def _pair(given: tuple[Given, Given], style: Style, limits: Limits) -> tuple[_List, _List]:
    lists = []
    for field, one, other in (("labels", *given), ("scores", *given[::-1])):
        by_line = _is_read_by_line(one, other)
        if isinstance(one, Pasted) and not by_line and one.is_block:
            message = later("This field holds several columns. Paste one column here, or use “Table / file”.")
            raise InputError("length_mismatch", message, field)
        lists.append(_list(one, field, style, limits, by_line))
    labels, scores = lists
    if pair := _line_up(labels, scores):
        return pair
    message = later(
        "The lists differ in length. Labels: %(labels)s. Scores: %(scores)s. Each case needs one of each; write NA "
        "for a missing value.",
        labels=len(labels) - labels.may_have_heading(),
        scores=len(scores) - scores.may_have_heading(),
    )
    raise InputError("length_mismatch", message, "scores")


def _check_not_swapped(labels: Cells, scores: Cells, reading: Reading) -> None:
    if len(scores.tally) > 20 or not all(is_number(labels.text(row)) or labels.blank[row] for row in (0, -1)):
        return
    if categories(labels, 2) is not None or (as_classes := categories(scores, 2)) is None:
        return
    chosen = reading.positive and categories(labels, 20) and class_key(reading.positive) not in as_classes.names
    if len(as_classes.names) == 2 and not chosen and not (reading.grades and grade_words(scores)):
        message = later("The labels have many values and the scores only two. The two fields look swapped.")
        raise InputError("swapped_inputs", message, "labels")


def read_lists(given_labels: Given, given_scores: Given, reading: Reading, limits: Limits) -> Dataset:
    style = Style(reading.decimal, semicolons=isinstance(given_scores, Pasted) and ";" in given_scores.text)
    first, second = _pair((given_labels, given_scores), style, limits)
    rows = max(len(first), len(second))
    check_rows(rows, limits.max_rows, "scores")
    labels, scores = first.padded(rows), second.padded(rows)
    if labels.blank.any() and (is_empty := labels.blank & scores.blank).any():
        labels, scores = labels.take(~is_empty), scores.take(~is_empty)
    if len(labels):
        _check_not_swapped(labels, scores, reading)
    marker, notices = read_marker(second.heading or "score", scores, style, reading.grades)
    found = classes(labels, limits.max_classes)
    positive = choose_positive(found, reading.positive, "labels")
    return Dataset(found, positive, (marker,), scores.lines, label_column=first.heading, notices=tuple(notices))
