"""Programs written against a release keep working, so `released.txt` only ever gains lines."""

import inspect
from pathlib import Path

import anyply


def parameters(name, function):
    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return
    for place, it in enumerate(listed):
        if it.kind in (it.POSITIONAL_ONLY, it.POSITIONAL_OR_KEYWORD, it.VAR_POSITIONAL):
            yield f"{name} takes {'*' if it.kind == it.VAR_POSITIONAL else ''}{it.name} at {place}"
        else:
            yield f"{name} takes {'**' if it.kind == it.VAR_KEYWORD else ''}{it.name}"
        if it.default is not it.empty:
            yield f"{name} can do without {it.name}"


def interface():
    for name in anyply.__all__:
        item = getattr(anyply, name)
        yield name
        yield from parameters(name, item)
        for member in vars(item) if inspect.isclass(item) else ():
            if not member.startswith("_"):
                yield f"{name}.{member}"
                yield from parameters(f"{name}.{member}", getattr(item, member))


def test_every_name_and_parameter_is_kept_and_listed():
    released = set(Path(__file__).with_name("released.txt").read_text().splitlines())
    current = set(interface())
    assert released - current == set(), "these were released, and must stay"
    assert current - released == set(), "add these to released.txt, or make them private"
