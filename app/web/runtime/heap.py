"""Keeps the server's resident memory close to what it really uses."""

import ctypes
import gc
import platform
import time

import psutil

M_ARENA_MAX = -8  # from malloc.h
TRIM_SECONDS = 5  # between trims. The request after one must fault its memory in again, which costs up to half its time


class Heap:
    """Make it once the libraries are loaded. Up to `modest_bytes`, freed memory is kept, since reusing it is faster."""

    def __init__(self, modest_bytes: int) -> None:
        self._modest_bytes, self._next_trim = modest_bytes, 0.0
        self._glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
        if self._glibc:
            # With a heap for each thread, every large upload would fault in, and then keep, fresh memory.
            self._glibc.mallopt(M_ARENA_MAX, 1)
        gc.collect()
        gc.freeze()  # later collections skip the libraries, and so take a millisecond or so

    def tidy(self) -> None:
        """Free what earlier requests left behind."""
        # Jinja's reference cycles keep a request's data, and Python collects by the count of objects, not their size.
        gc.collect()
        is_due = time.monotonic() >= self._next_trim
        if self._glibc and is_due and psutil.Process().memory_info().rss > self._modest_bytes:
            self._next_trim = time.monotonic() + TRIM_SECONDS
            self._glibc.malloc_trim(0)
