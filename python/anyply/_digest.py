"""A hash of a user's code and of the state that it reads, which is the same in every process."""

import dataclasses
import dis
import enum
import functools
import hashlib
import inspect
import math
import numbers
import pickle
import sys
import sysconfig
from collections import deque
from collections.abc import Iterable, Mapping
from types import (
    BuiltinMethodType,
    CodeType,
    FunctionType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

from ._fallback import Fallback

# What lies further than this from the root is left out, which spares the stack.
_MAX_DEPTH = 60
_PLAIN = frozenset({type(None), bool, int, float, complex, str, bytes, bytearray, range})
_CONTAINERS = (list, tuple, dict, set, frozenset)
_LIBRARY_FOLDERS = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


def digest(value: object, most_items: float = math.inf) -> str:
    """Follows code, closures, the globals that the code names, containers and attributes.

    Names, line numbers and addresses are left out. So are the standard library's objects, such as
    files, loggers and random generators, and the globals of installed packages. Of a container
    with over `most_items`, only their number counts.
    """
    return _Digester(most_items).of(value, 0).hex()


def record_fields(cls: type) -> tuple[list[str], bool] | None:
    """The attributes that tell an enum's or a dataclass's objects apart, and whether they are fixed."""
    if issubclass(cls, enum.Enum):
        return ["_name_"], True
    options = vars(cls).get("__dataclass_params__")
    if not (options and options.eq and dataclasses.is_dataclass(cls)):
        return None
    fields = dataclasses.fields(cls)
    compared = [field.name for field in fields if field.compare]
    return compared, options.frozen and len(compared) == len(fields)


def names_used(cls: type, *methods: str) -> set[str]:
    """The names in these methods, and in the author's methods and functions that they name."""
    names: set[str] = set()
    waiting, read = [getattr(cls, name, None) for name in methods], set()
    while waiting:
        function = inspect.unwrap(waiting.pop())  # type: ignore[arg-type]
        if not isinstance(function, FunctionType) or function in read:
            continue
        read.add(function)
        for name in (name for code in _codes(function.__code__) for name in code.co_names):
            found = function.__globals__.get(name)
            # A function may have been imported from a module, as `shuffle` from `random`.
            module = (
                found.__name__
                if isinstance(found, ModuleType)
                else getattr(found, "__module__", "")
            )
            names |= {name, str(module).rpartition(".")[2]}
            own = [found.__init__ if isinstance(found, type) else found]  # type: ignore[misc]
            is_same_file = getattr(own[0], "__globals__", None) is function.__globals__
            waiting += [*own[:is_same_file], *(vars(base).get(name) for base in cls.__mro__)]
    return names


class _Digester:
    def __init__(self, most_items: float) -> None:
        self._most_items = most_items
        # By id. It holds each object too, so that no id is used twice.
        self._known: dict[int, tuple[object, bytes]] = {}

    def of(self, value: object, depth: int) -> bytes:
        if type(value) in _PLAIN:
            return _hash([_text(value).encode()])
        if depth > _MAX_DEPTH:
            return b"deep"
        if isinstance(value, _CONTAINERS) and len(value) > self._most_items:
            return _hash([b"items", _text(len(value)).encode()])
        if id(value) not in self._known:
            self._known[id(value)] = value, b"cycle"
            is_unordered = isinstance(value, set | frozenset | Mapping)
            parts = [self.of(part, depth + 1) for part in _parts(value)]
            self._known[id(value)] = value, _hash(sorted(parts) if is_unordered else parts)
        return self._known[id(value)][1]


def _hash(parts: Iterable[bytes]) -> bytes:
    return hashlib.blake2b(b"".join(parts), digest_size=16).digest()


def _text(plain: object) -> str:
    # `repr` refuses a very long number.
    return hex(plain) if type(plain) is int else repr(plain)


def _parts(value: Any) -> Iterable[object]:
    if isinstance(value, list | tuple | deque):
        is_plain = _PLAIN.issuperset(map(type, value))
        return [" ".join(map(_text, value))] if is_plain else value
    if isinstance(value, set | frozenset | Mapping):
        return list(value.items() if isinstance(value, Mapping) else value)
    if isinstance(value, type):
        return _class_parts(value)
    if isinstance(value, FunctionType):
        return _function_parts(value)
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names, value.co_exceptiontable]
    if isinstance(value, ModuleType):
        return [value.__name__]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, BuiltinMethodType):
        return [value.__name__, value.__self__]
    if type(value).__module__.startswith("numba.") and hasattr(value, "py_func"):
        return [value.py_func]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, property | functools.cached_property):
        return [value.fget if isinstance(value, property) else value.func]
    if isinstance(value, enum.Enum):
        return [value.name]
    if isinstance(value, numbers.Number):
        return [str(value)]
    if hasattr(type(value), "tolist"):
        return _array_parts(value)
    if isinstance(value, SimpleNamespace):
        return [vars(value)]
    if _is_standard(type(value)):
        # A decorator such as `functools.cache` or `staticmethod` keeps its function here.
        return [type(value), getattr(value, "__wrapped__", None)]
    return [type(value), _state(value)]


def _state(value: object) -> object:
    try:
        return value.__getstate__()
    except (TypeError, RuntimeError, pickle.PicklingError):
        return getattr(value, "__dict__", None)


def _array_parts(array: Any) -> list[object]:
    """Of NumPy's arrays, or of tensors, which may lie on another device."""
    if getattr(getattr(array, "dtype", None), "kind", "O") == "O":
        return [array.tolist()]
    return [str(array.dtype), array.shape, _hash([array.tobytes()])]


def _is_standard(cls: type) -> bool:
    """A class that `exec` made says that it is built in, and one that `ABCMeta` made, from abc."""
    package = cls.__module__.partition(".")[0]
    is_made_here = package in ("builtins", "abc", "types") and any(
        isinstance(it, FunctionType) for base in cls.__mro__ for it in vars(base).values()
    )
    return package in sys.stdlib_module_names and not is_made_here


def is_library(path: str) -> bool:
    return path.startswith((*_LIBRARY_FOLDERS, "<frozen"))


def _class_parts(cls: type) -> list[object]:
    if _is_standard(cls):
        return [cls.__qualname__]
    # Python keeps notes of its own in special attributes, and adds to them as it runs.
    own = {
        name: it
        for name, it in vars(cls).items()
        if (not name.startswith("__") or isinstance(it, FunctionType))
        and not isinstance(it, Fallback)
    }
    return [own, cls.__bases__]


def _function_parts(function: FunctionType) -> list[object]:
    code, closure = function.__code__, []
    for cell in function.__closure__ or ():
        try:
            closure.append(cell.cell_contents)
        except ValueError:
            closure.append(None)
    is_ours = str(function.__globals__.get("__package__")).partition(".")[0] == __package__
    is_closed = is_ours or is_library(code.co_filename)
    named = {} if is_closed else _globals_of(function)
    return [code, function.__defaults__, function.__kwdefaults__, closure, named]


def _globals_of(function: FunctionType) -> dict[str, object]:
    """The globals that it reads, and what it may read from those that are the user's modules."""
    read, attributes = names_read(function.__code__)

    def look_up(scope: dict[str, Any], names: set[str], outer: list[object]) -> dict[str, object]:
        found = {name: scope[name] for name in sorted(names) if name in scope}
        for name, it in found.items():
            path = vars(it).get("__file__") if isinstance(it, ModuleType) else None
            if path and not is_library(path) and it not in outer and it.__name__ != __package__:
                found[name] = look_up(vars(it), attributes, [*outer, it])
        return found

    return look_up(function.__globals__, read, [])


@functools.lru_cache(maxsize=4096)
def names_read(outer: CodeType) -> tuple[set[str], set[str]]:
    """Those of globals, and those of attributes."""
    steps = [step for code in _codes(outer) for step in dis.get_instructions(code)]
    read = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    attributes = {step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")}
    return read, attributes


def _codes(code: CodeType) -> list[CodeType]:
    return [code, *(each for it in code.co_consts if inspect.iscode(it) for each in _codes(it))]
