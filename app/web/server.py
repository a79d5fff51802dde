"""Waitress, set up for large uploads beside many small requests."""

import logging
import sys

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from .settings import Settings


def listening_server(app: Flask, settings: Settings, host: str, port: int) -> BaseWSGIServer | MultiSocketServer:
    # A short wait in the queue is normal when a class arrives at once.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # A small request takes the interpreter lock many times, and by default waits 5 ms for it each time.
    sys.setswitchinterval(0.0005)
    return create_server(
        app,
        host=host,
        port=port,
        threads=settings.heavy_slots + settings.heavy_queue + 4,
        connection_limit=settings.connections,
        asyncore_use_poll=True,
        recv_bytes=1 << 20,
        # Waitress reads a whole body before the app sees it. Up to here the app words the refusal; beyond, it is bare.
        max_request_body_size=3 * settings.max_body_bytes,
        clear_untrusted_proxy_headers=False,  # hosting.py decides which to believe
        ident="roclab",
    )
