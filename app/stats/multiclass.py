"""AUCs for more than two classes, from a score column for each class."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Ints
from .curve import Curve, Direction, Tally


@dataclass(frozen=True)
class ClassScores:
    """The scores for the class `code`. NaN is missing."""

    code: int
    scores: Floats
    direction: Direction = "higher"


@dataclass(frozen=True)
class Multiclass:
    """In column order. `pairwise[i][j]` is the AUC of column i for its own class against that of column j.

    None is an AUC that lacks cases on one side, or a mean that would need one.
    """

    cases: tuple[int, ...]
    against_rest: tuple[float | None, ...]
    pairwise: tuple[tuple[float | None, ...], ...]
    macro: float | None
    weighted: float | None
    hand_till: float | None


def _tally(scores: Floats, counts: Ints | None) -> Tally:
    if (missing := np.isnan(scores)).any():
        scores, counts = scores[~missing], None if counts is None else counts[~missing]
    return Tally.of(scores, counts)


def _mean(values: Sequence[float | None], weights: Sequence[int] | None = None) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known, weights) if known and len(known) == len(values) else None


def multiclass(codes: NDArray[np.int32], columns: Sequence[ClassScores], counts: Ints | None = None) -> Multiclass:
    """Each class against the rest, their plain and size-weighted means, and the measure of Hand and Till 2001.

    A row with a negative code has no class, and is left out.
    """
    order = codes.astype(np.int16).argsort(kind="stable")  # a radix sort at this width
    edges = codes[order].searchsorted(np.arange(max(codes.max(), *(column.code for column in columns)) + 2))
    classes = [
        (order[start:stop], None if counts is None else counts[order[start:stop]]) for start, stop in pairwise(edges)
    ]
    cases, against_rest, table = [], [], []
    for column in columns:
        oriented = column.scores if column.direction == "higher" else -column.scores
        tallies = [_tally(oriented.take(rows), weights) for rows, weights in classes]
        own = tallies[column.code]
        aucs, others = {}, []
        for code, other in enumerate(tallies):
            if code != column.code and own.total and other.total:
                aucs[code] = Curve(own, other).auc
                others.append(other.total)
        cases.append(own.total)
        against_rest.append(_mean(list(aucs.values()), others))
        table.append(tuple(aucs.get(other.code) for other in columns))
    both_ways = [auc for i, j in combinations(range(len(columns)), 2) for auc in (table[i][j], table[j][i])]
    return Multiclass(
        tuple(cases),
        tuple(against_rest),
        tuple(table),
        _mean(against_rest),
        _mean(against_rest, cases),
        _mean(both_ways),
    )
