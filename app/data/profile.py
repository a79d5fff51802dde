"""What a sample of its cells says about a column."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, zip_longest

from .grid import HEAD, Row
from .labels import class_key
from .number import is_missing_score, is_number


@dataclass(frozen=True, eq=False)
class Profile:
    at: int
    name: str
    cells: tuple[str, ...]

    @cached_property
    def values(self) -> Counter[str]:
        """Without the missing ones."""
        return Counter({text: count for text, count in Counter(self.cells).items() if not is_missing_score(text)})

    @cached_property
    def numbers(self) -> int:
        return sum(count for text, count in self.values.items() if is_number(text))

    @property
    def is_numeric(self) -> bool:
        """Mostly, so that a typo among the scores is an error, and never a reason to use another column."""
        return 2 * self.numbers > self.values.total()

    @cached_property
    def keys(self) -> Counter[str]:
        """The filled cells, as classes."""
        keys: Counter[str] = Counter()
        for text, count in Counter(filter(None, self.cells)).items():
            keys[class_key(text)] += count
        return keys

    @cached_property
    def is_whole(self) -> bool:
        return all(class_key(text).lstrip("-").isdigit() for text in self.values if is_number(text))

    @cached_property
    def is_row_number(self) -> bool:
        first = [text for text in self.cells[: HEAD // 2] if text]
        if len(first) < 3 or not all(text.isascii() and text.isdigit() and len(text) < 20 for text in first):
            return False
        return all(int(after) - int(before) == 1 for before, after in pairwise(first))


def profiles(rows: list[Row]) -> list[Profile]:
    columns = zip_longest(*(row.cells for row in rows), fillvalue="")
    return [Profile(at, "", cells) for at, cells in enumerate(columns)]
