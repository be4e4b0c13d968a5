"""What the service remembers between messages. Any entry can be made again, from a link or from the browser's file."""

import random
import threading
from collections.abc import Callable
from operator import itemgetter
from typing import Any

from cachetools import TTLCache

from lvqviz.pages.page import Value

IDLE_SECONDS = 120
LARGEST_SHARE = 0.4  # No entry counts for more, so that the two runs of a comparison always fit together.


class _Entries(TTLCache[str, tuple[Any, int]]):
    def popitem(self) -> tuple[str, tuple[Any, int]]:
        """Drops an entry at random. Dropping the oldest would miss every time once a class needs one entry more."""
        key = random.choice(list(self))
        return key, self.pop(key)


class Cache:
    """Holds about `size` bytes, each entry until it has been idle for two minutes."""

    def __init__(self, size: int) -> None:
        self._entries = _Entries(size, IDLE_SECONDS, getsizeof=itemgetter(1))
        self._lock = threading.Lock()  # Streamlit's threads read uploads, to offer their columns.

    def find(self, key: str) -> Any:
        """The value, or None. Using an entry keeps it."""
        with self._lock:
            if entry := self._entries.get(key):
                self._entries[key] = entry
        return entry and entry[0]

    def remember(self, key: str, make: Callable[[], Value], size: Callable[[Value], int]) -> Value:
        value: Value | None = self.find(key)
        if value is None:
            value = make()
            with self._lock:
                self._entries[key] = value, min(size(value), int(LARGEST_SHARE * self._entries.maxsize))
        return value

    def drop(self, prefix: str) -> None:
        with self._lock:
            for key in [key for key in self._entries if key.startswith(prefix)]:
                self._entries.pop(key, None)

    def expire(self) -> None:
        with self._lock:
            self._entries.expire()
