"""Which columns hold the scores: those that the evidence singles out, or else a question. The AUC is no evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...i18n import Message, later
from ...problems import Remedy
from ..errors import NoCasesError, TableError, listing, reporting, shorten
from ..profile import Profile, TableProfile
from ..values.scales import on_known_scale
from ..values.scores import MOST_GRADES
from ..values.vocabulary import names_count, names_grade
from .class_columns import ClassColumns, class_column_sets, covers_classes, sum_to_one
from .predictions import confidence_in, predicted_columns


@dataclass(frozen=True)
class Labels:
    """The label column and its classes. `positive` is None until the user says which class it is."""

    column: Profile
    classes: tuple[str, ...]
    positive: int | None
    is_stated: bool  # the user named the positive class


@dataclass(frozen=True)
class Scores:
    columns: Sequence[Profile]
    by_class: ClassColumns = field(default_factory=dict)  # the set that they belong to, where each class has a column
    is_multiclass: bool = False
    others: Sequence[Profile] = ()  # that could have served


def _is_graded(column: Profile) -> bool:
    """Whether a column of words is meant as scores: it is named so, has numbers too, or follows a known scale."""
    if column.is_named_as_score or 10 * column.numbers > column.filled:
        return True
    words = list(column.values)
    if not 2 < len(words) <= MOST_GRADES:
        return False
    # A, B and C are on the scale of ratings, and may as well be sites.
    return names_grade(column.name) or (max(map(len, words)) > 1 and on_known_scale(words) is not None)


def score_candidates(table: TableProfile, free: Sequence[Profile]) -> list[Profile]:
    """The columns that could be scores, in their order. A less likely kind counts only where there is no other."""
    free = [column for column in free if (column.values or column.is_named_as_score) and not table.is_id(column)]
    likely = [column for column in free if column.is_numeric or _is_graded(column)]
    rest = [column for column in likely if not names_count(column.name) and not column.is_follow_up]
    unnumbered = [column for column in rest if not column.is_row_number or column.is_named_as_score]
    if any(len(column.values) > 2 for column in unnumbered):
        results = [c for c in unnumbered if c.is_named_as_score or (len(c.values) == 2 and c.heading.names_test)]
        return [column for column in unnumbered if len(column.values) > 2 or column in results]
    grades = [column for column in free if not column.is_numeric and 2 < len(column.values) <= MOST_GRADES]
    varied = [column for column in unnumbered if len(column.values) > 1]
    return varied or unnumbered or rest or grades or likely or free[:1]


def pairable(table: TableProfile, free: Sequence[Profile], classes: int) -> list[Profile]:
    """As many columns as there are classes, if those look like a score for each. Otherwise none."""
    numeric = [c for c in score_candidates(table, free) if c.is_numeric and len(c.values) > 1]
    fractions = [column for column in numeric if not column.is_whole]
    named = [column for column in fractions if column.is_named_as_score]
    if len(named) == classes:
        return named
    shares = [column for column in fractions if column.is_in_unit_range]
    return next((found for found in (fractions, shares) if len(found) == classes and sum_to_one(found)), [])


def pairing_in_order(columns: Sequence[Profile], classes: Sequence[str]) -> Remedy:
    pairs = listing(f"{shorten(c.name, 20)} → {shorten(name, 20)}" for c, name in zip(columns, classes, strict=True))
    fields = {"score_columns": [column.name for column in columns], "score_classes": list(classes)}
    return Remedy(later("Pair in order: %(pairs)s", pairs=pairs), fields)


def _question(message: Message, candidates: Sequence[Profile], remedies: Sequence[Remedy]) -> TableError:
    error = TableError("score_needed", message, "score_columns", remedies=remedies)
    error.candidates = tuple(column.name for column in candidates)
    return error


def _each(table: TableProfile, columns: Sequence[Profile]) -> list[Remedy]:
    """A remedy for each column, and one for all of them."""
    names, most = [column.name for column in columns], table.limits.max_markers
    remedies = [Remedy(shorten(name), {"score_columns": [name]}) for name in names[:most]]
    return remedies + ([Remedy(later("All of them"), {"score_columns": names})] if 1 < len(names) <= most else [])


def confidence_doubt(scores: Profile, predicted: Profile, classes: Sequence[str]) -> tuple[Message, list[Remedy]]:
    """What to say of a column that holds the probability of the predicted class, and how to mend it."""
    message = later(
        "“%(name)s” seems to be the probability of whichever class “%(predicted)s” names. A ROC curve needs the "
        "probability of the same class in every row.",
        name=shorten(scores.name),
        predicted=shorten(predicted.name),
    )
    fields: dict[str, str | list[str]] = {"score_columns": [scores.name], "predicted_column": predicted.name}
    return message, [Remedy(later("Turn it into the positive class’s probability"), fields)] * (len(classes) == 2)


def _ask_about_other_class(column: Profile, owner: str, candidates: Sequence[Profile]) -> TableError:
    message = later(
        "“%(name)s” seems to score the class “%(owner)s”, which is not the positive one. How should it be read?",
        name=shorten(column.name),
        owner=shorten(owner),
    )
    chosen = {"score_columns": [column.name]}
    remedies = [
        Remedy(later("Lower scores are positive"), {**chosen, "direction": "lower"}),
        Remedy(later("“%(name)s” is positive", name=shorten(owner)), {**chosen, "positive": owner}),
        Remedy(later("Use it as it stands"), chosen),
    ]
    return _question(message, candidates, remedies)


def _first_named(named: Sequence[Profile]) -> Profile:
    """The first, unless it is a feature such as a credit score and a model's probability follows it."""
    first = named[0]
    if len(named) == 1 or first.is_named_as_model_output or first.heading.is_plain_score or first.is_in_unit_range:
        return first
    return next((c for c in named if c.is_named_as_model_output and c.is_in_unit_range), first)


def _unmatched_shares(named: Sequence[Profile], classes: int) -> bool:
    """Whether neighbours among these columns sum to 1, so that each belongs to a class that its heading hides."""
    sizes = {2, classes, len(named)} if len(named) > 1 else set()
    return any(sum_to_one(named[at : at + size]) for size in sizes for at in range(len(named) - size + 1))


def choose_scores(table: TableProfile, labels: Labels, free: Sequence[Profile]) -> Scores:
    classes, sets = labels.classes, class_column_sets(free, labels.classes)
    whole = [found for found in sets if covers_classes(found, labels.column, classes)]
    if whole and len(whole[0]) > 2:
        return Scores(list(whole[0].values()), whole[0], True, [next(iter(found.values())) for found in whole[1:]])

    predicted = predicted_columns(table, free, classes)
    candidates = score_candidates(table, free)
    if not candidates:
        message = later("No column holds scores. A table needs one column of labels and one of numbers.")
        raise NoCasesError("no_data", message, table.field)
    owners = {column: code for found in sets for code, column in found.items()}
    named = [c for c in candidates if (c.is_named_as_score or c in owners) and c not in predicted]
    if any(len(column.values) > 2 for column in candidates):
        named = [column for column in named if len(column.values) > 2]
    named = [column for column in named if column.is_numeric] or named
    if whole:
        own = whole[0].get(labels.positive or 0) or next(iter(whole[0].values()))
        rivals = [c for c in named if c is not own and owners.get(c, labels.positive) == labels.positive]
        # score1 and score2 may be two tests, whatever the classes are called.
        if labels.column.is_numeric and not sum_to_one(list(whole[0].values())):
            rivals += [column for column in whole[0].values() if column is not own]
        return Scores([own], whole[0], others=rivals)
    # Some classes lack a column. Classes that are words cannot be matched by chance, or be one place out.
    for found in sets:
        if labels.positive in found and len(found) > 1 and (labels.column.has_pair or not labels.column.is_numeric):
            return Scores([found[labels.positive]], found)

    if _unmatched_shares([column for column in named if column.is_numeric], len(classes)):
        message = later("Each of these columns seems to score one class. Which is the positive class’s own?")
        columns = pairable(table, free, len(classes))
        pairing = [pairing_in_order(columns, classes)] if columns and len(classes) > 2 else []
        raise _question(message, named, _each(table, named)[: len(named)] + pairing)
    return _choose_one(table, labels, candidates, named, owners, predicted)


def _choose_one(
    table: TableProfile,
    labels: Labels,
    candidates: Sequence[Profile],
    named: Sequence[Profile],
    owners: dict[Profile, int],
    predicted: Sequence[Profile],
) -> Scores:
    """The one score column of a table that has no column for each class. `named` are named as scores."""
    if len(candidates) == 1 and candidates[0].is_follow_up:
        message = later(
            "“%(name)s” looks like a follow-up time, and no other column holds scores.",
            name=shorten(candidates[0].name),
        )
        raise _question(
            message, candidates, [Remedy(later("Use it as it stands"), {"score_columns": [candidates[0].name]})]
        )
    if not named and len(candidates) > 1:
        names = listing(shorten(column.name) for column in candidates)
        message = later("Which column holds the scores? These could: %(names)s.", names=names)
        with reporting(prompt=later("Which column holds the scores?")):
            raise _question(message, candidates, _each(table, candidates))
    likely = named or candidates
    confidences = {c: found for c in likely if (found := confidence_in(c, predicted, labels.classes))}
    plain = [column for column in likely if column not in confidences]
    if not plain:
        message, remedies = confidence_doubt(likely[0], confidences[likely[0]], labels.classes)
        as_it_stands = Remedy(later("Use it as it stands"), {"score_columns": [likely[0].name]})
        raise _question(message, candidates, [*remedies, as_it_stands])
    fitting = [column for column in plain if owners.get(column, labels.positive) == labels.positive]
    if not fitting and labels.positive is not None and not labels.is_stated:
        raise _ask_about_other_class(plain[0], labels.classes[owners[plain[0]]], candidates)
    chosen = _first_named(fitting or plain)
    others = named if chosen.is_named_as_model_output else [*named, *candidates]
    return Scores([chosen], others=[column for column in dict.fromkeys(others) if column is not chosen])
