"""What the plan needs to know that a sample cannot show."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..profile import Profile


@dataclass(frozen=True)
class Survey:
    """The columns to read in full, in one pass, before planning."""

    classes: Sequence[Profile] = ()  # a rare class may be absent from the sample
    counts: Sequence[Profile] = ()  # a column is a total only if it is one in every row
    likely: Sequence[Profile] = ()  # the plan will probably use these, and reading them now saves a second pass
    ids: Sequence[Profile] = ()  # no id comes twice in the sample, but one may further on
