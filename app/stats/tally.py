"""The scores of one class, sorted and counted."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from .arrays import Amounts, Codes, Floats, Ints, as_counts, run_edges
from .threads import side_by_side

MANY_SEARCHES = 2**16  # with fewer, a thread costs more than it saves


def _running_totals(amounts: Amounts) -> Amounts:
    """The sum of the amounts before each, followed by the sum of all."""
    totals = np.zeros(len(amounts) + 1, np.result_type(amounts, np.int64))
    amounts.cumsum(out=totals[1:])
    return totals


@dataclass(frozen=True)
class Tally:
    """One class's distinct scores in rising order, and how many cases lie below each.

    `running` has those numbers, unless each score is one case. Read them through `below`.
    """

    scores: Floats
    running: Amounts | None = None

    @classmethod
    def of(cls, scores: Floats) -> Self:
        """Tallies one case for each score. It sorts `scores` in place."""
        scores.sort()  # SIMD, and several times faster than argsort
        return cls.of_sorted(scores, None)

    @classmethod
    def of_counted(cls, scores: Floats, counts: Ints) -> Self:
        """Tallies `counts` cases for each score."""
        order = np.flatnonzero(counts)
        order = order[scores[order].argsort()]
        return cls.of_sorted(scores[order], counts[order])

    @classmethod
    def of_sorted(cls, scores: Floats, amounts: Amounts | None) -> Self:
        """Tallies scores that already rise, each with its count or weight, or as one case."""
        if amounts is None and not (scores[1:] == scores[:-1]).any():
            return cls(scores)
        edges = run_edges(scores)
        below = edges if amounts is None else _running_totals(amounts)[edges]
        return cls(scores if len(edges) > len(scores) else scores[edges[:-1]], below)

    @cached_property
    def below(self) -> Amounts:
        """The number of cases below each score, or their weight, followed by that of the whole class."""
        return np.arange(len(self.scores) + 1, dtype=np.int64) if self.running is None else self.running

    @cached_property
    def total(self) -> float:
        total: float = len(self.scores) if self.running is None else self.running.item(-1)
        return total

    @cached_property
    def counts(self) -> Amounts:
        counts: Amounts = self.below[1:] - self.below[:-1]
        return counts

    @property
    def is_weighted(self) -> bool:
        return self.running is not None and self.running.dtype.kind == "f"

    @property
    def needs_counts(self) -> bool:
        """Whether some score stands for anything but one case."""
        return self.is_weighted or self.total > len(self.scores)

    def each_case(self) -> Floats:
        """Each score as many times as it has cases."""
        return self.scores.repeat(self.counts.astype(np.intp)) if self.needs_counts else self.scores

    def below_at(self, places: Codes) -> Amounts:
        """`below` at these places. Where each score is one case, that is the places themselves, and not a copy."""
        return as_counts(places) if self.running is None else self.running.take(places)

    def at_least(self, scores: Floats | float) -> Amounts:
        """The number of cases at or above each score."""
        called: Amounts = self.total - self.below_at(np.asarray(self.scores.searchsorted(scores)))
        return called

    def _places(self, scores: Floats) -> NDArray[np.intp]:
        if len(scores) < MANY_SEARCHES:
            return self.scores.searchsorted(scores)
        return np.concatenate(side_by_side(self.scores.searchsorted, *np.array_split(scores, 2)))

    def below_and_tied(self, scores: Floats) -> tuple[Amounts, Amounts]:
        """The number of cases below each score, and the number that tie with it."""
        place = self._places(scores)
        ties = (self.scores.take(place, mode="clip") == scores).nonzero()[0]
        below = self.below_at(place)
        tied = np.zeros(len(place), dtype=below.dtype)
        tied[ties] = self.below_at(place[ties] + 1) - below[ties]
        return below, tied
