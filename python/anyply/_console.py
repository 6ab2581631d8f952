"""Where a command's output, warnings and progress go."""

import inspect
import re
import sys
import warnings
from types import TracebackType
from typing import Any, Self

# Quicker work shows no bar.
_DELAY_SECONDS = 1.5
_BAR = "{percentage:3.0f}%|{bar}| {remaining} left  {desc}"
_LINE = "{desc}"
_KEYWORDS = {"force": "force=True", "from": "start_from"}


def warn(warning: str) -> None:
    """Warns at the line of the user's code that called anyply."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)


def in_keywords(message: str) -> str:
    """Names each option in `message` by its keyword, where the commands have a flag."""

    def keyword(flag: re.Match[str]) -> str:
        return _KEYWORDS.get(flag[1], flag[1].replace("-", "_"))

    return re.sub(r"(?<![^\s(])--([a-z]+(?:-[a-z]+)*)", keyword, message)


class Console:
    """Shows a call's progress and warnings. With `prints`, warnings are printed like a game's text."""

    def __init__(self, shows_progress: bool, prints: bool = False) -> None:
        self._shows_progress, self._prints = shows_progress, prints
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._close_bar()

    def output(self, text: str) -> None:
        self._close_bar()
        print(text, end="", flush=True)

    def note(self, note: str) -> None:
        self._close_bar()
        if self._shows_progress or self._prints:
            print(note, file=sys.stderr)

    def warn(self, warning: str) -> None:
        self._close_bar()
        if self._prints:
            print(warning, file=sys.stderr)
        else:
            warn(in_keywords(warning))

    def progress(self, done: float | None, line: str) -> None:
        # A game shows the learning before it, but not each search.
        if not (self._shows_progress or self._prints and done is not None):
            return
        if self._bar is None:
            with warnings.catch_warnings(action="ignore"):
                # It warns in a notebook without widgets, where it works all the same.
                from tqdm.auto import tqdm
            shape = _LINE if done is None else _BAR
            self._bar = tqdm(
                total=1, initial=done or 0, bar_format=shape, delay=_DELAY_SECONDS, leave=False
            )
            self._bar.miniters = 0
        self._bar.set_description_str(line, refresh=False)
        self._bar.update((done or 0) - self._bar.n)

    def read_line(self) -> str | None:
        try:
            return input()
        except EOFError:
            return None

    def _close_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
