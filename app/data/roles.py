"""Which column holds the labels, and which the scores."""

from collections.abc import Sequence

from ..i18n import later
from ..problems import Notice, Remedy
from .bulk import FEW_VALUES
from .dataset import Categories, Column
from .errors import MOST_OFFERS, TableError, listing, shorten
from .labels import categories, class_key, recognised_positive
from .number import is_missing
from .profile import Profile
from .scores import MOST_GRADES
from .table import Table
from .vocabulary import (
    fold,
    names_class,
    names_count,
    names_everyone,
    names_id,
    names_prediction,
    names_score,
    names_trait,
    names_truth,
)

_MOST_TRIED = 20


def _has_few_values(table: Table, column: Profile) -> bool:
    distinct = len(column.values)
    return distinct <= 2 or distinct <= min(column.values.total() - 1, table.limits.max_classes)


def _can_label(table: Table, column: Profile) -> bool:
    if column.is_numeric:
        return _has_few_values(table, column) and column.is_whole
    return _has_few_values(table, column) or (names_truth(column.name) and len(column.values) <= FEW_VALUES)


def describe(table: Table) -> tuple[Column, ...]:
    def column(profile: Profile) -> Column:
        is_class = _can_label(table, profile)
        can_score = profile.is_numeric or (_has_few_values(table, profile) and len(profile.values) <= MOST_GRADES)
        return Column(profile.name, is_class, can_score, profile.is_numeric and profile.is_whole, is_class)

    return tuple(map(column, table.profiles))


def named(table: Table, name: str, option: str) -> Profile:
    for spelling in (str, class_key, fold):
        found = [column for column in table.profiles if spelling(column.name) == spelling(name)]
        if len(found) == 1:
            return found[0]
    names = listing(shorten(column.name) for column in table.profiles)
    message = later("No column is named “%(name)s”. The columns are: %(names)s.", name=shorten(name), names=names)
    raise TableError("unknown_column", message, option)


def is_id(table: Table, column: Profile) -> bool:
    if names_score(column.name):
        return False
    is_index = column.at in table.unnamed and column is table.profiles[0]
    # A name alone is not enough: "NO" may be nitric oxide, and "case" a label.
    is_named = names_id(column.name) and table.has_header and column.at not in table.unnamed
    return (is_index and column.is_whole) or (is_named and (column.is_whole or not column.is_numeric))


def _is_meant_as_scores(column: Profile) -> bool:
    return bool(column.values) and (names_score(column.name) or 10 * column.numbers > column.values.total())


def score_candidates(table: Table, taken: Sequence[Profile]) -> list[Profile]:
    """The best first."""
    free = [column for column in table.profiles if column not in taken and not is_id(table, column)]
    numeric = [column for column in free if column.is_numeric]
    unnumbered = [column for column in numeric if not column.is_row_number or names_score(column.name)]
    # Rising whole numbers are scores when nothing else could be, or when a count stands beside them.
    if all(names_count(column.name) for column in unnumbered):
        unnumbered = numeric
    found = sorted(unnumbered, key=lambda column: (names_count(column.name), len(column.values) <= 2))
    words = [column for column in free if not column.is_numeric and _is_meant_as_scores(column)]
    if found and not names_count(found[0].name):
        return found + words
    grades = [c for c in free if not c.is_numeric and c not in words and 2 < len(c.values) <= MOST_GRADES]
    return (words or grades[:1]) + found or [column for column in free if column.values][:1]


def may_be_labels(table: Table, taken: Sequence[Profile]) -> list[Profile]:
    """Those worth reading in full. A column that is constant in the sample may have a rare second class."""
    free = [column for column in table.profiles if column not in taken and _can_label(table, column)]
    likely = [
        column
        for column in free
        if len(column.values) <= 2
        or names_truth(column.name)
        or names_class(column.name)
        or (len(column.values) <= FEW_VALUES and (len(column.keys) <= 4 or has_pair(column)))
    ]
    if any(len(column.values) > 1 for column in likely):
        return sorted(likely, key=lambda c: not (names_truth(c.name) or names_class(c.name)))[:_MOST_TRIED]
    return likely[:_MOST_TRIED] + [column for column in free if column not in likely and not is_id(table, column)][:5]


def has_pair(column: Profile) -> bool:
    """Its two commonest values are a pair such as yes and no, and any others are rare enough to be typos."""
    common = [(key, count) for key, count in column.keys.most_common() if not is_missing(key) or key == "-"]
    is_mostly = 10 * sum(count for _, count in common[2:]) <= column.keys.total() + 10
    return is_mostly and recognised_positive([key for key, _ in common[:2]]) is not None


def label_candidates(table: Table, columns: list[Profile]) -> list[tuple[Profile, Categories]]:
    """The best first."""

    def rank(candidate: tuple[Profile, Categories]) -> tuple[bool, ...]:
        column, classes = candidate[0], len(candidate[1].names)
        is_pair = recognised_positive(candidate[1].names) is not None or has_pair(column)
        is_other = names_prediction(column.name) or names_trait(column.name)
        is_named = names_class(column.name) and (classes == 2 or is_pair)
        weak = (
            not is_named,
            not is_pair,
            classes != 2,
            not names_class(column.name),
            column.is_numeric and classes > 2,
        )
        return (not names_truth(column.name), classes < 2, is_other, *weak)

    found = [categories(cells, table.limits.max_classes) for cells in table.load(columns)]
    return sorted(((column, x) for column, x in zip(columns, found, strict=True) if x and x.names), key=rank)


def assumed(label: Profile, score: Profile, labels: list[Profile], scores: list[Profile]) -> list[Notice]:
    """`labels` and `scores` are the other columns that could have served."""
    if not labels and not scores:
        return []
    scores = sorted(scores, key=lambda column: not names_score(column.name))
    remedies = [
        *(
            Remedy(later("Labels: %(name)s", name=shorten(c.name)), {"label_column": c.name, "positive": ""})
            for c in labels[:2]
        ),
        *(Remedy(later("Scores: %(name)s", name=shorten(c.name)), {"score_columns": [c.name]}) for c in scores[:3]),
    ]
    message = later(
        "“%(label)s” was taken as the labels and “%(score)s” as the scores. Other columns could serve: %(others)s.",
        label=shorten(label.name),
        score=shorten(score.name),
        others=listing(dict.fromkeys(shorten(column.name) for column in (*labels, *scores)[: MOST_OFFERS + 1])),
    )
    return [Notice("columns_assumed", message, tuple(remedies))]


def class_columns(table: Table, labels: Categories, taken: Sequence[Profile]) -> list[Profile]:
    """The score columns of a multiclass table, one named as each class; else none."""
    keys = set(map(class_key, labels.names))
    found = [c for c in table.profiles if c.is_numeric and c not in taken and class_key(c.name) in keys]
    return found if len(found) == len(keys) > 2 else []


def unused_counts(table: Table, taken: Sequence[Profile]) -> list[Notice]:
    """A column named for counts; or, less surely, for loans or a total, where the table is as short as a summary."""
    could_count = names_everyone if table.grid.is_whole and len(table.profiles) <= 4 else names_count
    return [
        Notice(
            "counts_unused",
            later("Each row was taken as one case. Does “%(name)s” say how many cases a row stands for?", name=c.name),
            (Remedy(later("Count cases by “%(name)s”", name=c.name), {"count_column": c.name}),),
        )
        for c in table.profiles
        if could_count(c.name) and c not in taken and c.is_numeric and c.is_whole and not c.is_row_number
    ][:1]
