"""Shares long numpy work between two cores. numpy sorts and searches without the interpreter's lock."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Given = TypeVar("Given")
Result = TypeVar("Result")
_HAS_THREADS = sys.platform != "emscripten"


def side_by_side(work: Callable[[Given], Result], first: Given, second: Given) -> tuple[Result, Result]:
    """The result of the work on each, done at once where there are threads."""
    if not _HAS_THREADS:
        return work(first), work(second)
    with ThreadPoolExecutor(1) as beside:
        pending, own = beside.submit(work, first), work(second)
    return pending.result(), own


def shared_out(work: Callable[[Given], Result], items: Sequence[Given], is_long: bool) -> list[Result]:
    """The result of the work on each item. If it `is_long`, the two halves are done side by side."""
    if not is_long:
        return list(map(work, items))
    first, second = side_by_side(lambda half: list(map(work, half)), items[: len(items) // 2], items[len(items) // 2 :])
    return first + second
