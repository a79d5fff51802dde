"""A large short link's data under a token that never expires, so that its page has no need to send them."""

import hashlib

from ..data import Limits, Source
from ..engine.fields import split
from .opening import opened
from .settings import settings
from .short_links import find_link


def token_of(link_id: str, packed: bytes) -> str:
    """The id alone is not enough, or it would still reach what the cache holds of a link that was deleted."""
    return f"{link_id}.{hashlib.sha256(packed).hexdigest()}"


class LinkArchive:
    """The link store as the Engine's `Archive`."""

    @property
    def limits(self) -> Limits:
        return settings().limits_for_stored

    def has_issued(self, token: str) -> bool:
        return "." in token

    def source(self, token: str) -> Source | None:
        link_id = token.partition(".")[0]
        if (packed := find_link(link_id)) is None or token != token_of(link_id, packed):
            return None
        return split(opened(packed, self.limits).fields)[0]
