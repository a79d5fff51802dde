"""From a request's data to a Dataset, one way: bytes, cells, shape, profiles, a plan or a question, the Dataset."""

import re
from dataclasses import replace
from traceback import clear_frames

from ..i18n import later
from ..problems import InputError, Notice
from .assembly import assemble
from .assembly.class_lists import assemble_class_lists, explain_mix_up
from .assembly.design import listed_design, with_design
from .assembly.lists import assemble_lists
from .assembly.points import CurvePoints, assemble_points
from .assembly.two_by_two import assemble_cells, assemble_two_by_two
from .dataset import Dataset
from .errors import NoCasesError, no_data, reporting
from .formats.grid import Grid, text_grid
from .formats.pasted import PastedList
from .formats.text import utf8
from .formats.typed import TypedList, is_pandas
from .opening import open_table
from .plan import plan, survey
from .plan.design import check_design_fits, check_roles_are_read, design_lists
from .request import Limits, Reading
from .roles import describe_columns
from .shape.frame import small_crosstab
from .shape.lists import GivenList, paired
from .shape.rows import grid_table, is_clearly_a_table
from .shape.table import SourceTable
from .shape.two_by_two import find_two_by_two, refuse_unheaded
from .source import Source
from .values.rates import names_curve
from .values.scores import NumberStyle

_DEFAULT_READING, _DEFAULT_LIMITS = Reading(), Limits()


def read(source: Source, reading: Reading = _DEFAULT_READING, limits: Limits = _DEFAULT_LIMITS) -> Dataset:
    """Read the data in whichever form they have. Raises InputError, and no other."""
    _check_size(source, limits)
    dataset = _read_source(source, reading, limits)
    check_roles_are_read(dataset, source, reading)
    return dataset


def _read_source(source: Source, reading: Reading, limits: Limits) -> Dataset:
    form = source.form()
    crosstab = small_crosstab(source.table, "table", reading) if is_pandas(source.table, "DataFrame") else None
    dataset = (crosstab and _read_two_by_two(crosstab, reading, limits)) or open_table(
        source, reading, limits, lambda grid: _read_grid(grid, reading, limits), lambda t: _read_table(t, reading)
    )
    if dataset:
        return dataset
    if form == "cells":
        return assemble_cells(source.cells, reading, limits)
    if form == "classes":
        positives = _given_list(source.positives, "positives", limits)
        return assemble_class_lists(positives, _given_list(source.negatives, "negatives", limits), reading, limits)
    return _read_lists(source, reading, limits)


def read_points(source: Source, reading: Reading = _DEFAULT_READING, limits: Limits = _DEFAULT_LIMITS) -> CurvePoints:
    """Read a table of the points of a ROC curve, wherever `read` would have found it. Raises InputError."""
    _check_size(source, limits)
    source.form()  # refuses data that are given in two ways

    def from_table(table: SourceTable) -> CurvePoints:
        return assemble_points(table, reading)

    def from_grid(grid: Grid) -> CurvePoints:
        return from_table(grid_table(grid, Reading(decimal=reading.decimal, verbatim=reading.verbatim), limits))

    if points := open_table(source, reading, limits, from_grid, from_table):
        return points
    lists = {"labels": source.labels, "scores": source.scores}
    if not (texts := [(text, field) for field, text in lists.items() if isinstance(text, str) and text.strip()]):
        raise no_data("table")
    text, field = max(texts, key=lambda given: names_curve(re.split(r"[\t\n,;|]", given[0][:1000])))
    return from_grid(text_grid(utf8(text), field, reading.verbatim, limits))


def _check_size(source: Source, limits: Limits) -> None:
    for field, given in vars(source).items():
        if isinstance(given, str | bytes) and len(given) > limits.max_bytes:
            message = later("The data are larger than the limit of %(limit)s bytes.", limit=limits.max_bytes)
            raise InputError("too_large", message, field)


def _read_table(table: SourceTable, reading: Reading) -> Dataset:
    columns = describe_columns(table.profile)
    with reporting(columns=columns):
        if len(columns) == 1 and reading.layout == "cases":
            message = later(
                "This table has only one column, and a ROC curve needs a label and a score for each case. If the "
                "other column is elsewhere, paste each into “Two lists”."
            )
            raise NoCasesError("no_data", message, table.profile.field)
        check_design_fits(reading)
        wanted = survey(table.profile, reading)
        profile = table.complete_profile(wanted.classes, wanted.counts, wanted.likely, wanted.ids)
        return replace(assemble(plan(profile, reading), table, reading), columns=columns)


def _read_two_by_two(grid: Grid, reading: Reading, limits: Limits) -> Dataset | None:
    is_open = reading.layout == "counts" or (reading.layout == "cases" and not reading.label_column)
    if not is_open or reading.verbatim or reading.grades:
        return None
    if (two_by_two := find_two_by_two(grid)) and (dataset := assemble_two_by_two(two_by_two, reading, limits)):
        return dataset
    if not reading.positive:
        refuse_unheaded(grid)
    return None


def _read_grid(grid: Grid, reading: Reading, limits: Limits) -> Dataset:
    if dataset := _read_two_by_two(grid, reading, limits):
        return dataset
    table = grid_table(grid, reading, limits)
    try:
        return _read_table(table, reading)
    except InputError as error:
        if error.line:
            table.explain_line(error.line)
        raise


def _read_lists(source: Source, reading: Reading, limits: Limits) -> Dataset:
    labels, scores = _given_list(source.labels, "labels", limits), _given_list(source.scores, "scores", limits)
    for one, other in ((labels, scores), (scores, labels)):
        if isinstance(one, PastedList) and (dataset := _read_misplaced_table(one, other, reading, limits)):
            return dataset
    if labels.is_empty and scores.is_empty:
        raise no_data("file" if source.file is not None else "table" if source.table is not None else "labels")
    if labels.is_empty:
        raise InputError("no_data", later("Add the labels: the true class of each case."), "labels")
    if scores.is_empty:
        raise InputError("no_data", later("Add the scores: one number for each case."), "scores")
    try:
        dataset = assemble_lists(paired(labels, scores, reading, limits), reading, limits)
    except InputError as error:
        clear_frames(error.__traceback__)  # they hold the cells, which are about to be read again
        explain_mix_up(error, labels, scores, reading)
        raise
    design = listed_design(design_lists(source), (labels, scores), len(dataset.lines), limits)
    return with_design(dataset, design, NumberStyle(reading.decimal), limits)


def _given_list(given: object, field: str, limits: Limits) -> GivenList:
    if isinstance(given, str):
        return PastedList(given, field, limits)
    return TypedList.of([] if given is None else given, field, limits)


def _read_misplaced_table(one: PastedList, other: GivenList, reading: Reading, limits: Limits) -> Dataset | None:
    """Read a table that was pasted into the field of a list; None if the field holds a list."""
    if one.lines == 1 or (one.is_column and not re.match(r"\s*[^\W\d][^\n,]*,[^\n]", one.text)):
        return None
    if one.holds_phrases if other.is_empty else one.holds_numbers:
        return None
    if other.is_empty:
        return _read_grid(text_grid(utf8(one.text), one.field, reading.verbatim, limits), reading, limits)
    if isinstance(other, PastedList) and other.lines == one.lines and not other.is_column and other.text != one.text:
        return None  # two lists, wrapped alike
    try:
        table = grid_table(text_grid(utf8(one.text), one.field, reading.verbatim, limits), reading, limits)
    except InputError:
        return None
    if not is_clearly_a_table(table):
        return None
    dataset = _read_table(table, reading)
    if one.field == "labels":
        message = later("The labels field holds a whole table. It was used, and the scores field was not.")
    else:
        message = later("The scores field holds a whole table. It was used, and the labels field was not.")
    return replace(dataset, notices=(Notice("table_in_list", message), *dataset.notices))
