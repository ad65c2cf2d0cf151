"""A bounded cache in which concurrent requests for one key share one computation."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from threading import Lock
from typing import Any


class SharedCache:
    def __init__(self, max_entry_count: int) -> None:
        self._max_entry_count = max_entry_count
        self._futures: OrderedDict[Hashable, Future[Any]] = OrderedDict()
        self._lock = Lock()

    def get_value[T](self, key: Hashable, compute_value: Callable[[], T]) -> T:
        """An error reaches every caller that is waiting, and is not cached."""
        new_future: Future[T] = Future()
        with self._lock:
            future: Future[T] = self._futures.setdefault(key, new_future)
            self._futures.move_to_end(key)
            if len(self._futures) > self._max_entry_count:
                self._futures.popitem(last=False)
        if future is new_future:
            try:
                future.set_result(compute_value())
            except BaseException as error:
                with self._lock:
                    self._futures.pop(key, None)
                future.set_exception(error)
        return future.result()
