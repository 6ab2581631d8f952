"""Compiles a game's functions, with every index checked, into C functions that report exceptions."""

import inspect
import traceback
import warnings
from collections.abc import Callable
from types import CellType, FunctionType
from typing import Any

import numpy as np

from ._digest import is_library, names_read
from ._pointers import TAKES_MOVE, TAKES_OUT

try:
    import numba
    from numba import types
except ImportError as error:
    raise ImportError("anyply.compiled needs numba: pip install 'anyply[compiled]'") from error

# The length of the `out` of `moves`, as the native module makes it.
_MAX_MOVES = 100_000
_LARGEST = 2**31 - 1
_RETURNS_NOTHING = ("apply", "picture")

Shape = tuple[int, ...]


class Compilation:
    """The `functions` of a game, by role, whose state and board have these shapes."""

    def __init__(self, functions: dict[str, Any], state: Shape, board: Shape | None) -> None:
        self._functions, self._state = functions, state
        self._outs = {"moves": (_MAX_MOVES,), "picture": board or ()}
        known: dict[Any, Any] = {}
        self._jitted = {role: self._compile(role, it, known) for role, it in functions.items()}
        self._entries = {role: self._entry(role) for role in functions}
        self.addresses: dict[str, int] = {role: it.address for role, it in self._entries.items()}

    def _arguments(self, role: str, state: Any, move: int, kind: type) -> list[Any]:
        out: list[Any] = [np.zeros(self._outs[role], kind)] if role in TAKES_OUT else []
        moves = [np.int64(move)] if role in TAKES_MOVE else []
        return [np.array(state, kind).reshape(self._state), *out, *moves]

    def _compile(self, role: str, function: Any, known: dict[Any, Any]) -> Any:
        if not isinstance(getattr(function, "py_func", function), FunctionType):
            wanted = "a function, or a pointer from ctypes or cffi"
            raise TypeError(f"`{role}` must be {wanted}, not {function!r}")
        arguments = self._arguments(role, np.zeros(self._state), 0, np.int32)
        try:
            inspect.signature(getattr(function, "py_func", function)).bind(*arguments)
        except TypeError:
            second = ", out" * (role in TAKES_OUT) + ", move" * (role in TAKES_MOVE)
            raise TypeError(f"`{role}` must take (state{second})") from None
        try:
            jitted = _rebuilt(function, _jitted, known)
            kinds = tuple(map(numba.typeof, arguments))
            returned = numba.typeof(jitted).get_call_type(jitted.typingctx, kinds, {}).return_type
        except (numba.NumbaError, AttributeError) as error:
            raise TypeError(f"numba cannot compile `{role}`: {error}") from None
        _check_returned(role, returned)
        return jitted

    def _entry(self, role: str) -> Any:
        """It is given the state and one word more, which it sets if there is an exception."""
        function, shape, size = self._jitted[role], self._state, int(np.prod(self._state))
        out_shape, pointer = self._outs.get(role), types.CPointer(types.int32)
        read = _nothing if role in _RETURNS_NOTHING else _rounded if role == "evaluate" else _whole
        failed = None if role in _RETURNS_NOTHING else 0

        def with_state(state: Any) -> Any:
            try:
                return read(function(numba.carray(state, shape)))
            except Exception:  # noqa: BLE001
                state[size] = 1
                return failed

        def with_move(state: Any, move: Any) -> Any:
            try:
                return read(function(numba.carray(state, shape), np.int64(move)))
            except Exception:  # noqa: BLE001
                state[size] = 1
                return failed

        def with_out(state: Any, out: Any) -> Any:
            try:
                return read(function(numba.carray(state, shape), numba.carray(out, out_shape)))
            except Exception:  # noqa: BLE001
                state[size] = 1
                return failed

        result = types.void if role in _RETURNS_NOTHING else types.int32
        if role in TAKES_OUT:
            return numba.cfunc(result(pointer, pointer))(with_out)
        if role in TAKES_MOVE:
            return numba.cfunc(result(pointer, types.int32))(with_move)
        return numba.cfunc(result(pointer))(with_state)

    def explain(self, role: str, state: list[int], move: int) -> BaseException:
        """The exception of a call. Machine code knows no lines, so it is made again in Python."""
        raised = _raised(self._jitted[role], self._arguments(role, state, move, np.int32))
        if raised is None:
            return ValueError(f"`{role}` returned nan, or does not do the same each time")
        # numba widens numbers as it reads them.
        arguments = self._arguments(role, state, move, np.int64)
        traced = _raised(_rebuilt(self._functions[role], lambda it, _: it, {}), arguments)
        if traced is None or not isinstance(traced, type(raised) | FloatingPointError):
            return raised
        line = traceback.extract_tb(traced.__traceback__)[-1]
        if isinstance(traced, IndexError):
            raised = IndexError(f"{traced}, in line {line.lineno} of {line.filename}: {line.line}")
        return raised.with_traceback(traced.__traceback__)


def _raised(function: Any, arguments: list[Any]) -> Exception | None:
    try:
        with np.errstate(all="ignore", divide="raise"):
            function(*arguments)
    except Exception as error:  # noqa: BLE001
        return error
    return None


def _check_returned(role: str, returned: Any) -> None:
    if role in _RETURNS_NOTHING:
        if isinstance(returned, types.Array):
            raise TypeError(f"`{role}` must change its array in place, and return nothing")
    elif not isinstance(returned, types.Integer | types.Boolean) and not (
        role == "evaluate" and isinstance(returned, types.Float)
    ):
        wanted = "the number of moves that it put in `out`" if role == "moves" else "a whole number"
        raise TypeError(f"`{role}` must always return {wanted}, not {returned}")


def _nothing_of(returned: Any) -> None:
    return None


def _whole_of(returned: Any) -> Any:
    return min(max(np.int64(returned), -_LARGEST), _LARGEST)


def _rounded_of(returned: Any) -> Any:
    if returned != returned:  # noqa: PLR0124
        raise ValueError
    return np.int64(min(max(np.rint(np.float64(returned)), -_LARGEST), _LARGEST))


_nothing, _whole, _rounded = (numba.njit(it) for it in (_nothing_of, _whole_of, _rounded_of))


def _jitted(function: FunctionType, original: Any) -> Any:
    """An `original` that numba has already been given keeps its options."""
    options = getattr(original, "targetoptions", {}) | {"nopython": True, "boundscheck": True}
    with warnings.catch_warnings(action="ignore"):
        return numba.jit(locals=getattr(original, "locals", {}), **options)(function)


def _rebuilt(
    original: Any, finish: Callable[[FunctionType, Any], Any], known: dict[Any, Any]
) -> Any:
    """A twin of a function and of each of its helpers, all passed through `finish`.

    numba would not check the indices of a helper that it has compiled, and refuses one that it has
    not. Lists of numbers become arrays.
    """
    if original in known:
        return known[original]
    function = getattr(original, "py_func", original)

    def replaced(value: Any) -> Any:
        if isinstance(value, FunctionType):
            is_own = value.__globals__ is function.__globals__
            is_helper = is_own or not is_library(value.__code__.co_filename)
            return _rebuilt(value, finish, known) if is_helper else value
        if numba.extending.is_jitted(value):
            return _rebuilt(value, finish, known)
        return _table(value) if isinstance(value, list) else value

    scope, given = dict(function.__globals__), function.__closure__ or ()
    cells = tuple(CellType() for _ in given)
    twin = FunctionType(function.__code__, scope, function.__name__, function.__defaults__, cells)
    known[original] = made = finish(twin, original)
    read = names_read(function.__code__)[0]
    scope.update({name: replaced(scope[name]) for name in read if name in scope})
    for cell, old in zip(cells, given, strict=True):
        cell.cell_contents = replaced(old.cell_contents)
    # Declared types may narrow or widen numbers.
    if made is not twin and not getattr(original, "_can_compile", True):
        for signature in original.nopython_signatures:
            made.compile(signature)
        made.disable_compile()
    return made


def _table(rows: list[Any]) -> Any:
    """A list that is no table of numbers is left for numba to refuse."""
    try:
        table = np.array(rows)
    except ValueError:
        return rows
    return table if table.dtype.kind in "biuf" else rows
