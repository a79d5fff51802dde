"""The Dataset of two lists: labels, and either one list of scores or a column of scores for each class."""

from dataclasses import replace

import numpy as np

from ...i18n import later
from ...problems import InputError, Remedy
from ..cells import NUMBER, CellColumn
from ..dataset import Categories, Dataset
from ..errors import check_markers, listing, shorten
from ..request import Limits, Reading
from ..shape.lists import TwoLists
from ..values.labels import categories, choose_positive, class_key, find_class, read_classes, too_many_classes
from ..values.missing import doubtful_codes, kept_classes
from ..values.number import is_number, read_number
from ..values.scores import grade_words, read_marker, read_numbers, sum_to
from .classes import with_classes

_SUMMED_ROWS = 1000


def assemble_lists(lists: TwoLists, reading: Reading, limits: Limits) -> Dataset:
    if len(lists.scores) > 1:
        return _assemble_by_class(lists, reading, limits)
    labels, scores = categories(lists.labels, limits.max_classes), lists.scores[0]
    if labels is None or len(labels.names) > 2:
        _check_not_swapped(lists.labels, scores, reading)
    marker, notices = read_marker(lists.score_names[0] or "score", scores, lists.style, reading)
    if labels is None:
        raise too_many_classes(limits.max_classes, "labels")
    dataset = Dataset(labels, 0, (marker,), scores.lines, label_column=lists.label_name, notices=tuple(notices))
    if lists.labels_are_pasted and (doubt := doubtful_codes(dataset, reading)):
        dataset = replace(dataset, notices=(*dataset.notices, doubt[0]))
    return with_classes(dataset, reading.positive, reading, "labels")


def _check_not_swapped(labels: CellColumn, scores: CellColumn, reading: Reading) -> None:
    """Refuse labels of many numbers beside scores of two values."""
    if len(scores.tally) > 20 or not all(is_number(labels.text(row)) or labels.blank[row] for row in (0, -1)):
        return
    if (as_classes := categories(scores, 2)) is None or len(as_classes.names) < 2:
        return
    chosen = reading.positive and categories(labels, 20) and class_key(reading.positive) not in as_classes.names
    if not chosen and not (reading.grades and grade_words(scores)):
        message = later("The labels have many values and the scores only two. The two fields look swapped.")
        raise InputError("swapped_inputs", message, "labels")


def _assemble_by_class(lists: TwoLists, reading: Reading, limits: Limits) -> Dataset:
    """Scores as `predict_proba` gives them. Of two classes, the positive one's column is used."""
    every = read_classes(lists.labels, limits.max_classes)
    labels = every.only(kept_classes(every.names, reading))
    multiclass = len(labels.names) > 2
    positive = choose_positive(labels, reading.positive or (labels.names[0] if multiclass else None), "labels")
    # A class that is left out may have a column or not.
    by_class = _columns_by_class(lists, every if len(lists.scores) == len(every.names) else labels, reading)
    columns = [by_class[name] for name in labels.names]
    used = {"score": positive}
    if multiclass:
        check_markers(len(columns), limits.max_markers, "scores")
        # The first marker is the one in view.
        used = {labels.names[code]: code for code in (positive, *range(len(columns)))}
    read = [read_marker(name, columns[code], lists.style, reading) for name, code in used.items()]
    return Dataset(
        labels,
        positive,
        tuple(replace(marker, own_class=marker.name if multiclass else None) for marker, _ in read),
        columns[0].lines,
        multiclass=multiclass,
        label_column=lists.label_name,
        notices=tuple(notice for _, notices in read for notice in notices),
    )


def _columns_by_class(lists: TwoLists, labels: Categories, reading: Reading) -> dict[str, CellColumn]:
    """The score column of each class. Columns without names follow the sorted labels, as scikit-learn's do."""

    def sort_key(code: int) -> tuple[float, str]:
        row = int((labels.codes == code).argmax())
        text = lists.labels.text(row)
        number = read_number(text, "point") if lists.labels.codes[row] == NUMBER or lists.labels_are_pasted else None
        return (number.value, "") if number else (0, text)

    codes = range(len(labels.names))
    named = [find_class(labels.names, name) for name in reading.score_classes or lists.score_names if name]
    in_order = sorted(codes, key=sort_key)
    owners = named or list[int | None](in_order)
    if not len(lists.scores) == len(owners) == len(codes) or set(owners) != set(codes):
        message = later(
            "Scores in several columns need one column for each class, either unnamed and in sorted order, or named "
            "as the classes: %(names)s. To compare markers, give a table.",
            names=listing(shorten(labels.names[code]) for code in in_order),
        )
        raise InputError("length_mismatch", message, "scores")
    if not named and len(codes) == 2 and not _are_complements(lists):
        message = later(
            "The two columns of scores do not sum to 1, so they may not be the probabilities of the two classes. Give "
            "one column: for two logits, their difference. To compare markers, give a table."
        )
        classes = [labels.names[code] for code in in_order]
        remedy = Remedy(later("Use each class’s own column"), {"score_classes": classes})
        raise InputError("score_needed", message, "scores", remedies=[remedy])
    return {labels.names[code]: lists.scores[owners.index(code)] for code in codes}


def _are_complements(lists: TwoLists) -> bool:
    """Whether the two columns are p and 1 − p: as shares, as percentages or as logarithms."""
    pairs = np.array([read_numbers(column.take(slice(_SUMMED_ROWS)), lists.style)[0] for column in lists.scores])
    pairs = pairs[:, ~np.isnan(pairs).any(axis=0)]
    with np.errstate(over="ignore", invalid="ignore"):
        return sum_to((1, 100), pairs.sum(axis=0).tolist()) or sum_to((1,), np.exp(pairs).sum(axis=0).tolist())
