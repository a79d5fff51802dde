"""The logistic regression behind the marker `combined`."""

from dataclasses import dataclass

import numpy as np

from ..data import MISSING, Dataset
from ..i18n import Message, later
from ..problems import InputError, Remedy
from ..stats.arrays import Bools, Floats, Ints
from ..stats.logistic import Collinear, LogisticFit, Separation, fit_logistic
from .workspace import Workspace


@dataclass(frozen=True)
class Combination:
    """The fit, the complete rows that it was fitted on, and a risk (or NaN) for every row of the Dataset."""

    fit: LogisticFit
    features: Floats
    is_positive: Bools
    counts: Ints | None
    risks: Floats


def _refusal(code: str, message: Message) -> InputError:
    undo = Remedy(later("Don’t combine"), {"combine": "", "marker": ""})
    return InputError(code, message, "combine", remedies=[undo])


def _fit(dataset: Dataset) -> Combination:
    if dataset.multiclass:
        raise _refusal("invalid_option", later("Markers cannot be combined when each scores a different class."))
    scores = np.array([marker.scores for marker in dataset.markers]).T
    scored = ~np.isnan(scores).any(axis=1)
    if np.isinf(scores[scored]).any():
        raise _refusal("invalid_option", later("Infinite scores cannot be combined."))
    used = scored & (dataset.labels.codes != MISSING)
    if dataset.counts is not None:
        used &= dataset.counts > 0
    features, is_positive = scores if used.all() else scores[used], dataset.labels.codes[used] == dataset.positive
    counts = None if dataset.counts is None else dataset.counts[used]
    if is_positive.all() or not is_positive.any():
        raise _refusal("one_class", later("The rows that have every marker do not hold both classes."))
    try:
        fit = fit_logistic(features, is_positive, counts)
    except Separation:
        message = later(
            "Together these markers separate the classes without error (ties apart), so logistic regression has no "
            "finite answer. Use fewer markers or more cases."
        )
        raise _refusal("separation", message) from None
    except Collinear as collinear:
        message = later(
            "“%(name)s” is constant or follows from the other markers, so it adds nothing. Leave it out.",
            name=dataset.markers[collinear.column].name,
        )
        raise _refusal("collinear", message) from None
    risks = np.full(len(scored), np.nan)
    risks[scored] = fit.predict(scores if scored.all() else scores[scored])
    return Combination(fit, features, is_positive, counts, risks)


def combination(workspace: Workspace) -> Combination:
    return workspace.remember("combination", lambda: _fit(workspace.dataset))
