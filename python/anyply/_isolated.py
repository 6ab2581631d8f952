"""A player in a process of its own, which can be killed whatever it does."""

import contextlib
import json
import os
import pickle
import subprocess
import sys
from typing import Any, cast

from ._agent import Agent, Fault, Turn, fault_of
from ._pickling import pickled
from ._watchdog import Late, call_within

# The process gets this long to say where its player hangs.
_GRACE_SECONDS = 1
_START_SECONDS = 120
_MAIN = "import sys; sys.path[:] = sys.argv[1:]; from anyply._isolated import serve; serve()"


class IsolatedAgent:
    """Has the methods of an `Agent`. The process is started again after a fault."""

    def __init__(self, player: Any) -> None:
        self._player = pickled(player, "isolate=True", to_new_process=True)
        self._process: subprocess.Popen[bytes] | None = None

    def new_game(self, seed: int, limit: float) -> None:
        if self._process is None:
            command, pipe = [sys.executable, "-c", _MAIN, *sys.path], subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe)
            self._ask(self._player, _START_SECONDS)
        self._ask(pickle.dumps(("new_game", seed, limit)), limit)

    def choose(self, turn: Turn, limit: float) -> str:
        request = pickled(("choose", turn, limit), "isolate=True", to_new_process=True)
        return str(self._ask(request, limit))

    def close(self) -> None:
        if self._process is not None:
            process, self._process = self._process, None
            process.kill()
            process.wait()
            # A thread may still wait in one, and would hold up the closing of its buffer.
            for pipe in process.stdin, process.stdout:
                cast(Any, pipe).raw.close()

    def _ask(self, request: bytes, limit: float) -> object:
        process = self._process
        assert process

        def exchange() -> list[Any]:
            assert process.stdin and process.stdout
            with contextlib.suppress(OSError, ValueError):
                pickle.dump(request, process.stdin)
                process.stdin.flush()
                return list(json.loads(process.stdout.readline()))
            return ["failed", f"ended its process, with the status {process.wait()}"]

        try:
            kind, answer = call_within(limit + _GRACE_SECONDS, exchange)
        except Late:
            kind, answer = "late", f"gave no answer in {limit:.3g} s"
        if kind is not None:
            self.close()
            raise Fault(kind, answer)
        return answer


def serve() -> None:
    """The process's own side. What the player prints goes to standard error."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout, agent = sys.stderr, None
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while request := pickle.load(requests):
            answer: tuple[object, object] = None, None
            try:
                if agent is None:
                    agent = Agent(pickle.loads(request))
                else:
                    method, *arguments = pickle.loads(request)
                    answer = None, getattr(agent, method)(*arguments)
            except Exception as error:  # noqa: BLE001
                fault = error if isinstance(error, Fault) else fault_of(error)
                answer = fault.kind, fault.detail
            print(json.dumps(answer), file=answers, flush=True)
