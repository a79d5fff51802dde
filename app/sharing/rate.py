"""How many short links one address may make in an hour. Kept in memory, so that no address is ever stored."""

import ipaddress
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import TTLCache

HOUR = 3600
MOST_ADDRESSES = 100_000


class TooFast(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds


def _client(address: str) -> str:
    """One IPv6 customer has a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)


class Rate:
    def __init__(self, per_hour: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_hour, self._clock = per_hour, clock
        self._times: TTLCache[str, list[float]] = TTLCache(MOST_ADDRESSES, HOUR, clock)
        self._lock = threading.Lock()

    @contextmanager
    def turn(self, address: str) -> Iterator[None]:
        """Raises TooFast. A turn that ends in an exception is given back."""
        client, now = _client(address), self._clock()
        with self._lock:
            times = [at for at in self._times.get(client, ()) if at > now - HOUR]
            if len(times) >= self._per_hour:
                raise TooFast(int(times[0] + HOUR - now) + 1)
            self._times[client] = [*times, now]
        try:
            yield
        except Exception:
            with self._lock:
                self._times[client] = [at for at in self._times.get(client, ()) if at is not now]
            raise
