"""The `anyply` command. Where it takes a game, it also takes `FILE.py` or `FILE.py:NAME`."""

import inspect
import json
import re
import signal
import sys
import traceback
import warnings
from pathlib import Path
from types import ModuleType
from typing import Any

from . import _native
from ._commands import check
from ._fingerprint import fingerprints
from ._game import Game, Hooks, needs_gil
from ._source import source_of

_GAME_FILE = re.compile(r"^(.+?\.py)(?::(.+))?$")
# These play on every core by default, which rules in Python only lose by.
_WITH_JOBS = ("match", "playtest", "tune", "train", "selfplay", "label")
# The exit statuses of the program.
_FAILED, _BAD_INPUT = 1, 2


class _BadInput(Exception):
    """The command line names no game that can be loaded."""


def main() -> int:
    # Ctrl-C ends the program, but for the commands that catch it to save their work.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    try:
        return _run(["anyply", *sys.argv[1:]])
    except Exception as error:  # noqa: BLE001
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        is_ours = all(frame.f_globals.get("__package__") == __package__ for frame in frames)
        if not (is_ours and isinstance(error, _BadInput | ValueError | TypeError)):
            traceback.print_exc()
            return _FAILED
        print("error:", "\n".join([str(error), *getattr(error, "__notes__", ())]), file=sys.stderr)
        return _BAD_INPUT


def _run(arguments: list[str]) -> int:
    asked = json.loads(_native.invocation(arguments)) or {"games": []}
    games = {text: _load(text) for text in asked["games"] if _GAME_FILE.fullmatch(text)}
    if not games:
        return _native.command_line(arguments, [])
    command, values = asked["command"], asked["values"]
    if command == "check":
        return _check(games[values["game"]], values)
    sources = {text: source_of(game) for text, game in games.items()}
    names = {text: source.name for text, source in sources.items()}
    if len({names.get(text, text) for text in asked["games"]}) < len(set(asked["games"])):
        raise _BadInput("two of the games have the same name; rename a class")
    arguments = [names.get(argument, argument) for argument in arguments]
    first, *_ = sources.values()
    if command in _WITH_JOBS and "jobs" not in values and needs_gil(first):
        arguments.append("--jobs=1")
    if command == "match" and "out" in values:
        with fingerprints(first, []) as taken:
            arguments += [f"--depends-on={name}={it}" for name, it in taken]
    while True:
        try:
            return _native.command_line(arguments, list(sources.values()))
        except _native.HasPayoffs:
            if not isinstance(first, Hooks) or first.general:
                raise
            first.make_general()
        except _native.Reopen:
            # What was wrongly assumed of the game has been put right.
            if command in ("play", "gtp"):
                raise


def _load(text: str) -> Any:
    """NAME is a class, a function or an object, or a call such as `Sticks(21)`."""
    [(file, name)] = _GAME_FILE.findall(text)
    if not (path := Path(file)).is_file():
        raise _BadInput(f"there is no file {file}")
    module = _module_of(path)
    name = name or _only_game(module, file)
    if name.partition("(")[0] not in vars(module):
        raise _BadInput(f"{file} has no {name.partition('(')[0]}")
    found = eval(name, vars(module))
    if isinstance(found, Game) or not callable(found):
        return found
    try:
        inspect.signature(found).bind()
    except TypeError:
        raise _BadInput(f'{name} needs arguments; write "{file}:{name}(...)"') from None
    return found()


def _module_of(path: Path) -> ModuleType:
    """It may import the files beside it, as a script may."""
    sys.path.insert(0, str(path.resolve().parent))
    name = f"_game_{path.stem}" if path.stem in sys.modules else path.stem
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))  # noqa: S102
    return module


def _only_game(module: ModuleType, file: str) -> str:
    def is_own_class(it: object) -> bool:
        is_game = isinstance(it, type) and issubclass(it, Game) and not inspect.isabstract(it)
        return is_game and it.__module__ == module.__name__

    found = [name for name, it in vars(module).items() if is_own_class(it)]
    found = found or [name for name, it in vars(module).items() if isinstance(it, Game)]
    if not found:
        raise _BadInput(
            f"{file} has no subclass of anyply.Game with turn, moves, apply and outcome"
        )
    if len(found) > 1:
        raise _BadInput(
            f"{file} has several games; write {file}:NAME, with one of {', '.join(found)}"
        )
    return found[0]


def _check(game: Game, values: dict[str, str]) -> int:
    """A game in Python has checks and advice of its own."""
    given: dict[str, Any] = {
        it: _native.count(values[it]) for it in ("positions", "seconds") if it in values
    }
    moves = " ".join(values.get(it, "") for it in ("position", "moves")).replace(",", " ")
    found = check(game, moves=moves, seed=int(values["seed"]), **given)
    print(json.dumps(found.to_dict()) if values.get("json") == "true" else found)
    return 0 if found.sound else _FAILED


if __name__ == "__main__":
    sys.exit(main())
