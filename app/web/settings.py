"""What a host can set. `environment.py` reads it."""

import re
from typing import ClassVar

from flask import current_app
from pydantic import ConfigDict, Field, field_validator

from ..data import Limits

ROOM_FOR_OPTIONS = 200_000
_HOST = r"(?:[\w.-]+|\[[\da-fA-F:]+\])"


def most_body_bytes(limits: Limits) -> int:
    return limits.max_bytes + ROOM_FOR_OPTIONS


class Settings(Limits):
    model_config = ConfigDict(hide_input_in_errors=True)

    has_server: ClassVar[bool] = True  # false in the static site

    # On a server, runtime/memory.py gives the defaults of these three and of the limits on size.
    cache_bytes: int = Field(0, ge=0)
    waiting_bytes: int = Field(0, ge=0)
    heavy_slots: int = Field(1, gt=0)

    cache_seconds: int = Field(900, gt=0)
    heavy_queue: int = Field(4, ge=0)
    connections: int = Field(1000, gt=0)
    model_runtime_url: str | None = None

    public_url: str | None = None
    proxies: int = Field(0, ge=0)
    frame_ancestors: str | None = None

    short_links: bool = True
    database_url: str | None = Field(None, repr=False)
    volume: str | None = None
    link_bytes: int = Field(2_000_000, gt=0)
    store_bytes: int = Field(2_000_000_000, gt=0, lt=2**63)
    links_per_hour: int = Field(120, gt=0)

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(rf"https?://{_HOST}(:\d+)?(/[\w.~-]+)*/?", url, re.ASCII):
            raise ValueError("write it as https://example.org or https://example.org/roc")
        return url and url.rstrip("/")

    @field_validator("frame_ancestors")
    @classmethod
    def _check_frame_ancestors(cls, sites: str | None) -> str | None:
        """As the sources of a content security policy. The site itself is always one, for the dialog's preview."""
        if sites is None or sites.strip() == "*":
            return None
        others = [
            site.rstrip("/") for site in sites.replace(",", " ").split() if site.strip("'") not in ("self", "none")
        ]
        if not all(re.fullmatch(rf"(https?://)?(\*\.)?{_HOST}(:(\d+|\*))?", site, re.ASCII) for site in others):
            raise ValueError("list sites such as https://example.org https://*.example.edu, or write none")
        return " ".join(["'self'", *others])

    @property
    def max_body_bytes(self) -> int:
        return most_body_bytes(self)

    @property
    def limits_for_stored(self) -> Limits:
        """The limits on opening a short link."""
        return self


def settings() -> Settings:
    found: Settings = current_app.config["SETTINGS"]
    return found
