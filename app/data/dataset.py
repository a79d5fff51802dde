"""The data as understood: what the readers make and the analysis uses."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..problems import Notice

Layout = Literal["cases", "classes", "counts"]
MISSING = -1


@dataclass(frozen=True)
class Categories:
    """A column of words: `codes` index `names`, and are MISSING where the cell is."""

    names: tuple[str, ...]
    codes: NDArray[np.int32]


@dataclass(frozen=True)
class Marker:
    """A score column; NaN is missing. With named `grades`, the score k stands for `grades[k - 1]`."""

    name: str
    scores: NDArray[np.float64]
    grades: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Column:
    """A column of the user's table, and what it could be used as."""

    name: str
    can_label: bool
    can_score: bool
    can_count: bool
    can_group: bool


@dataclass(frozen=True)
class Dataset:
    """Rows of one length. A row that lacks a label or a score stays, and is excluded marker by marker.

    `positive` indexes `labels.names`. In multiclass data each marker is named as a class, and the positive class is
    that of the marker in view, whatever `positive` says.
    """

    labels: Categories
    positive: int
    markers: tuple[Marker, ...]
    lines: NDArray[np.int32]
    counts: NDArray[np.int64] | None = None
    groups: Categories | None = None
    multiclass: bool = False
    layout: Layout = "cases"
    label_column: str | None = None
    count_column: str | None = None
    group_column: str | None = None
    columns: tuple[Column, ...] = ()  # none for two lists
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None  # of a text file
    notices: tuple[Notice, ...] = ()

    @property
    def nbytes(self) -> int:
        arrays = [self.labels.codes, self.lines, self.counts, self.groups.codes if self.groups else None]
        return sum(array.nbytes for array in (*arrays, *(m.scores for m in self.markers)) if array is not None)
