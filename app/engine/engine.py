"""From request fields to an Analysis, and to the API's answer."""

import hashlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, Protocol, TypeVar

from pydantic_core import to_json

from ..analysis import Analysis
from ..analysis.description import describe, notices
from ..data import Dataset, Limits, Reading, Source, needs_process
from ..i18n import language, later
from ..options import invalid_option
from ..panels import PANELS, Panel
from ..stats.resampling import Progress, unwatched
from .answers import Notice
from .cohorts import read_cohorts
from .fields import Inputs, split

T = TypeVar("T")

# Past either of these, work is heavy. A workbook or an SPSS file always is: its size says little about its contents.
HEAVY_BYTES, HEAVY_SCORES = 250_000, 25_000
_reading_values = attrgetter(*Reading.model_fields)


class Cache(Protocol):
    """Keeps values between requests. It may forget any of them at any time."""

    def get(self, key: Hashable) -> Any: ...

    def put(self, key: Hashable, value: Any) -> None: ...

    def through(self, key: Hashable, compute: Callable[[], Any]) -> Any: ...


class Archive(Protocol):
    """Data that the host has accepted and keeps for good. They have tokens and limits of their own."""

    @property
    def limits(self) -> Limits: ...

    def has_issued(self, token: str) -> bool: ...

    def source(self, token: str) -> Source | None: ...


class DataExpired(Exception):
    """The token's data are not in the cache, so the caller must send them again."""


def named_panels(names: Sequence[str]) -> list[Panel[Any]]:
    if (unknown := next((name for name in names if name not in PANELS), None)) is not None:
        message = later(
            "There is no panel “%(name)s”. The panels are: %(all)s.", name=unknown[:60], all=", ".join(PANELS)
        )
        raise invalid_option("panels", message)
    return [PANELS[name] for name in dict.fromkeys(names)]


def is_large(dataset: Dataset) -> bool:
    return len(dataset.lines) * len(dataset.markers) > HEAVY_SCORES


def _token(source: Source) -> str:
    digest = hashlib.sha256()
    for part in vars(source).values():
        content = part if isinstance(part, bytes) else part.encode() if isinstance(part, str) else to_json(part)
        digest.update(f"{type(part).__name__} {len(content)}:".encode())
        digest.update(content)
    return digest.hexdigest()


@dataclass(frozen=True)
class Engine:
    """Answers requests, with what its caller gives it.

    With a `cache`, data and results are shared between requests. `admit` is called before heavy work, and may wait or
    raise. `progress` is told the share of long work that is done, and may raise to stop it.
    """

    limits: Limits = field(default_factory=Limits)
    cache: Cache | None = None
    admit: Callable[[], None] = lambda: None
    progress: Progress = unwatched
    archive: Archive | None = None

    def inputs(self, fields: Mapping[str, Any]) -> Inputs:
        """With a cache, the data go into it under their hash, and later fields may hold that `token` instead."""
        if self.cache is None:
            return Inputs(*split(fields))
        own = dict(fields)
        token = own.pop("token", None)
        source, options = split(own)
        if source == Source() and isinstance(token, str) and token:
            return Inputs(None, options, token)
        token = _token(source)
        self.cache.put(token, source)
        return Inputs(source, options, token)

    def remember(self, inputs: Inputs, key: Hashable, compute: Callable[[], T]) -> T:
        """`key` must name all that `compute` depends on, beside the data and the way that they are read."""
        if self.cache is None:
            return compute()
        value: T = self.cache.through((inputs.token, _reading_values(inputs.options), key), compute)
        return value

    def source_of(self, inputs: Inputs) -> Source | None:
        """The data as they were sent, now or earlier. None if they have been forgotten."""
        if inputs.source or self.cache is None or not inputs.token:
            return inputs.source
        source: Source | None = self.cache.get(inputs.token)
        if not source and self.archive and (source := self.archive.source(inputs.token)):
            self.cache.put(inputs.token, source)
        return source

    def limits_of(self, inputs: Inputs) -> Limits:
        return self.archive.limits if self.archive and self.archive.has_issued(inputs.token or "") else self.limits

    def _read(self, inputs: Inputs) -> Dataset:
        if (source := self.source_of(inputs)) is None:
            raise DataExpired
        size = sum(len(part) for part in vars(source).values() if isinstance(part, str | bytes | list))
        if size > HEAVY_BYTES or any(isinstance(part, bytes) and needs_process(part) for part in vars(source).values()):
            self.admit()
        return read_cohorts(source, inputs.options.reading, self.limits_of(inputs))

    def analysis(self, inputs: Inputs) -> Analysis:
        # The language can decide a file's code page, and changes no other part of the data.
        dataset = self.remember(inputs, ("dataset", language()), lambda: self._read(inputs))

        def store(key: Hashable, compute: Callable[[], Any]) -> Any:
            def admitted() -> Any:
                self.admit()
                return compute()

            return self.remember(inputs, ("result", dataset.encoding, key), admitted if is_large(dataset) else compute)

        def progress(share: float) -> None:
            self.admit()  # whatever reports its progress is heavy
            self.progress(share)

        analysis = Analysis(dataset, inputs.options, store)
        analysis.progress = progress
        return analysis

    def answer(self, inputs: Inputs) -> dict[str, Any]:
        """What was analysed, the notices, and the result of each panel that was asked for."""
        panels = named_panels(inputs.options.panels)
        analysis = self.analysis(inputs)
        return answer_of(analysis, panels)


def answer_of(analysis: Analysis, panels: Sequence[Panel[Any]]) -> dict[str, Any]:
    described = {
        "data": describe(analysis),
        "notices": [Notice(notice.code, str(notice.message)) for notice in notices(analysis)],
    }
    return described | {panel.name: panel.result(analysis) for panel in panels}
