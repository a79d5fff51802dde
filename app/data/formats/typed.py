"""Lists, arrays and pandas objects as cells. Numbers stay numbers, and pandas is never imported for them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from ...i18n import later
from ...problems import InputError
from ..cells import CellColumn, cell_text
from ..errors import check_columns, check_rows, shorten
from ..lines import FromOne, Lines
from ..request import Limits


def is_pandas(given: object, *class_names: str) -> bool:
    """Whether it is an instance of one of these pandas classes."""
    return any(kind.__name__ in class_names and kind.__module__.startswith("pandas") for kind in type(given).__mro__)


def name_of(label: Hashable) -> str:
    """The text for the name of a Series or a DataFrame's column, which may be of any type."""
    parts = label if isinstance(label, tuple) else (label,)
    return shorten(" ".join(str(part) for part in parts if part is not None), 200)


def _object_cells(values: Sequence[object], lines: Lines, field: str) -> CellColumn:
    return CellColumn.of(values, lines, field, by_item=True)


def _are_rising_numbers(grades: Sequence[str]) -> bool:
    """Such grades are scores already. As ranks, a threshold of 7 would not mean the grade 7."""
    try:
        return all(low < high for low, high in pairwise(map(float, grades)))
    except ValueError:
        return False


def _pandas_cells(values: Any, lines: Lines, field: str) -> CellColumn:
    """The cells of one of pandas' own arrays: nullable, categorical, string and so on."""
    if values.dtype.kind in "iuf":
        floats = getattr(values.dtype, "numpy_dtype", np.float64) if values.dtype.kind == "f" else np.float64
        return typed_cells(values.to_numpy(floats, na_value=np.nan), lines, field)
    is_categorical = is_pandas(values, "Categorical")
    codes, distinct = (values.codes, values.categories) if is_categorical else values.factorize()
    # The code of a missing value is -1, which picks the last.
    listed = np.append(distinct, distinct.dtype.type("nan")) if distinct.dtype.kind == "f" else [*distinct, None]
    cells = typed_cells(listed, FromOne(len(listed)), field)
    grades = tuple(filter(None, cells.each_text())) if is_categorical and values.ordered else ()
    return replace(cells.take(codes), lines=lines, grades=() if _are_rising_numbers(grades) else grades)


def typed_cells(values: Any, lines: Lines, field: str) -> CellColumn:
    """The cells of a flat list, array or Series. Scores read from them never share memory with `values`."""
    if is_pandas(values, "Series", "Index"):
        values = values.to_numpy() if isinstance(values.dtype, np.dtype) else values.array
    if is_pandas(values, "ExtensionArray"):
        return _pandas_cells(values, lines, field)
    if not isinstance(values, np.ndarray) and values and all(type(value) is np.float32 for value in values):
        values = np.array(values)  # which keeps their precision known
    if not isinstance(values, np.ndarray):
        return _object_cells(values, lines, field)
    if np.ma.isMaskedArray(values):
        return _object_cells(values.tolist(), lines, field)
    if values.dtype.kind == "b":
        return CellColumn([cell_text(False), cell_text(True)], values.astype(np.int8), lines, field, by_item=True)
    if values.dtype.kind in "iuf":
        # Integers and narrow floats are copied later, if they are turned into scores.
        is_wide_float = values.dtype.kind == "f" and values.itemsize >= 8
        numbers = np.array(values, np.float64) if is_wide_float else np.asarray(values)
        return CellColumn.of_numbers(numbers, lines, field, by_item=True)
    return _object_cells(list(values) if values.dtype.kind in "mM" else values.tolist(), lines, field)


@dataclass(frozen=True)
class TypedList:
    """The labels or the scores, given as a Python object. Only scores may have more than one column."""

    columns: list[Any]  # each is flat
    names: list[str]  # empty where a column has none
    index: Any = None  # pandas' labels of the rows

    @classmethod
    def of(cls, given: Any, field: str, limits: Limits) -> "TypedList":
        if is_pandas(given, "DataFrame"):
            check_columns(given.shape[1], limits.max_columns, field)
            names = ["" if is_pandas(given.columns, "RangeIndex") else name_of(name) for name in given.columns]
            typed = cls([column for _, column in given.items()], names, given.index)
        elif is_pandas(given, "Series", "Index", "ExtensionArray"):
            index = given.index if is_pandas(given, "Series") else None
            typed = cls([given], [name_of(getattr(given, "name", None))], index)
        elif names := _column_names(given):
            check_columns(len(names), limits.max_columns, field)
            typed = cls([np.asarray(given[name]) for name in names], list(map(name_of, names)))
        elif isinstance(given, list | tuple) and not (given and _is_sequence(given[0])):
            typed = cls([given], [""])
        else:
            columns = _array_columns(given, field, limits)
            typed = cls(columns, [""] * len(columns))
        if not typed.columns:
            raise not_a_list(field)
        if field == "labels" and len(typed.columns) > 1:
            message = later(
                "The labels must be one column. Give a table as “table”, and choose its columns with “label_column” "
                "and “score_columns”."
            )
            raise InputError("unreadable", message, field)
        check_rows(typed.rows, limits.max_rows, field)
        return typed

    @property
    def rows(self) -> int:
        return len(self.columns[0])

    @property
    def is_empty(self) -> bool:
        return not self.rows


def _column_names(given: object) -> list[str]:
    """Those of an Arrow table or a polars frame, which an array made from it would lose."""
    return list(getattr(given, "column_names", None) or getattr(given, "columns", ()))


def _is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple) or bool(getattr(value, "ndim", 0))


def _array_columns(given: Any, field: str, limits: Limits) -> list[Any]:
    try:
        # As objects, numbers that stand beside text in nested lists are not turned into text.
        array = np.array(given, object) if isinstance(given, list | tuple) else np.asanyarray(given)
    except (TypeError, ValueError, RuntimeError):
        raise not_a_list(field) from None
    if array.ndim not in (1, 2) or (array.ndim == 1 and len(array) and _is_sequence(array[0])):
        raise not_a_list(field)
    if array.ndim == 1:
        return [array]
    check_columns(array.shape[1], limits.max_columns, field)
    return list((np.asarray(array) if isinstance(array, np.matrix) else array).T)


def not_a_list(field: str) -> InputError:
    return InputError("unreadable", later("Give a list, array or Series with one value for each case."), field)
