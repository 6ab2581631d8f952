"""Reads rustdoc's JSON: the public items of a package, and their signatures as Rust text."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]


def only(node: Node) -> tuple[str, Any]:
    """The variant of a Rust enum, and its contents."""
    return next(iter(node.items()))


def angled(parts: Iterable[str]) -> str:
    text = ", ".join(parts)
    return f"<{text}>" if text else ""


class Package:
    def __init__(self, path: Path) -> None:
        self.name = path.stem
        document = json.loads(path.read_text())
        self.index: dict[str, Node] = document["index"]
        self.paths: dict[str, Node] = document["paths"]
        self.root = self.index[str(document["root"])]

    def items(self, numbers: Iterable[int | None]) -> list[Node]:
        """Those that are neither private nor hidden."""
        return [self.index[str(it)] for it in numbers if str(it) in self.index]

    def origin(self, number: int) -> tuple[str, ...]:
        """Where an item is defined, which may be a private module."""
        return tuple(self.paths[str(number)]["path"])

    def exports(self, module: Node, prefix: str) -> Iterator[tuple[str, int]]:
        """Each public path in and below `module`, with its item's number."""
        for item in self.items(module["inner"]["module"]["items"]):
            use = item["inner"].get("use")
            number = use["id"] if use else item["id"]
            target = self.index.get(str(number), {"inner": {}})
            path = prefix if use and use["is_glob"] else f"{prefix}::{(use or item)['name']}"
            if "module" in target["inner"]:
                yield from self.exports(target, path)
            elif path != prefix:
                yield path, number


class Writer:
    """Writes types and bounds, with `Self` replaced by `own`."""

    def __init__(self, package: Package, public: dict[tuple[str, ...], str], own: str) -> None:
        self.package, self.public, self.own = package, public, own

    def path(self, path: Node) -> str:
        origin = self.package.origin(path["id"])
        if origin[0] in ("core", "alloc", "std"):
            is_in_prelude = origin[1] in ("option", "result", "vec", "string", "boxed", "clone")
            name = origin[-1] if is_in_prelude else f"std::{origin[1]}::{origin[-1]}"
        else:
            name = self.public.get(
                origin, f"{origin[0].replace('serde_core', 'serde')}::{origin[-1]}"
            )
        return name + self.arguments(path["args"])

    def arguments(self, arguments: Node | None) -> str:
        if arguments is None:
            return ""
        kind, inner = only(arguments)
        if kind == "parenthesized":
            return f"({', '.join(map(self.type, inner['inputs']))}) -> {self.type(inner['output'])}"
        plain = [it.get("lifetime") or self.type(it["type"]) for it in inner["args"]]
        named = [
            f"{it['name']} = {self.type(it['binding']['equality']['type'])}"
            for it in inner["constraints"]
        ]
        return angled(plain + named)

    def bounds(self, bounds: list[Node]) -> str:
        def one(bound: Node) -> str:
            if "outlives" in bound:
                return str(bound["outlives"])
            maybe = "?" if bound["trait_bound"]["modifier"] == "maybe" else ""
            return maybe + self.path(bound["trait_bound"]["trait"])

        return " + ".join(one(it) for it in bounds if "use" not in it)

    def type(self, node: Node | None) -> str:
        if node is None:
            return "()"
        match only(node):
            case "generic", "Self":
                return self.own
            case (("generic" | "primitive"), name):
                return str(name)
            case "resolved_path", path:
                return self.path(path)
            case "borrowed_ref", {"lifetime": lifetime, "is_mutable": is_mutable, "type": target}:
                words = [lifetime, is_mutable and "mut", self.type(target)]
                return "&" + " ".join(filter(None, words))
            case "slice", item:
                return f"[{self.type(item)}]"
            case "array", {"type": item, "len": length}:
                return f"[{self.type(item)}; {length}]"
            case "tuple", items:
                return f"({', '.join(map(self.type, items))})"
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", {"traits": traits}:
                text = " + ".join(self.path(it["trait"]) for it in traits)
                return f"(dyn {text})" if len(traits) > 1 else f"dyn {text}"
            case "qualified_path", {"self_type": owner, "name": name}:
                return f"{self.type(owner)}::{name}"
            case "function_pointer", {"sig": {"inputs": inputs, "output": output}}:
                return f"fn({', '.join(self.type(it) for _, it in inputs)}) -> {self.type(output)}"
        raise ValueError(f"cannot write the type {node}")

    def generics(self, *lists: Node) -> tuple[str, str]:
        """The parameters in angle brackets, and the `where` clause."""
        parameters, clauses = [], []
        for parameter in (it for generics in lists for it in generics["params"]):
            kind, inner = only(parameter["kind"])
            if not inner.get("is_synthetic"):
                bounds = self.bounds(inner["bounds"]) if kind == "type" else ""
                parameters.append(parameter["name"] + (f": {bounds}" if bounds else ""))
        for predicate in (it for generics in lists for it in generics["where_predicates"]):
            inner = predicate["bound_predicate"]
            clauses.append(f"{self.type(inner['type'])}: {self.bounds(inner['bounds'])}")
        parameters.sort(key=lambda it: not it.startswith("'"))
        return angled(parameters), f" where {', '.join(clauses)}" if clauses else ""
