"""Where the user finds each row: its line in a text, or its place in a list."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

LineArray = NDArray[np.int32]


@dataclass(frozen=True)
class FromOne:
    """The numbers from 1 to `rows`. They are written out at the first look, which clean data never need."""

    rows: int

    @cached_property
    def _numbers(self) -> LineArray:
        return np.arange(1, self.rows + 1, dtype=np.int32)

    def __len__(self) -> int:
        return self.rows

    def __getitem__(self, rows: Any) -> Any:
        return self._numbers[rows]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self._numbers, dtype, copy=copy)

    @property
    def nbytes(self) -> int:
        """The memory that they take once written out."""
        return 4 * self.rows


Lines = LineArray | FromOne
