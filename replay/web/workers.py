"""Running CPU-bound calls in other processes, so that they do not hold the server's GIL."""

import traceback
from collections.abc import Callable
from threading import Lock
from typing import Any

from replay.batch.process_pool import ProcessPool
from replay.model.messages import Message, MessageError
from replay.text.languages import get_active_language, use_language


class WorkerPool:
    """The processes start on first use."""

    def __init__(self, process_count: int) -> None:
        self._process_count = process_count
        self._pool: ProcessPool | None = None
        self._lock = Lock()

    def run_function[**P, R](self, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
        """Call a module-level function in the active language, and wait. Its arguments and result are pickled.

        A MessageError or OSError is raised again here as a plain MessageError, and any other error as RuntimeError.
        """
        future = self._get_pool().submit(_call_function, get_active_language().value, function, args, kwargs)
        result: R
        result, error = future.result()
        if error is not None:
            raise MessageError(error) if isinstance(error, Message) else RuntimeError(error)
        return result

    def stop_processes(self) -> None:
        with self._lock:
            self._process_count = 0
        if self._pool:
            self._pool.shutdown()

    def _get_pool(self) -> ProcessPool:
        with self._lock:
            if not self._process_count:
                raise MessageError(Message("batch:pool_shut_down"))
            self._pool = self._pool or ProcessPool(self._process_count)
            return self._pool


def describe_system_error(error: OSError) -> Message:
    return Message("cli:system_error", reason=error.strerror or type(error).__name__)


def _call_function(
    language: str, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Any, Message | str | None]:
    try:
        with use_language(language):
            return function(*args, **kwargs), None
    except MessageError as error:
        return None, error.message
    except OSError as error:
        return None, describe_system_error(error)
    except Exception:
        return None, traceback.format_exc()
