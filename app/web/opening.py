"""A packed link as request fields, worked out once however many people open it."""

import gzip
import hashlib
import threading
from dataclasses import dataclass

from flask import Response, current_app, request

from ..data import Limits
from ..engine.answers import json_bytes
from ..sharing.packing import FormFields, inflate, opened_size, unpack
from ..sharing.state import request_fields
from .intake import count_as_size
from .runtime.cache import Cache
from .runtime.slots import claim

# When a class arrives at once, one request unpacks and the others wait for it, without using up the slots.
_TURNS = [threading.Lock() for _ in range(64)]


@dataclass(frozen=True)
class Opened:
    fields: FormFields
    gzipped_json: bytes

    @property
    def title(self) -> str:
        return str(self.fields.get("title", ""))

    def response(self) -> Response:
        accepted = bool(request.accept_encodings["gzip"])
        response = Response(self.gzipped_json if accepted else json_bytes(self.fields), mimetype="application/json")
        if accepted:
            response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")
        return response


def _open(packed: bytes, limits: Limits) -> Opened:
    inflated = inflate(packed)
    count_as_size(len(inflated), limits)
    link = unpack(inflated)
    count_as_size(opened_size(link.dataset), limits)
    fields = request_fields(link, limits)
    return Opened(fields, gzip.compress(json_bytes(fields), 2))


def opened(packed: bytes, limits: Limits) -> Opened:
    cache: Cache = current_app.extensions["cache"]
    digest = hashlib.sha256(packed).digest()
    key = ("link", digest, limits.max_bytes, limits.max_rows)
    found: Opened = cache.get(key)
    if not found:
        # Whoever has the turn may need a slot, so nobody holds one while they wait for it.
        claim().release()
        with _TURNS[digest[0] % len(_TURNS)]:
            found = cache.through(key, lambda: _open(packed, limits))
    return found
