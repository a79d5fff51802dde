"""Cut-offs as a reader sees and types them."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from decimal import ROUND_FLOOR, Context

import numpy as np

from ..analysis import Analysis, MarkerView
from ..analysis.description import describe
from ..data import is_number
from ..formats import UNDEFINED, exact, plain
from ..i18n import _, later, ngettext
from ..problems import Remedy

WHOLE_DIGITS = 7
_ROUND_DOWN = [Context(digits, ROUND_FLOOR) for digits in range(4, 17)]


def _shortened(cutoff: float, next_lower: float) -> float:
    """The cut-off in the fewest digits, four or more, that call the same cases positive. A short one is kept."""
    if not math.isfinite(cutoff) or float(f"{cutoff:.{WHOLE_DIGITS}g}") == cutoff or cutoff.is_integer():
        return cutoff
    candidates = (float(context.create_decimal_from_float(cutoff)) for context in _ROUND_DOWN)
    return next((candidate for candidate in candidates if not candidate <= next_lower), cutoff)


def short_cutoffs(marker: MarkerView, thresholds: Iterable[float | None]) -> list[float]:
    """Each threshold with just enough digits to give the same matrix when typed back; NaN for None."""
    curve, values = marker.curve, np.array(list(thresholds), dtype=np.float64)
    pairs = zip(curve.orient(values).tolist(), curve.orient(curve.nearest_uncalled(values)).tolist(), strict=True)
    return [curve.sign * _shortened(*pair) + 0.0 for pair in pairs]


def settings(cutoffs: Iterable[float]) -> list[str]:
    """Short cut-offs as values of the `threshold` field; empty for NaN."""
    return ["" if math.isnan(cutoff) else plain(cutoff) for cutoff in cutoffs]


def beyond_all(marker: MarkerView) -> str:
    """A value of the `threshold` field that calls no one positive; empty where an infinite score allows none."""
    low, high = marker.curve.score_range
    top = high if marker.direction == "higher" else -low
    if top == math.inf:
        return ""
    return plain(marker.curve.sign * (math.floor(top) + 1 if abs(top) < 1e15 else math.inf))


def score_text(marker: MarkerView, score: float) -> str:
    """A score, or its grade's name."""
    if marker.grades and 1 <= score <= len(marker.grades) and score == int(score):
        return marker.grades[int(score) - 1]
    return exact(score).replace("inf", "∞").replace("-", "−") or UNDEFINED


def grade_names(grades: Sequence[str] | None) -> dict[int, str]:
    """By score, the grades that a threshold can be typed as. A number always means a score, so it names no grade."""
    return {score: name for score, name in enumerate(grades or (), 1) if not is_number(name)}


def typable(marker: MarkerView, threshold: float) -> str:
    """A threshold as its field shows it: a grade's name, or every digit."""
    names = grade_names(marker.grades)
    return names[int(threshold)] if threshold in names else exact(threshold)


def _ranks_called(marker: MarkerView, threshold: float) -> range:
    """The ranks of the grades that a threshold calls positive, rising."""
    ranks = range(0) if math.isnan(threshold) else range(1, len(marker.grades or ()) + 1)
    if marker.direction == "higher":
        return ranks[bisect_left(ranks, threshold) :]
    return ranks[: bisect_right(ranks, threshold)]


def signed(marker: MarkerView, cutoff: float) -> str:
    """A short cut-off with its sign: "≥ 0.22"."""
    if math.isnan(cutoff):
        return _("no one positive")
    at_or_past, past = "≥>" if marker.direction == "higher" else "≤<"
    if not marker.grades:
        return f"{at_or_past} {score_text(marker, cutoff)}"
    # A grade is always named: a bare rank would be mistaken for a grade that is written as that number.
    first, last = (0, -1) if marker.direction == "higher" else (-1, 0)
    ranks = _ranks_called(marker, cutoff)
    return f"{at_or_past} {marker.grades[ranks[first] - 1]}" if ranks else f"{past} {marker.grades[last]}"


def grades_called(marker: MarkerView, threshold: float) -> str:
    """The grades that a threshold calls positive, as "BB … CCC". A lender would misread "≥ BB" as BB or better."""
    ranks = _ranks_called(marker, threshold)
    return " … ".join(score_text(marker, rank) for rank in ranks[:: max(1, len(ranks) - 1)])


def rule(marker: MarkerView, threshold: float | None) -> str:
    """A cut-off after the marker's name: "s100b ≥ 0.22". None calls no one positive."""
    cutoff = signed(marker, short_cutoffs(marker, [threshold])[0])
    return cutoff if threshold is None else f"{marker_name(marker)} {cutoff}"


def threshold_rule(analysis: Analysis) -> str:
    """The rule that the threshold gives. One that the user typed keeps all its digits."""
    marker, given = analysis.marker, analysis.options.threshold
    return rule(marker, analysis.threshold) if given is None else f"{marker_name(marker)} {signed(marker, given)}"


def marker_name(marker: MarkerView) -> str:
    """The marker's name for a reader. The names that the product gives are translated; the user's own are not."""
    return _("combined") if marker.is_combined else _("score") if marker.name == "score" else marker.name


def auc_title(analysis: Analysis) -> str:
    """What the headline AUC is called."""
    if analysis.horizon is not None:
        return _("AUC at %(horizon)s:", horizon=exact(analysis.horizon))
    return _("Apparent AUC") if analysis.marker.fitted else _("AUC")


def sample_text(analysis: Analysis) -> str:
    """How many cases there are, and which are positive."""
    data = describe(analysis)
    if data.horizon is not None:
        return _(
            "Cases (event by then): %(cases)s · controls (no event yet): %(controls)s · lost earlier: %(lost)s",
            cases=data.positives,
            controls=data.negatives,
            lost=data.lost,
        )
    return ngettext("%(num)s case", "%(num)s cases", data.n) + " · " + _("Positive: “%(name)s”", name=data.positive)


def use(marker: MarkerView, threshold: float) -> Remedy:
    """The button that makes a cut-off the threshold."""
    return Remedy(later("Use"), {"threshold": settings(short_cutoffs(marker, [threshold]))[0]})
