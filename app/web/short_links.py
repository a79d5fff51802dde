"""The link store as the views use it, with its failures put into words."""

import math
import re
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask, current_app, request
from werkzeug.exceptions import HTTPException

from ..formats import significant
from ..i18n import _, later, ngettext
from ..problems import InputError
from ..sharing.rate import Rate, TooFast
from ..sharing.store import ID_LENGTH, ID_LETTERS, LinkStore, ShortLink, StoreError
from .settings import settings

ID = re.compile(f"[{ID_LETTERS}]{{{ID_LENGTH}}}")
FAULTS = {
    "full": (507, "store_full", later("This site has no room for more short links. Those that exist still work.")),
    "disk_full": (
        507,
        "disk_full",
        later("The server’s disk is full, so the change to its short links was not saved."),
    ),
    "locked": (503, "store_locked", later("The store of short links is busy. Try again in a moment.")),
    "down": (503, "store_down", later("The store of short links cannot be reached. Try again later.")),
    "too_new": (
        503,
        "store_down",
        later("The store of short links needs a newer version of ROC Lab than this site has."),
    ),
}


class Refused(HTTPException):
    """`name` is the code in the API's error object."""

    name = ""

    def __init__(self, status: int, name: str, message: object, retry_after: int | None = None) -> None:
        super().__init__(str(message))
        self.code, self.name, self._retry_after = status, name, retry_after

    def get_headers(self, *args: object, **kwargs: object) -> list[tuple[str, str]]:
        return [("Retry-After", str(self._retry_after))] if self._retry_after else []


def no_such_link() -> Refused:
    return Refused(404, "not_found", _("There is no such link. It was deleted, or its address is not complete."))


@contextmanager
def _store() -> Iterator[LinkStore]:
    try:
        yield current_app.extensions["links"]
    except StoreError as error:
        status, code, message = FAULTS[error.fault]
        raise Refused(status, code, message, 5 if status == 503 else None) from None


def check_can_store(packed: bytes) -> None:
    if not settings().short_links:
        raise Refused(403, "short_links_off", _("This site does not make short links."))
    if len(packed) > (limit := settings().link_bytes):
        message = later(
            "These data are too large for a short link: the limit is %(size)s MB, compressed.",
            size=significant(limit / 1e6),
        )
        raise InputError("too_large", message)


def why_not_stored(packed: bytes) -> object:
    """The message that would refuse a short link of these data; None if there is none."""
    try:
        check_can_store(packed)
    except (InputError, Refused) as error:
        return error.message if isinstance(error, InputError) else error.description
    return None


def store_link(packed: bytes) -> ShortLink:
    check_can_store(packed)
    try:
        with current_app.extensions["link_rate"].turn(request.remote_addr or ""), _store() as store:
            return store.add(packed)
    except TooFast as error:
        message = ngettext(
            "Too many short links were made from your network. Try again in %(num)s minute.",
            "Too many short links were made from your network. Try again in %(num)s minutes.",
            math.ceil(error.seconds / 60),
        )
        raise Refused(429, "too_many_links", message, error.seconds) from None


def find_link(link_id: str, delete_key: str | None = None) -> bytes | None:
    """Asked of the database every time, so that a link deleted through one replica is gone from all."""
    if not ID.fullmatch(link_id):
        return None
    with _store() as store:
        return store.get(link_id, delete_key)


def stored_link(link_id: str, delete_key: str | None = None) -> bytes:
    if (packed := find_link(link_id, delete_key)) is None:
        raise no_such_link()
    return packed


def delete_link(link_id: str, delete_key: str) -> None:
    with _store() as store:
        if not (ID.fullmatch(link_id) and store.delete(link_id, delete_key)):
            raise no_such_link()


def install(app: Flask) -> None:
    chosen = app.config["SETTINGS"]
    app.extensions["links"] = store = LinkStore(chosen.database_url, chosen.store_bytes)
    weakref.finalize(app, store.close)
    app.extensions["link_rate"] = Rate(chosen.links_per_hour)
