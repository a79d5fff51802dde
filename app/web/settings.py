"""What a host can set: each field is the environment variable ROCLAB_ + its name in capitals."""

from flask import current_app
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

from ..data import Limits

ROOM_FOR_OPTIONS = 200_000


class Settings(BaseSettings, Limits):
    model_config = SettingsConfigDict(env_prefix="ROCLAB_", env_ignore_empty=True)

    cache_bytes: int = Field(600_000_000, ge=0)
    cache_seconds: int = Field(900, gt=0)
    heavy_slots: int = Field(2, gt=0)
    heavy_queue: int = Field(4, ge=0)
    connections: int = Field(1000, gt=0)
    model_runtime_url: str | None = None

    @property
    def max_body_bytes(self) -> int:
        return self.max_bytes + ROOM_FOR_OPTIONS


def settings() -> Settings:
    found: Settings = current_app.config["SETTINGS"]
    return found
