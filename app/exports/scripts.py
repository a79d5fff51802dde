"""What the R and Python scripts are filled with. Users' text reaches them only as a quoted string, never a comment."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..analysis import Analysis, MarkerView
from ..analysis.description import fits_in_scripts
from ..analysis.design import EVERY_DESIGN
from ..data import Categories
from ..data.roles import roles_in_use
from ..formats import plain
from ..i18n import later
from ..panels import Panel
from ..panels.inference import binormal, concordance
from ..presentation.table import Column, Table
from ..problems import InputError
from ..stats.arrays import Bools
from ..stats.binormal import MOST_CATEGORIES
from .delimited import inert

# pROC has no weights, so counts become rows.
MOST_CASES_IN_R = 20_000_000
_SPACE = "\0"  # keeps a string on one line while its vector is wrapped
_LINE = re.compile(r"[^ ].{0,95}(?= |$)|[^ ]+")  # as textwrap would cut, which takes many times as long


@dataclass(frozen=True)
class Syntax:
    missing_text: str
    missing_number: str
    infinity: str
    brackets: tuple[str, str]

    def literal(self, value: str | float | None) -> str:
        if value is None:
            return self.missing_text
        if isinstance(value, str):
            return '"{}"'.format("".join(map(_letter, value)))
        return self.missing_number if math.isnan(value) else plain(value).replace("inf", self.infinity)

    def vector(self, values: Iterable[str | float | None], indent: int = 0) -> str:
        words = ", ".join(self.literal(value).replace(" ", _SPACE) for value in values)
        lines = _LINE.findall(words)
        margin = "\n" + " " * indent
        body = lines[0] if len(lines) == 1 else "".join(f"{margin}    {line}" for line in lines) + margin
        return body.replace(_SPACE, " ").join(self.brackets)


def _letter(letter: str) -> str:
    """In escapes that both languages know. R has none for a NUL."""
    if letter in '"\\':
        return f"\\{letter}"
    return letter if letter.isprintable() else f"\\U{ord(letter) or 0xFFFD:08x}"


SYNTAXES = {"R": Syntax("NA", "NA", "Inf", ("c(", ")")), "py": Syntax("None", "np.nan", "np.inf", ("[", "]"))}


def _group_number(analysis: Analysis, name: str | None) -> int | None:
    groups = analysis.dataset.groups
    return None if groups is None or name is None else groups.names.index(name) + 1


def _role_columns(analysis: Analysis) -> tuple[list[Column], list[Column]]:
    """The columns of the roles that the scripts use, titled as their variables: those of numbers, and of words."""
    dataset = analysis.dataset
    used = [(role.variable, column.values) for role, column in roles_in_use(dataset) if role.variable]
    numbers = [Column(name, values) for name, values in used if not isinstance(values, Categories)]
    if dataset.groups is not None:
        numbers.append(Column("group", dataset.groups.codes + 1.0))  # from 1, with 0 for none
    return numbers, [Column(name, values.words()) for name, values in used if isinstance(values, Categories)]


def data_table(analysis: Analysis) -> Table:
    """Every row, with the scores as they were analysed: grades as their ranks, and percentages as shares."""
    dataset = analysis.dataset
    # The combined marker is fitted to the columns as they were given.
    sources = dataset.markers if analysis.marker.is_combined else analysis.columns
    columns = [Column(marker.name, marker.scores) for marker in sources]
    numbers, words = _role_columns(analysis)
    return Table("data", "", [Column("label", dataset.labels.words()), *columns, *numbers, *words])


def _check_sums(scores: list[Column], is_positive: Bools) -> list[float]:
    """By these a script knows its own data.csv. The arctangent keeps huge and infinite scores in range."""
    return [float(np.nansum(np.arctan(np.asarray(column.values)[is_positive]))) for column in scores]


def _table_rows(analysis: Analysis, fits: bool) -> list[tuple[MarkerView, str, str]]:
    """The markers of the script's table, each with the code that must still go before and after its scores."""
    options = analysis.options
    complement, percent = (options.complement, options.percent) if analysis.marker.is_combined else ((), ())
    markers = analysis.markers if fits else analysis.columns
    return [(each, "1 - " * (each.name in complement), " / 100" * (each.name in percent)) for each in markers]


def _signs(analysis: Analysis) -> list[int]:
    """For each column, 1 if its higher scores are positive. One that still holds p, and not 1 − p, is reversed."""
    as_given = analysis.options.complement if analysis.marker.is_combined else ()
    return [1 if (each.direction == "higher") != (each.name in as_given) else -1 for each in analysis.columns]


def _has_result(panel: Panel[Any], analysis: Analysis) -> bool:
    try:
        panel.result(analysis)
    except InputError:
        return False
    return True


def script_context(analysis: Analysis, language: str) -> dict[str, Any]:
    dataset, marker, options, scope = analysis.dataset, analysis.marker, analysis.options, analysis.scope
    if language == "R" and marker.all_rows.cases > MOST_CASES_IN_R:
        message = later("pROC needs a row for each case, and these are too many. The Python script can use counts.")
        raise InputError("too_large", message)
    # A shifted column is no longer the one that the combined marker was fitted to.
    fits = marker.is_combined or (options.combine and not options.logit_shift)
    inline = fits_in_scripts(analysis)
    label, *rest = data_table(analysis).columns
    scores = rest[: len(dataset.markers)]
    numbers, words = _role_columns(analysis)
    return {
        "syntax": SYNTAXES[language],
        "inline": inline,
        "label": label.values,
        "scores": scores,
        "check_sums": [] if inline else _check_sums(scores, dataset.labels.codes == marker.positive),
        "role_numbers": numbers,
        "role_words": words,
        "counts": dataset.counts,
        "positive": marker.positive_name if inline else inert(marker.positive_name),
        "marker": marker,
        "rivals": [] if dataset.multiclass or len(scores) < 2 else _signs(analysis),
        "tabled": [] if dataset.multiclass or len(analysis.markers) < 2 else _table_rows(analysis, fits),
        "fits": fits,
        "is_risk": marker.over(scope.group(None)).is_probability,
        "groups": dataset.groups.names if dataset.groups else (),
        "only": _group_number(analysis, scope.only),
        "training": _group_number(analysis, scope.training),
        "goal": analysis.goal,
        "followed_goal": analysis.followed_goal,
        "has_infinity": any(np.isinf(column.values).any() for column in scores),
        "design": EVERY_DESIGN.intersection(dataset.roles),
        "horizon": analysis.horizon,
        "has_binormal": _has_result(binormal.PANEL, analysis),
        "has_concordance": _has_result(concordance.PANEL, analysis),
        "most_categories": MOST_CATEGORIES,
        "options": options,
        "summary": analysis.summary,
        "threshold": None if analysis.followed_goal else analysis.threshold,
    }
