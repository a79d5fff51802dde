"""The Dataset of a 2×2 table. A negative result scores 0 and a positive one 1, with the threshold between them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ...i18n import later
from ...problems import InputError, Notice, Remedy
from ..cells import CellColumn
from ..dataset import Categories, Dataset, Marker, RoleColumn
from ..errors import TableError, listing, shorten
from ..lines import FromOne
from ..request import Limits, Reading
from ..roles import COUNTS
from ..shape.two_by_two import Side, TwoByTwo
from ..values.labels import choose_positive, class_name
from ..values.scores import NumberStyle, check_total, read_counts
from ..values.sides import leans_to_truth, positive_side

_RESULT = "test"


def _dataset(
    counts: Sequence[Sequence[int]],
    classes: Sequence[str],
    positive: str | None,
    lines: Sequence[int],
    field: str,
    limits: Limits,
) -> Dataset:
    """`counts` has a row for the negative result and then one for the positive, each with a count for each class."""
    cells = np.array(counts, np.int64)
    check_total(cells, limits.max_total_count, field)
    if not (sizes := cells.sum(axis=0)).all():
        message = later(
            "No case is “%(name)s”. A ROC curve needs cases of two classes.", name=shorten(classes[sizes.argmin()])
        )
        raise TableError("one_class", message, field)
    results, codes = np.nonzero(cells)
    labels, weights = Categories(tuple(classes), codes.astype(np.int32)), cells[results, codes]
    return Dataset(
        labels,
        choose_positive(labels, positive, field, weights),
        (Marker(_RESULT, results.astype(np.float64)),),
        np.array(lines, np.int32)[results],
        {COUNTS.key: RoleColumn(None, weights)},
        layout="counts",
        threshold=0.5,
    )


def _cell(field: str, given: object) -> int:
    # A count has no decimals, so the mark in 1,200 or 1.200 is between thousands.
    style = NumberStyle("comma" if isinstance(given, str) and "." in given[-4:-3] else "point")
    try:
        if not isinstance(given, bool):
            return int(read_counts(CellColumn.of([given], FromOne(1), field), style)[0])
    except TableError:
        pass
    message = later("“%(field)s” must be a count: a whole number, 0 or more.", field=field)
    raise InputError("not_a_number", message, field)


def assemble_cells(cells: Mapping[str, object], reading: Reading, limits: Limits) -> Dataset:
    """`cells` has the fields tp, fp, fn and tn, with None for one that was left empty."""
    if empty := [field for field, given in cells.items() if given is None]:
        message = later("A 2×2 table needs all four counts. Add: %(fields)s.", fields=listing(empty))
        raise InputError("no_data", message, empty[0])
    tp, fp, fn, tn = (_cell(field, cells[field]) for field in ("tp", "fp", "fn", "tn"))
    field = "fp" if tp + fn and not fp + tn else "tp"
    return _dataset([[fn, tn], [tp, fp]], ("positive", "negative"), reading.positive, (2, 1), field, limits)


def _leaning(side: Side) -> int:
    return leans_to_truth(side.names) + leans_to_truth([side.title])


def _choice(truth_in: str) -> Remedy:
    label = later("The rows are the true classes") if truth_in == "rows" else later("The columns are the true classes")
    return Remedy(label, {"truth_in": truth_in, "positive": ""})


def assemble_two_by_two(table: TwoByTwo, reading: Reading, limits: Limits) -> Dataset | None:
    """None if the results are no pair such as positive and negative, which makes it a table of two grades."""
    sides = {"rows": table.rows, "columns": table.columns}
    is_pair = {name: positive_side(side.names) is not None for name, side in sides.items()}
    lean = _leaning(table.rows) - _leaning(table.columns)
    truth_in = reading.truth_in or ("rows" if lean > 0 else "columns" if lean or reading.layout == "counts" else None)
    if truth_in is None:
        if not all(is_pair.values()):
            return None
        message = later("This is a 2×2 table. Are the true classes in its columns, or in its rows?")
        raise TableError("truth_needed", message, "truth_in", remedies=[_choice("columns"), _choice("rows")])
    results_in = "rows" if truth_in == "columns" else "columns"
    truth, results = sides[truth_in], sides[results_in]
    called = positive_side(results.names)
    # With no layout, two rows under "label, low, high" may as well be two cases.
    if called is None or not (is_pair[truth_in] or reading.layout == "counts" or _leaning(results) < 0):
        return None

    counts = table.counts if results_in == "rows" else list(zip(*table.counts, strict=True))
    classes, order = [class_name(name) for name in truth.names], (1 - called, called)
    sick = positive_side(truth.names)
    positive = reading.positive or (None if sick is None else classes[sick])
    dataset = _dataset(
        [counts[at] for at in order], classes, positive, [table.lines[at] for at in order], table.field, limits
    )
    if reading.truth_in:
        return dataset
    message = later(
        "This was read as a 2×2 table, with “%(first)s” and “%(second)s” as the true classes, and “%(result)s” as a "
        "positive result.",
        first=shorten(classes[0]),
        second=shorten(classes[1]),
        result=shorten(results.names[called]),
    )
    return replace(dataset, notices=(Notice("truth_assumed", message, (_choice(results_in),) * is_pair[truth_in]),))
