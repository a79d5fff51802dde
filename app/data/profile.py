"""What is known about a table and each of its columns. The plan is made from this alone."""

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from functools import cached_property
from itertools import accumulate, compress, pairwise, zip_longest

import numpy as np
from numpy.typing import NDArray

from ..i18n import later
from .errors import TableError, listing, shorten
from .packed import MANY_COLUMNS, PackedTexts
from .request import Limits
from .values.headings import Heading
from .values.labels import class_key, recognised_positive
from .values.number import is_missing, is_missing_score, is_number, read_number
from .values.scores import MOST_GRADES
from .values.vocabulary import fold, heads_pivot, names_share

FEW_VALUES = 20
_FIRST_ROWS = 40  # a sample starts with at least this many consecutive rows


@dataclass(frozen=True, eq=False)
class Profile:
    """A column's position and name, and what a sample of its cells shows."""

    at: int
    name: str
    sample: Sequence[str]
    is_unnamed: bool = False  # the table has a header, and it is empty here

    @cached_property
    def heading(self) -> Heading:
        return Heading.of(self.name)

    @cached_property
    def is_named_as_truth(self) -> bool:
        return self.heading.names_truth and not heads_pivot(self.name)

    @cached_property
    def is_named_as_class(self) -> bool:
        return self.heading.names_classes

    @cached_property
    def is_named_as_score(self) -> bool:
        return self.heading.names_score or (self.is_named_as_model_output and not self.heading.names_serial)

    @cached_property
    def is_named_as_model_output(self) -> bool:
        is_short_for_it = self.heading.may_name_probability and not self.is_whole and self.is_in_unit_range
        return self.heading.names_model_output or is_short_for_it

    @cached_property
    def is_named_as_serial(self) -> bool:
        return self.heading.names_serial and not self.is_named_as_score

    @cached_property
    def is_follow_up(self) -> bool:
        return self.heading.names_follow_up and self.is_numeric and len(self.values) > 2

    @cached_property
    def _census(self) -> tuple[Sequence[str], Sequence[int]]:
        """The `values` and their `repeats`. A Counter for each column of a wide table would take much memory."""
        values = Counter(self.sample)
        words = [text for text in values if not ("0" <= text < ":" or "-0" <= text < "-:")]  # by how they start
        for text in filter(is_missing_score, words):
            del values[text]
        kind = PackedTexts if isinstance(self.sample, PackedTexts) else tuple
        return self.sample if len(values) == len(self.sample) else kind(values), array("H", list(values.values()))

    @cached_property
    def values(self) -> Sequence[str]:
        """The distinct texts, without those that mean missing."""
        return self._census[0]

    @property
    def repeats(self) -> Sequence[int]:
        """How often each of the `values` occurs."""
        return self._census[1]

    @cached_property
    def filled(self) -> int:
        """The number of sampled cells that are not missing."""
        return sum(self.repeats)

    @cached_property
    def keys(self) -> Counter[str]:
        """How often each class occurs among the filled cells, whatever its spelling."""
        keys: Counter[str] = Counter()
        for text, count in Counter(filter(None, self.sample)).items():
            keys[class_key(text)] += count
        return keys

    @cached_property
    def class_keys(self) -> Counter[str]:
        """The `keys` that do not mean missing."""
        return Counter({key: count for key, count in self.keys.items() if not is_missing(key) or key == "-"})

    def each_number(self) -> Iterator[float | None]:
        """Each sampled cell as a number, or None. The decimal mark is not settled yet, so this is only evidence."""
        for text in self.sample:
            number = read_number(text, "point") if "," not in text else read_number(text, "comma")
            yield number.value if number else None

    @cached_property
    def is_in_unit_range(self) -> bool:
        return self.is_numeric and all(0 <= number <= 1 for number in self.each_number() if number)

    def _number_counts(self) -> Iterator[int]:
        return compress(self.repeats, map(is_number, self.values))

    @cached_property
    def numbers(self) -> int:
        return sum(self._number_counts())

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most values are numbers. A typo among scores is then an error, not a reason to use another column."""
        needed = self.filled // 2 + 1
        return any(map(needed.__le__, accumulate(self._number_counts())))

    @cached_property
    def is_whole(self) -> bool:
        """Whether all its numbers are whole."""
        return all(class_key(text).lstrip("-").isdigit() for text in self.values if is_number(text))

    @cached_property
    def is_row_number(self) -> bool:
        first = [text for text in self.sample[:_FIRST_ROWS] if text]
        if len(first) < 3 or not all(text.isascii() and text.isdigit() and len(text) < 20 for text in first):
            return False
        return all(int(after) - int(before) == 1 for before, after in pairwise(first))

    @cached_property
    def has_pair(self) -> bool:
        """Whether its two commonest values are a pair such as yes and no, and others are rare enough to be typos."""
        common = self.class_keys.most_common()
        is_mostly = 10 * sum(count for _, count in common[2:]) <= self.keys.total() + 10
        return is_mostly and recognised_positive([key for key, _ in common[:2]]) is not None

    @cached_property
    def may_be_counts(self) -> bool:
        """Whether it holds numbers that are not rates, percentages or money."""
        numbers = (read_number(text, "point") or read_number(text, "comma") for text in self.values)
        return self.is_numeric and not any(number and number.unit for number in numbers) and not names_share(self.name)


def samples_of(rows: Sequence[Sequence[str]]) -> Iterator[Sequence[str]]:
    """Each column of these rows, which may differ in length."""
    columns = zip_longest(*rows, fillvalue="")
    return map(PackedTexts, columns) if max(map(len, rows), default=0) > MANY_COLUMNS else columns


def _is_pair_and_one(column: Profile) -> bool:
    return len(column.values) == 3 and column.repeats.count(1) == 1 and column.has_pair


@dataclass(frozen=True)
class TableProfile:
    """The profiles of a table's columns. The last three fields look beyond the samples, for the columns surveyed."""

    columns: list[Profile]
    field: str
    limits: Limits
    has_header: bool
    is_short: bool  # the samples hold every row
    classes: Mapping[Profile, tuple[str, ...]] = dataclass_field(default_factory=dict)  # absent if there are too many
    counts: Mapping[Profile, NDArray[np.int64]] = dataclass_field(default_factory=dict)
    repeating_ids: Sequence[Profile] = ()

    def named(self, name: str, option: str) -> Profile:
        """The column that the request field `option` names: exactly if possible, else whatever its case or accents."""
        for spelling in (str, class_key, fold):
            found = [column for column in self.columns if spelling(column.name) == spelling(name)]
            if len(found) == 1:
                return found[0]
        names = listing(shorten(column.name) for column in self.columns)
        message = later("No column is named “%(name)s”. The columns are: %(names)s.", name=shorten(name), names=names)
        raise TableError("unknown_column", message, option)

    def _has_few_values(self, column: Profile) -> bool:
        distinct = len(column.values)
        return distinct <= 2 or distinct <= min(column.filled - 1, self.limits.max_classes)

    def can_label(self, column: Profile) -> bool:
        if column.is_numeric:
            # One value beside a pair such as 0 and 1 may be their mean, under the column.
            return self._has_few_values(column) and (column.is_whole or _is_pair_and_one(column))
        return self._has_few_values(column) or (column.is_named_as_truth and len(column.values) <= FEW_VALUES)

    def can_score(self, column: Profile) -> bool:
        return column.is_numeric or (self._has_few_values(column) and len(column.values) <= MOST_GRADES)

    def is_id(self, column: Profile) -> bool:
        """Whether the column identifies or dates the rows."""
        if column.is_unnamed:
            return column is self.columns[0] and column.is_whole
        # A name alone is not enough: "NO" may be nitric oxide, and "case" a label.
        return self.has_header and column.is_named_as_serial and (column.is_whole or not column.is_numeric)
