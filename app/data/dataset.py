"""The data as understood: what the reader makes and the analysis uses."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..problems import Notice
from .lines import Lines

Layout = Literal["cases", "classes", "counts"]
MISSING = -1
_BLOCK = 1 << 15


@dataclass(frozen=True)
class Categories:
    """A column of words. Each code is an index into `names`, or MISSING; codes may be as narrow as one byte."""

    names: tuple[str, ...]
    codes: NDArray[np.signedinteger[Any]]

    def __getitem__(self, rows: NDArray[np.bool_]) -> "Categories":
        return Categories(self.names, self.codes[rows])

    @property
    def nbytes(self) -> int:
        return self.codes.nbytes

    def only(self, names: Sequence[str]) -> "Categories":
        """The same rows, with any other name missing."""
        if tuple(names) == self.names:
            return self
        recode = [names.index(name) if name in names else MISSING for name in self.names]
        return Categories(tuple(names), np.array([*recode, MISSING], np.int32).take(self.codes))

    def sizes(self, counts: NDArray[np.int64] | None = None) -> list[int]:
        """The number of rows that have each name, or the sum of their `counts`."""
        sizes = np.zeros(len(self.names) + 1)
        for start in range(0, len(self.codes), _BLOCK):  # bincount copies both inputs as 8-byte numbers
            rows = slice(start, start + _BLOCK)
            sizes += np.bincount(self.codes[rows] + 1, None if counts is None else counts[rows], len(sizes))
        return [int(size) for size in sizes[1:]]

    def words(self, missing: str | None = None) -> NDArray[np.object_]:
        """Each row's name, with `missing` where it has none."""
        return np.array([*self.names, missing], dtype=object).take(self.codes)


@dataclass(frozen=True)
class Marker:
    """A score column; NaN is missing. With named `grades`, the score k stands for `grades[k - 1]`."""

    name: str
    scores: NDArray[np.float64]
    grades: tuple[str, ...] | None = None
    own_class: str | None = None  # in multiclass data, the class that it scores
    bits: int = 64  # of the narrowest floats that the scores came as

    def rounded(self, number: float) -> float:
        """A number at the precision that the scores came in."""
        with np.errstate(over="ignore"):
            return float(np.array(number, f"float{self.bits}"))


RoleValues = NDArray[Any] | Categories


@dataclass(frozen=True)
class RoleColumn:
    """The column that fills an optional role. It has no name where the layout supplied it, as counts by grade do."""

    name: str | None
    values: RoleValues
    ids: Callable[[], list[str]] | None = None  # where the values number ids from 1: lists the ids in that order


@dataclass(frozen=True)
class SourceColumn:
    """A column of the user's table, and what it could be used as. `roles` has the keys of those that it could fill."""

    name: str
    can_label: bool
    can_score: bool
    roles: tuple[str, ...]
    is_measure: bool = False  # it holds numbers, and is no id


@dataclass(frozen=True)
class Dataset:
    """Columns of one length. A row that lacks a label or a score stays, and is excluded marker by marker.

    `positive` indexes `labels.names`. In multiclass data each marker has its own class, which is positive while that
    marker is in view, and `positive` says only which is in view at first.
    """

    labels: Categories
    positive: int
    markers: tuple[Marker, ...]
    lines: Lines  # where the user finds each row, from 1
    roles: Mapping[str, RoleColumn] = field(default_factory=dict)  # those in use, by their key in roles.py
    multiclass: bool = False
    layout: Layout = "cases"
    label_column: str | None = None
    class_columns: Mapping[str, str] = field(default_factory=dict)  # by class, where each has its own score column
    columns: tuple[SourceColumn, ...] = ()  # none for two lists
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None  # of a text file
    notices: tuple[Notice, ...] = ()
    threshold: float | None = None  # where the data state one, as a 2×2 table does

    def role_values(self, key: str) -> RoleValues | None:
        return self.roles[key].values if key in self.roles else None

    def role_name(self, key: str) -> str | None:
        return self.roles[key].name if key in self.roles else None

    @property
    def counts(self) -> NDArray[np.int64] | None:
        return values if isinstance(values := self.role_values("counts"), np.ndarray) else None

    @property
    def groups(self) -> Categories | None:
        return values if isinstance(values := self.role_values("groups"), Categories) else None

    def _without_gaps(self, key: str, filler: float) -> NDArray[np.float64] | None:
        """A row that lacks its label or every score has NaN in these roles. No result uses what stands in for it."""
        if not isinstance(values := self.role_values(key), np.ndarray):
            return None
        return np.where(is_gap, filler, values) if (is_gap := np.isnan(values)).any() else values

    @cached_property
    def weights(self) -> NDArray[np.float64] | None:
        """Each row's sampling weight, which is finite and above 0."""
        return self._without_gaps("weights", 1)

    @cached_property
    def clusters(self) -> NDArray[np.intp] | None:
        """Each row's cluster, numbered from 0 with no number unused."""
        numbers = self._without_gaps("clusters", 1)
        return None if numbers is None else numbers.astype(np.intp) - 1

    @cached_property
    def times(self) -> NDArray[np.float64] | None:
        """Each row's follow-up time, which is finite and 0 or more."""
        return self._without_gaps("times", 0)

    @property
    def count_column(self) -> str | None:
        return self.role_name("counts")

    @property
    def group_column(self) -> str | None:
        return self.role_name("groups")

    @property
    def nbytes(self) -> int:
        held = [self.labels, self.lines, *(m.scores for m in self.markers), *(r.values for r in self.roles.values())]
        held += [made for made in (self.weights, self.clusters, self.times) if made is not None]
        return sum(column.nbytes for column in held)

    def take(self, rows: NDArray[np.bool_]) -> "Dataset":
        """The same data with only these rows."""
        return replace(
            self,
            labels=self.labels[rows],
            markers=tuple(replace(marker, scores=marker.scores[rows]) for marker in self.markers),
            lines=self.lines[rows],
            roles={key: replace(column, values=column.values[rows]) for key, column in self.roles.items()},
        )
