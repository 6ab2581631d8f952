"""Runs a user's code against a time limit, on a thread that can be given up."""

import contextvars
import ctypes
import math
import sys
import threading
import time
import traceback
from collections.abc import Callable, Collection
from typing import TypeVar

_T = TypeVar("_T")

# Code that catches this many exceptions is put to sleep instead.
_TRIES = 3
_SECONDS_TO_END = 0.1


class Late(Exception):
    """The time ran out. It holds the stack of the code that was running."""


def call_within(seconds: float, call: Callable[[], _T], helpers: Collection[int] = ()) -> _T:
    """Gives what `call` returns or raises. `helpers` are the threads that work for it just now."""
    if math.isinf(seconds):
        return call()
    results, errors, done = list[_T](), list[BaseException](), threading.Event()

    def run() -> None:
        try:
            results.append(call())
        except BaseException as error:  # noqa: BLE001
            errors.append(error)
        done.set()

    thread = threading.Thread(target=contextvars.copy_context().run, args=[run], daemon=True)
    thread.start()
    try:
        if not done.wait(min(seconds, threading.TIMEOUT_MAX)):
            frames = sys._current_frames()
            frame = next(filter(None, map(frames.get, [*helpers, thread.ident or 0])), None)
            raise Late(traceback.extract_stack(frame) if frame else [])
    finally:
        if not done.is_set():
            threading.Thread(target=_end, args=[thread, helpers], daemon=True).start()
    if errors:
        raise errors.pop()
    return results[0]


def _end(thread: threading.Thread, helpers: Collection[int]) -> None:
    """Python cannot kill a thread, and one that went on would take the others' time."""
    arrivals = 0

    class OutOfTime(BaseException):
        # This runs on the thread that gets the exception, once that is back in Python.
        def __init__(self) -> None:
            nonlocal arrivals
            if (arrivals := arrivals + 1) > _TRIES:
                threading.Event().wait()

    while thread.is_alive() and arrivals <= _TRIES:
        for ident in [*helpers] or [thread.ident or 0]:
            raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
            raise_in(ctypes.c_ulong(ident), ctypes.py_object(OutOfTime))
        time.sleep(_SECONDS_TO_END)
