"""Packs the user's objects for another process."""

import importlib
import importlib.util
import io
import pickle
from types import FunctionType
from typing import Any


class _WithoutMain(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | FunctionType) and value.__module__ == "__main__":
            raise pickle.PicklingError(
                f"{value.__qualname__} is not in a module that it can import"
            )
        return NotImplemented


def pickled(value: object, purpose: str, to_new_process: bool = False) -> bytes:
    """cloudpickle is used if it is installed, since it takes lambdas and a notebook's classes too."""
    has_cloudpickle, file = importlib.util.find_spec("cloudpickle") is not None, io.BytesIO()
    pickler: Any = _WithoutMain if to_new_process else pickle.Pickler
    try:
        (importlib.import_module("cloudpickle").Pickler if has_cloudpickle else pickler)(file).dump(
            value
        )
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        advice = "" if has_cloudpickle else "; `pip install cloudpickle` may be all that it takes"
        raise TypeError(
            f"{purpose} needs a game and players that pickle: {error}{advice}"
        ) from error
    return file.getvalue()
