"""The server's settings: each is the environment variable ROCLAB_ + its name in capitals."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Self

from pydantic import Field, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from ..data import Limits
from ..sharing.store import database_url
from .runtime.memory import defaults_for, memory_of_process
from .settings import Settings


class ServerSettings(BaseSettings, Settings):
    model_config = SettingsConfigDict(env_prefix="ROCLAB_", env_ignore_empty=True, hide_input_in_errors=True)

    memory_bytes: int = Field(default_factory=memory_of_process, gt=0)
    _limits_as_set: Limits

    @property
    def limits_for_stored(self) -> Limits:
        """Only those that the host has set. A link must open whole, even if it was stored with more memory."""
        return self._limits_as_set

    @model_validator(mode="after")
    def _fit_the_memory(self) -> Self:
        self._limits_as_set = Limits(**self.model_dump(include=set(Limits.model_fields)))
        for name, default in defaults_for(self.memory_bytes)._asdict().items():
            if name not in self.model_fields_set:
                setattr(self, name, default)
        return self

    @field_validator("database_url")
    @classmethod
    def _check_database_url(cls, url: str | None) -> str | None:
        if url and database_url(url).drivername != "sqlite" and not find_spec("psycopg"):
            raise ValueError("PostgreSQL needs its driver: pip install 'psycopg[binary]'")
        return url

    @model_validator(mode="after")
    def _offer_only_links_that_last(self) -> Self:
        """A store in the folder of a volume that is not mounted goes with its container."""
        if self.volume and "short_links" not in self.model_fields_set:
            store = database_url(self.database_url)
            if store.drivername == "sqlite" and Path(str(store.database)).is_relative_to(self.volume):
                self.short_links = os.path.ismount(self.volume) and os.access(self.volume, os.W_OK)
        return self
