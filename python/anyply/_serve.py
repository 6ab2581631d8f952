"""`serve`: the page, on a thread of its own."""

import atexit
import contextlib
import html
import json
import sys
import threading
from collections.abc import Callable, Sequence
from typing import Self

from . import _native
from ._console import in_keywords, warn
from ._game import Hooks
from ._source import AnyGame, source_of


def serve(
    *games: AnyGame,
    port: int = 0,
    host: str = "127.0.0.1",
    allow_host: Sequence[str] | str = (),
    players: Sequence[str] | str = (),
    searches: int | None = None,
) -> "Server":
    """Serves the page for these games, or else for all bundled ones, and returns at once.

    Open the server's `url`; by default it has a free `port`. A game of your own starts from the
    object that is given. `players` are added to the menus. Anyone who can reach `host` can make
    this machine search. At its end, a script waits for Ctrl-C, unless it has stopped the server.
    """
    own, bundled = list[Hooks](), list[str]()
    for source in map(source_of, games):
        if not isinstance(source, _native.Position):
            own.append(source)
            continue
        bundled.append(name := source.name.partition(":")[0])
        if name != source.name or source.position() != _native.Position(name).position():
            warn(f"the page starts {name} anew; choose its options and its position there")
    lists = {"allow_host": allow_host, "players": players}
    options = {name: [it] if isinstance(it, str) else list(it) for name, it in lists.items()}
    server = Server(
        own, bundled, json.dumps({"port": port, "host": host, "searches": searches, **options})
    )
    if not _is_interactive():
        print(f"Open {server.url} in a browser. Ctrl-C stops the server.", file=sys.stderr)
    return server


class Server:
    """The running page. It stops at `stop()`, at the end of a `with`, or if the rules raise."""

    url: str

    def __init__(self, own: list[Hooks], bundled: list[str], options: str) -> None:
        self._stop: Callable[[], None] | None = None
        self._error: Exception | None = None
        settled = threading.Event()

        def on_ready(url: str, stop: Callable[[], None]) -> None:
            self.url, self._stop = url, stop
            settled.set()

        def run() -> None:
            try:
                _native.serve(own, bundled, options, on_ready)
            except Exception as error:
                if self._stop:
                    # The caller has gone on, so the thread shows it.
                    raise
                is_input = isinstance(error, _native.InputError)
                self._error = ValueError(in_keywords(str(error))) if is_input else error
            finally:
                settled.set()

        self._thread = threading.Thread(target=run, name="anyply.serve", daemon=True)
        self._thread.start()
        settled.wait()
        if self._error:
            raise self._error
        atexit.register(self._at_exit)

    def stop(self) -> None:
        """Ends every search, and frees the port."""
        atexit.unregister(self._at_exit)
        if self._stop:
            self._stop()
        self._thread.join()

    def _at_exit(self) -> None:
        has_failed = hasattr(sys, "last_value")
        with contextlib.suppress(KeyboardInterrupt):
            while self._thread.is_alive() and not (_is_interactive() or has_failed):
                self._thread.join(0.2)
        self.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"<anyply.Server {'at' if self._thread.is_alive() else 'that was at'} {self.url}>"

    def _repr_html_(self) -> str:
        url = html.escape(self.url)
        return f'Open <a href="{url}" target="_blank" rel="noopener">{url}</a>'


def _is_interactive() -> bool:
    return hasattr(sys, "ps1") or "ipykernel" in sys.modules
