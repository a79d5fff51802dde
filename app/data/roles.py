"""The optional roles that a column can fill, beside being the labels or a marker.

The reader, the Dataset, links, the scripts, the report and the page's pickers all work from ROLES. A new role is an
entry there, and its request field in `Reading`.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from ..i18n import Message, later
from ..problems import Notice, Remedy
from .cells import CellColumn
from .dataset import Dataset, RoleColumn, RoleValues, SourceColumn
from .errors import shorten
from .profile import Profile, TableProfile
from .request import Limits
from .values.amounts import read_amounts
from .values.design_words import describes_body, names_any_weight, names_sampling_weight, names_unit
from .values.ids import number_ids
from .values.labels import read_classes
from .values.scores import NumberStyle, check_total, read_counts
from .values.vocabulary import names_count, names_everyone

_BODY_WEIGHTS = (30, 350)  # in kilograms or pounds
_FEW_STRATA = 5
_LEAST_CLUSTERS = 4


@dataclass(frozen=True)
class ColumnRole:
    key: str  # in `Dataset.roles` and in links, so it never changes
    field: str  # the request field that names the column
    title: Message  # of its picker, and of its line in the report
    qualifies: Callable[[TableProfile, Profile], bool]  # whether the picker lists a column
    read: Callable[[CellColumn, NumberStyle, Limits], RoleValues]
    holds_words: bool = False  # `read` gives Categories, and not numbers
    offer: Callable[[TableProfile, Profile], Notice | None] | None = None  # of an unused column that looks made for it
    variable: str | None = None  # its name in the scripts and their data.csv, if they use it
    may_be_marker: bool = False  # the same column may also be a marker
    zero_drops_row: bool = False  # a row with 0 here is no case
    is_design: bool = False  # it says how the study was done: every case needs a value, and rows cannot be counts
    holds_ids: bool = False  # `read` numbers them from 1, and only those numbers go into links and scripts
    list_field: str | None = None  # the request field that gives its values beside two lists

    def candidates(self, columns: Iterable[SourceColumn]) -> list[str]:
        """The names of the columns that could fill the role."""
        return [column.name for column in columns if self.key in column.roles]


def _read_counts(cells: CellColumn, style: NumberStyle, limits: Limits) -> RoleValues:
    counts = read_counts(cells, style)
    check_total(counts, limits.max_total_count, cells.field)
    return counts


def _offer_counts(table: TableProfile, column: Profile) -> Notice | None:
    # A name such as "loans" or "total" suggests counts only in a table that is as small as a summary.
    suggests_counts = names_everyone if table.is_short and len(table.columns) <= 4 else names_count
    if not (suggests_counts(column.name) and column.is_numeric and column.is_whole) or column.is_row_number:
        return None
    return Notice(
        "counts_unused",
        later("Each row was taken as one case. Does “%(name)s” say how many cases a row stands for?", name=column.name),
        (Remedy(later("Count cases by “%(name)s”", name=column.name), {"count_column": column.name}),),
    )


def _is_measure(table: TableProfile, column: Profile) -> bool:
    return column.is_numeric and not (table.is_id(column) or column.is_row_number)


def _could_cluster(table: TableProfile, column: Profile) -> bool:
    # In a long table, the repeats may all lie outside the sample.
    may_repeat = len(column.values) < column.filled or not table.is_short
    return may_repeat and len(column.values) > 1 and (not column.is_numeric or column.is_whole)


def _is_sampling_weight(table: TableProfile, column: Profile) -> bool:
    is_plainly_named = names_sampling_weight(column.heading)
    if not (is_plainly_named or names_any_weight(column.heading)) or not column.is_numeric:
        return False
    numbers = {number for number in column.each_number() if number is not None}
    # A column of 0 and 1 is a flag, as "wt" is for the wild type, and equal weights change nothing.
    if len(numbers - {0}) < 2 or min(numbers) < 0:
        return False
    if is_plainly_named:
        return True
    low, high = _BODY_WEIGHTS
    weighs_bodies = len(numbers) > _FEW_STRATA and 10 * sum(low <= each <= high for each in numbers) >= 9 * len(numbers)
    return not weighs_bodies and not any(describes_body(other.heading) for other in table.columns)


def _offer_weights(table: TableProfile, column: Profile) -> Notice | None:
    if not _is_sampling_weight(table, column):
        return None
    name = shorten(column.name)
    message = later("“%(name)s” may hold sampling weights. These results count every row alike.", name=name)
    remedy = Remedy(later("Weight the rows by “%(name)s”", name=name), {"weight_column": column.name})
    return Notice("weights_unused", message, (remedy,))


def _offer_clusters(table: TableProfile, column: Profile) -> Notice | None:
    repeats = len(column.values) < column.filled or column in table.repeating_ids
    if not (names_unit(column.heading) and repeats and len(column.values) >= _LEAST_CLUSTERS):
        return None
    name = shorten(column.name)
    message = later(
        "Some rows have the same “%(name)s”. They were taken as independent, so the intervals may be too narrow.",
        name=name,
    )
    remedy = Remedy(later("Cluster the rows by “%(name)s”", name=name), {"cluster_column": column.name})
    return Notice("clusters_unused", message, (remedy,))


def _offer_times(table: TableProfile, column: Profile) -> Notice | None:
    if not column.is_follow_up:
        return None
    name = shorten(column.name)
    message = later(
        "“%(name)s” looks like a follow-up time. This AUC ignores it: a case that was followed briefly, with no "
        "event, counts as fully negative.",
        name=name,
    )
    remedy = Remedy(later("Use “%(name)s” as the follow-up time", name=name), {"time_column": column.name})
    return Notice("follow_up_unused", message, (remedy,))


COUNTS = ColumnRole(
    key="counts",
    field="count_column",
    title=later("Count column"),
    qualifies=lambda table, column: column.is_numeric and column.is_whole,
    read=_read_counts,
    offer=_offer_counts,
    variable="count",
    zero_drops_row=True,
)
GROUPS = ColumnRole(
    key="groups",
    field="group_column",
    title=later("Group column"),
    qualifies=TableProfile.can_label,
    read=lambda cells, style, limits: read_classes(replace(cells, field="group_column"), limits.max_classes),
    holds_words=True,
    may_be_marker=True,
)
WEIGHTS = ColumnRole(
    key="weights",
    field="weight_column",
    title=later("Sampling weights"),
    qualifies=_is_measure,
    read=lambda cells, style, limits: read_amounts(cells, style),
    offer=_offer_weights,
    variable="weight",
    zero_drops_row=True,
    is_design=True,
    list_field="sample_weight",
)
CLUSTERS = ColumnRole(
    key="clusters",
    field="cluster_column",
    title=later("Patient or cluster"),
    qualifies=_could_cluster,
    read=lambda cells, style, limits: number_ids(cells),
    offer=_offer_clusters,
    variable="cluster",
    is_design=True,
    holds_ids=True,
    list_field="clusters",
)
TIMES = ColumnRole(
    key="times",
    field="time_column",
    title=later("Follow-up time"),
    qualifies=_is_measure,
    read=lambda cells, style, limits: read_amounts(cells, style),
    offer=_offer_times,
    variable="time",
    is_design=True,
    list_field="times",
)
ROLES = [COUNTS, GROUPS, WEIGHTS, CLUSTERS, TIMES]


def roles_in_use(dataset: Dataset) -> Iterator[tuple[ColumnRole, RoleColumn]]:
    return ((role, dataset.roles[role.key]) for role in ROLES if role.key in dataset.roles)


def describe_columns(table: TableProfile) -> tuple[SourceColumn, ...]:
    """What each column could be used as, for the page's pickers."""
    return tuple(
        SourceColumn(
            column.name,
            table.can_label(column),
            table.can_score(column),
            tuple(role.key for role in ROLES if role.qualifies(table, column)),
            _is_measure(table, column),
        )
        for column in table.columns
    )
