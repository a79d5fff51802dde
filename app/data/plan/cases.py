"""The plan for the usual layout, which has a row for each case."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from ...i18n import later
from ...problems import Notice, Remedy
from ..errors import MOST_OFFERS, TableError, check_markers, listing, reporting, shorten
from ..profile import Profile, TableProfile
from ..request import Reading
from ..roles import CLUSTERS, COUNTS, ROLES, ColumnRole
from ..values.design_words import names_sampling_weight, names_unit
from ..values.labels import find_class, recognised_positive, too_many_classes
from ..values.missing import kept_classes
from ..values.vocabulary import natural_order
from .class_columns import ClassColumns, class_column_sets, covers_classes, named_as_classes
from .labels import choose_label, may_be_labels
from .layouts import check_layout
from .predictions import confidence_in, predicted_columns
from .scores import Labels, Scores, choose_scores, confidence_doubt, pairable
from .survey import Survey

Roles = Mapping[ColumnRole, Profile]
_MOST_IDS_SURVEYED = 3


@dataclass(frozen=True)
class CasesPlan:
    label: Profile
    classes: tuple[str, ...]  # without those that the user leaves out
    positive: str | None  # None leaves it to the classes' own names, such as yes and no
    scores: Sequence[Profile]  # none where the positive class must be asked for first
    multiclass: bool
    class_columns: Mapping[str, Profile]  # by class, where classes have score columns of their own
    pairable: Sequence[Profile]  # columns that look like one for each class, and could not be matched
    predicted: Profile | None  # the scores are the probability of the class that this column names
    roles: Roles
    assumptions: Sequence[Notice]  # about columns that were chosen where others could have served
    offers: Sequence[Notice]  # of unused columns that look made for a role


def survey_cases(table: TableProfile, reading: Reading) -> Survey:
    label, scores, roles = _named_by_user(table, reading)
    taken = [*roles.values(), *scores, *filter(None, [_predicted(table, reading)])]
    labels = [label] if label else may_be_labels(table, taken)
    if len(table.columns) == 2:
        taken = table.columns
    elif not scores and not table.is_short:
        # The plan that the sample alone would give names the scores that are worth reading in the same pass.
        sampled = {column: tuple(sorted(column.class_keys, key=natural_order)) for column in labels}
        with suppress(TableError):
            taken += plan_cases(replace(table, classes=sampled), reading).scores
    unseen = [] if table.is_short or CLUSTERS in roles else [c for c in table.columns if len(c.values) == c.filled > 0]
    ids = (column for column in unseen if names_unit(column.heading) and column not in taken)
    return Survey(classes=labels, likely=taken, ids=list(islice(ids, _MOST_IDS_SURVEYED)))


def plan_cases(table: TableProfile, reading: Reading) -> CasesPlan:
    label, named, roles = _named_by_user(table, reading)
    table = replace(table, classes={column: kept_classes(names, reading) for column, names in table.classes.items()})
    predicted = _predicted(table, reading)
    taken = [*roles.values(), *([predicted] if predicted else [])]
    other_labels: list[Profile] = []
    with reporting(score_columns=tuple(column.name for column in named)):
        if label is None:
            surveyed = may_be_labels(table, [*taken, *named])
            if not reading.verbatim:
                check_layout(table, surveyed)
            label, *other_labels = choose_label(table, surveyed)
        with reporting(label_column=label.name, classes=table.classes.get(label, ())):
            if label not in table.classes:
                raise too_many_classes(table.limits.max_classes, "label_column", label.name)
            labels = _labels(label, table.classes[label], reading)
            free = [column for column in table.columns if column is not label and column not in taken]
            scores = _as_named(named, labels, free, reading) if named else _as_found(table, labels, free, reading)
            check_markers(len(scores.columns), table.limits.max_markers, "score_columns")

    classes, positive = labels.classes, reading.positive
    if scores.is_multiclass:
        spelled = named_as_classes(scores.columns, classes).items() & scores.by_class.items()
        classes = tuple(next((c.name for at, c in spelled if at == code), name) for code, name in enumerate(classes))
        positive = positive or classes[next(iter(scores.by_class))]
    is_unpaired = len(classes) > 2 and not scores.is_multiclass and not positive
    assumptions = _assumptions(label, scores, other_labels)
    if named and not (scores.is_multiclass or predicted):
        assumptions += _doubts(table, labels, scores, free)
    return CasesPlan(
        label,
        classes,
        positive,
        scores.columns,
        scores.is_multiclass,
        {classes[code]: column for code, column in scores.by_class.items()},
        pairable(table, named or free, len(classes)) if is_unpaired else [],
        predicted,
        roles,
        assumptions,
        list(_offers(table, roles, [label, *scores.columns, *roles.values()])),
    )


def _named_by_user(table: TableProfile, reading: Reading) -> tuple[Profile | None, list[Profile], Roles]:
    """The label column, the score columns and the roles' columns, as far as the request names them."""
    roles = {role: table.named(name, role.field) for role in ROLES if (name := getattr(reading, role.field))}
    label = table.named(reading.label_column, "label_column") if reading.label_column else None
    with reporting(label_column=label and label.name):
        check_markers(len(reading.score_columns), table.limits.max_markers, "score_columns")
        scores = [table.named(name, "score_columns") for name in reading.score_columns]
        used = [column for column in (label, *scores) if column]
        used += [column for role, column in roles.items() if not role.may_be_marker or column is label]
        if twice := [column for column in used if used.count(column) > 1]:
            message = later("The column “%(name)s” is chosen twice.", name=shorten(twice[0].name))
            with reporting(score_columns=tuple(column.name for column in scores)):
                cleared = [role.field for role, column in roles.items() if column is twice[0]]
                fields = cleared if cleared and twice[0] not in scores else ["score_columns", "score_classes"]
                reset = Remedy(later("Reset it"), dict.fromkeys(fields, ""))
                raise TableError("invalid_option", message, fields[0], remedies=[reset])
    return label, scores, roles


def _predicted(table: TableProfile, reading: Reading) -> Profile | None:
    return table.named(reading.predicted_column, "predicted_column") if reading.predicted_column else None


def _labels(column: Profile, classes: tuple[str, ...], reading: Reading) -> Labels:
    if reading.positive:
        return Labels(column, classes, find_class(classes, reading.positive), is_stated=True)
    # A third value may turn out to be no class, as a sum under the column is.
    pair = [key for key, _ in column.class_keys.most_common(2)] if len(classes) > 2 and column.has_pair else classes
    positive = recognised_positive(pair)
    return Labels(column, classes, None if positive is None else find_class(classes, pair[positive]), is_stated=False)


def _as_found(table: TableProfile, labels: Labels, free: list[Profile], reading: Reading) -> Scores:
    if reading.score_classes:
        raise _bad_pairing(labels)
    unweighted = [column for column in free if not names_sampling_weight(column.heading)]
    # A sampling weight is the score only where no other numbers could be.
    has_others = any(column.is_numeric and not table.is_id(column) for column in unweighted)
    try:
        return choose_scores(table, labels, unweighted if has_others else free)
    except TableError as error:
        # No column can be judged until the positive class is known, so that is asked for first.
        if error.code == "score_needed" and labels.positive is None:
            return Scores([])
        raise


def _bad_pairing(labels: Labels) -> TableError:
    message = later(
        "Pair each score column with a different class, and every class with a column. The classes are: %(names)s.",
        names=listing(map(shorten, labels.classes)),
    )
    reset = Remedy(later("Reset it"), {"score_classes": ""})
    return TableError("invalid_option", message, "score_classes", remedies=[reset])


def _paired(named: list[Profile], labels: Labels, reading: Reading) -> ClassColumns:
    codes = [find_class(labels.classes, name) for name in reading.score_classes]
    paired = {code: column for code, column in zip(codes, named, strict=False) if code is not None}
    if not len(paired) == len(codes) == len(named) or not covers_classes(paired, labels.column, labels.classes):
        raise _bad_pairing(labels)
    return paired


def _as_named(named: list[Profile], labels: Labels, free: list[Profile], reading: Reading) -> Scores:
    """The user's own score columns, and the classes that they belong to."""
    if reading.score_classes:
        paired = _paired(named, labels, reading)
        if len(paired) > 2:
            return Scores(named, paired, is_multiclass=True)
        return Scores([paired.get(labels.positive or 0, named[0])], paired)
    classes = labels.classes
    if len(named) > 2:
        for found in [
            named_as_classes(named, classes),
            *([] if reading.verbatim else class_column_sets(named, classes)),
        ]:
            if len(found) == len(named) and covers_classes(found, labels.column, classes):
                return Scores(named, found, is_multiclass=True)
    sets = class_column_sets(free, classes) if len(named) == 1 < len(free) else []
    return Scores(named, next((found for found in sets if len(found) > 1 and named[0] in found.values()), {}))


def _doubts(table: TableProfile, labels: Labels, scores: Scores, free: list[Profile]) -> Iterator[Notice]:
    """Notices about a score column that the user named, and that seems not to score the positive class."""
    column, classes = scores.columns[0], labels.classes
    if labels.positive in scores.by_class and (own := scores.by_class[labels.positive]) is not column:
        message = later(
            "“%(name)s” seems to score another class. The positive class’s own column is “%(own)s”.",
            name=shorten(column.name),
            own=shorten(own.name),
        )
        remedy = Remedy(later("Scores: %(name)s", name=shorten(own.name)), {"score_columns": [own.name]})
        yield Notice("other_class_scores", message, (remedy,))
    elif column.is_named_as_score and (
        found := confidence_in(column, predicted_columns(table, free, classes), classes)
    ):
        message, remedies = confidence_doubt(column, found, classes)
        yield Notice("other_class_scores", message, tuple(remedies))


def _assumptions(label: Profile, scores: Scores, labels: list[Profile]) -> list[Notice]:
    """A notice that offers the other columns that could have served, if there are any."""
    labels = [column for column in labels if column not in scores.columns or not label.is_named_as_truth]
    if not scores.columns or not (labels or scores.others):
        return []
    remedies = [
        *(Remedy(later("Labels: %(name)s", name=shorten(c.name)), {"label_column": c.name}) for c in labels[:2]),
        *(
            Remedy(later("Scores: %(name)s", name=shorten(c.name)), {"score_columns": [c.name]})
            for c in ([] if scores.is_multiclass else scores.others[:3])
        ),
    ]
    message = later(
        "“%(label)s” was taken as the labels and “%(score)s” as the scores. Other columns could serve: %(others)s.",
        label=shorten(label.name),
        score=listing(shorten(column.name) for column in scores.columns[: None if scores.is_multiclass else 1]),
        others=listing(dict.fromkeys(shorten(c.name) for c in (*labels, *scores.others)[: MOST_OFFERS + 1])),
    )
    return [Notice("columns_assumed", message, tuple(remedies))]


def _offers(table: TableProfile, roles: Roles, taken: list[Profile]) -> Iterator[Notice]:
    """For each role that is not filled, the offer of the first unused column that looks made for it."""
    unused = [column for column in table.columns if column not in taken]
    has_design = any(role.is_design for role in roles)
    for role in ROLES:
        if role.offer and role not in roles and not (role is COUNTS and has_design):
            for notice in islice(filter(None, (role.offer(table, column) for column in unused)), 1):
                # Counted rows cannot have the role, but the user should still know that the column is ignored.
                yield replace(notice, remedies=()) if role.is_design and COUNTS in roles else notice
