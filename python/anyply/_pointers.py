"""Functions that others have compiled: those of ctypes and cffi, and numba's `cfunc`."""

import ctypes
import os
import sys
from typing import Any

from . import _native

# The other functions take only the state.
TAKES_OUT = ("moves", "picture")
TAKES_MOVE = ("apply", "weight", "priority")


class Pointer:
    def __init__(self, function: Any, address: int) -> None:
        # The object keeps the code alive.
        self._function, self.address = function, address

    def __getstate__(self) -> object:
        """What another process would know it by, if anything."""
        if _is_cfunc(self._function):
            return self._function._pyfunc, str(self._function._sig)
        return _symbol_at(self.address)

    def __reduce__(self) -> tuple[Any, ...]:
        if _is_cfunc(self._function):
            return _compile_again, (self._function._pyfunc, self._function._sig)
        if not (symbol := _symbol_at(self.address)):
            raise TypeError("a pointer pickles only if a shared library exports its function")
        return _load, symbol


def pointer_to(role: str, function: Any) -> Pointer | None:
    """None for a function that is still to be compiled."""
    parameters: Any = None
    if isinstance(function, ctypes._CFuncPtr | ctypes.c_void_p):  # type: ignore[attr-defined]
        address = ctypes.cast(function, ctypes.c_void_p).value
        parameters = getattr(function, "argtypes", None)
    elif type(function).__module__ == "_cffi_backend":
        ffi = sys.modules["_cffi_backend"].FFI()
        address = int(ffi.cast("uintptr_t", function))
        parameters = getattr(ffi.typeof(function), "args", None)
    elif _is_cfunc(function):
        address, parameters = function.address, function.ctypes.argtypes
    else:
        return None
    if not address:
        raise ValueError(f"`{role}` is a null pointer")
    if parameters and len(parameters) != (wanted := 1 + (role in TAKES_OUT + TAKES_MOVE)):
        raise TypeError(f"`{role}` must take {wanted} arguments, not {len(parameters)}")
    return Pointer(function, address)


def claim_exceptions() -> None:
    """A callback or a `cfunc` can only print its exception, and returns 0. This has it raised."""
    if not isinstance(sys.unraisablehook, _Claimant):
        sys.unraisablehook = _Claimant(sys.unraisablehook)


class _Claimant:
    def __init__(self, earlier: Any) -> None:
        self._earlier = earlier

    def __call__(self, unraisable: Any) -> None:
        if unraisable.exc_value is None or not _native.claim_exception(unraisable.exc_value):
            self._earlier(unraisable)


def _is_cfunc(function: object) -> bool:
    return type(function).__module__.startswith("numba.") and hasattr(function, "address")


class _Symbol(ctypes.Structure):
    """What `dladdr` fills in."""

    _fields_ = (
        ("file", ctypes.c_char_p),
        ("base", ctypes.c_void_p),
        ("name", ctypes.c_char_p),
        ("address", ctypes.c_void_p),
    )


def _symbol_at(address: int) -> tuple[str, str] | None:
    """The library and the name of a function."""
    found = _Symbol()
    if os.name == "posix":
        ctypes.CDLL(None).dladdr(ctypes.c_void_p(address), ctypes.byref(found))
    if not found.name or found.address != address:
        return None
    return os.path.abspath(os.fsdecode(found.file)), found.name.decode()


def _load(library: str, name: str) -> Pointer | None:
    return pointer_to(name, ctypes.CDLL(library)[name])


def _compile_again(function: Any, signature: Any) -> Pointer:
    import numba

    made = numba.cfunc(signature)(function)
    return Pointer(made, made.address)
