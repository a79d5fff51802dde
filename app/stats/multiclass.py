"""AUCs for more than two classes, from a score column for each class."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean
from typing import Self

import numpy as np

from .arrays import Codes, Ints, rows_by_code
from .curve import Curve
from .sample import MANY_ROWS, Sample
from .tally import Tally
from .threads import shared_out

_FEW_TIES = 2  # cases for each distinct score


@dataclass(frozen=True)
class Multiclass:
    """Each class's AUC against the rest, in column order, and the means of those AUCs.

    `pairwise[i][j]` is the AUC of column i for its own class against the class of column j. None is an AUC that lacks
    cases on one side, or a mean that would need such an AUC.
    """

    cases: tuple[int, ...]
    against_rest: tuple[float | None, ...]
    pairwise: tuple[tuple[float | None, ...], ...]
    macro: float | None
    weighted: float | None
    hand_till: float | None
    micro: float | None


def _mean(values: Sequence[float | None], weights: Sequence[float] | None = None) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known, weights) if known and len(known) == len(values) else None


def _pooled(tallies: Sequence[Tally]) -> Tally:
    # Sorting every case is several times quicker than sorting scores with their counts, until ties are many.
    if sum(tally.total for tally in tallies) <= _FEW_TIES * sum(len(tally.scores) for tally in tallies):
        return Tally.of(np.concatenate([tally.each_case() for tally in tallies]))
    scores = np.concatenate([tally.scores for tally in tallies])
    return Tally.of_counted(scores, np.concatenate([tally.counts for tally in tallies]))


@dataclass(frozen=True)
class _Column:
    """A column's scores in its own class, and in each other class that has any."""

    own: Tally
    others: dict[int, Tally]
    aucs: dict[int, float]  # against each of the others

    @classmethod
    def of(cls, own_code: int, sample: Sample, classes: list[Ints]) -> Self:
        sample = sample.with_scores(np.ascontiguousarray(sample.scores))  # or each class would copy a matrix's column
        missing = np.isnan(sample.scores)
        scored = [rows[~missing[rows]] for rows in classes] if missing.any() else classes
        tallies = [sample.tally(rows) for rows in scored]
        own = tallies[own_code]
        others = {code: other for code, other in enumerate(tallies) if code != own_code and other.total}
        return cls(own, others, {code: Curve(own, other).auc for code, other in others.items() if own.total})

    @property
    def against_rest(self) -> float | None:
        return _mean(list(self.aucs.values()), [other.total for other in self.others.values()])


def _micro(columns: list[_Column], is_long: bool) -> float | None:
    positives = [column.own for column in columns if column.own.total]
    negatives = [other for column in columns for other in column.others.values()]
    if not (positives and negatives):
        return None
    first, second = shared_out(_pooled, [positives, negatives], is_long)
    return Curve(first, second).auc


def multiclass(codes: Codes, columns: Sequence[tuple[int, Sample]]) -> Multiclass:
    """Each class against the rest, their plain and size-weighted means, and the measure of Hand and Till 2001.

    The micro average is the AUC of every column's scores pooled, each positive where it is for its row's own class.
    `codes` gives each row's class. Each column is a class's code, and the same rows with that class's scores. A row is
    left out where its code is negative, and from a column where its score is NaN.
    """
    column_codes = [code for code, _sample in columns]
    classes = rows_by_code(codes, max(int(codes.max()), *column_codes) + 1)
    is_long = len(codes) >= MANY_ROWS
    found = shared_out(lambda column: _Column.of(*column, classes), columns, is_long)
    cases = tuple(int(column.own.total) for column in found)
    against_rest = tuple(column.against_rest for column in found)
    table = tuple(tuple(map(column.aucs.get, column_codes)) for column in found)
    both_ways = [auc for i, j in combinations(range(len(columns)), 2) for auc in (table[i][j], table[j][i])]
    means = _mean(against_rest), _mean(against_rest, cases), _mean(both_ways)
    return Multiclass(cases, against_rest, table, *means, _micro(found, is_long))
