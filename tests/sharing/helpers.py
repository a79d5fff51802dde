"""Making and opening links through the API."""

import json
import zlib
from pathlib import Path

from app.sharing.packing import to_fragment

FIXTURES = Path(__file__).parent / "version1"
FOUR = {"labels": "0 0 1 1", "scores": "0.1 0.4 0.35 0.8"}


def make(client, status=200, **fields):
    response = client.post("/api/v1/links", json=fields)
    assert response.status_code == status, response.text
    return response.json


def unpacked(client, link, status=200):
    response = client.post("/api/v1/links/open", json={"link": link})
    assert response.status_code == status, response.text
    return response.json


def fragment_of(document):
    """Of any JSON, or any bytes."""
    return to_fragment(
        b"\x01" + zlib.compress(document if isinstance(document, bytes) else json.dumps(document).encode())
    )
