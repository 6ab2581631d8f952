"""Fails if sibling modules of a Rust package use each other in a circle.

A module may use its parent and its children. Tests are left out.
"""

import graphlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

Name = tuple[str, ...]
ROOT = Path(__file__).parents[2]
USE = re.compile(r"^ *(?:pub\S* )?use ([\w\s:,{}*]+);", re.MULTILINE)


def paths_of(tree: str) -> Iterator[Name]:
    """The paths in the tree of a `use`, such as `a::{b, c as d}`."""
    path: Name = ()
    stems: list[Name] = [()]
    for token in [*re.findall(r"\w+|[{},]", re.sub(r" as \w+", "", tree)), ","]:
        if token == "{":
            stems.append(path)
        elif token not in ",}":
            path += (token,)
        else:
            if len(path) > len(stems[-1]):
                yield path
            if token == "}":
                stems.pop()
            path = stems[-1]


def uses_by_module(source: Path) -> dict[Name, list[Name]]:
    """What each module uses, by its path from the package's root."""
    uses: dict[Name, list[Name]] = {}
    for file in source.rglob("*.rs"):
        parts = file.relative_to(source).with_suffix("").parts
        module = parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts
        code = re.sub(r"//.*", "", file.read_text("utf-8").split("#[cfg(test)]\nmod tests")[0])
        uses[module] = []
        for path in (it for tree in USE.findall(code) for it in paths_of(tree)):
            start = () if path[0] == "crate" else module[: len(module) - path.count("super")]
            rest = (part for part in path if part not in ("crate", "super", "self"))
            uses[module].append((*start, *rest))
    return uses


def home(path: Name, uses: dict[Name, list[Name]]) -> Name:
    """The module that defines `path`, through any re-exports."""
    module = next(path[:length] for length in range(len(path), -1, -1) if path[:length] in uses)
    item = path[len(module) :][:1]
    origin = next((it for it in uses[module] if it[-1:] == item and it != path), None)
    return home(origin, uses) if origin and origin[: len(module) + 1] != module + item else module


def circle(source: Path) -> list[str]:
    uses = uses_by_module(source)
    graph: dict[str, set[str]] = defaultdict(set)
    for user, paths in uses.items():
        for used in (home(path, uses) for path in paths):
            forks = (at + 1 for at, (a, b) in enumerate(zip(user, used, strict=False)) if a != b)
            if length := next(forks, 0):
                graph["::".join(user[:length])].add("::".join(used[:length]))
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return list(reversed(error.args[1]))
    return []


def main() -> None:
    packages = sorted([*ROOT.glob("*/Cargo.toml"), *ROOT.glob("[cd]*/*/Cargo.toml")])
    sources = [package.with_name("src") for package in packages]
    found = [f"{it.relative_to(ROOT)}: {' -> '.join(circle(it))}" for it in sources if circle(it)]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
