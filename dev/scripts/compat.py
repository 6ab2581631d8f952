"""Writes the program that pins a release's Rust API: a line for each use that no earlier one pins.

RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS="-Zunstable-options --output-format json" \\
    cargo doc --workspace --no-deps --lib
python3 dev/scripts/compat.py target/doc dev/compat/tests/release_0_1_1
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from rustdoc import Node, Package, Writer, only

INTERNAL = {f"anyply_{it}" for it in ("bundled", "fuzz", "io", "python", "testkit", "web")}
# Nobody can name these, or they follow from others.
IGNORED_TRAITS = {"Freeze", "StructuralPartialEq", "UnsafeUnpin", "Drop"}
NO_GENERICS: Node = {"params": [], "where_predicates": []}

Line = tuple[str, str]
"""A function's name, and the rest of it."""


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def call(writer: Writer, path: str, function: Node, outer: Node) -> str:
    names = {
        name if name.isidentifier() and name not in ("_", "self") else f"at{at}": writer.type(it)
        for at, (name, it) in enumerate(function["sig"]["inputs"])
    }
    listed = ", ".join(f"{name}: {kind}" for name, kind in names.items())
    parameters, where = writer.generics(outer, function["generics"])
    own = [it for it in function["generics"]["params"] if "type" in it["kind"]]
    named = ", ".join(it["name"] for it in own if not it["kind"]["type"]["is_synthetic"])
    output = writer.type(function["sig"]["output"])
    called = f"{path}{f'::<{named}>' if named else ''}({', '.join(names)})"
    typed = "" if "impl " in output else f": {output}"
    return f"{parameters}({listed}){where} {{ let _{typed} = {called}; }}"


def members(
    writer: Writer, stem: str, owner: str, items: list[Node], outer: Node
) -> Iterator[Line]:
    for item in items:
        name, path = f"{stem}_{item['name'].lower()}", f"{owner}::{item['name']}"
        match only(item["inner"]):
            case "function", function:
                yield name, call(writer, path, function, outer)
            case "assoc_const", {"type": kind}:
                parameters, where = writer.generics(outer)
                yield name, f"{parameters}(){where} {{ let _: {writer.type(kind)} = {path}; }}"


def of_trait(writer: Writer, path: str, trait: Node) -> Iterator[Line]:
    name = path.rsplit("::", 1)[1]
    arguments = ", ".join(it["name"] for it in trait["generics"]["params"])
    bound = f"{path}<{arguments}>" if arguments else path
    own = {"name": f"Own: {bound}", "kind": {"type": {"bounds": []}}}
    outer = {**trait["generics"], "params": [*trait["generics"]["params"], own]}
    writer.own = "Own"
    items = writer.package.items(trait["items"])
    yield from members(writer, snake(name), f"<Own as {bound}>", items, outer)


def is_promised(package: Package, block: Node) -> bool:
    is_ignored = package.origin(block["trait"]["id"])[-1] in IGNORED_TRAITS
    return not (block["blanket_impl"] or block["is_negative"] or is_ignored)


def of_type(writer: Writer, path: str, kind: str, inner: Node) -> Iterator[Line]:
    package, stem = writer.package, snake(path.rsplit("::", 1)[1])
    arguments = ", ".join(it["name"] for it in inner["generics"]["params"])
    own = f"{path}<{arguments}>" if arguments else path
    parameters, where = writer.generics(inner["generics"])
    if kind == "enum":
        for variant in package.items(inner["variants"]):
            body = f"{{ matches!(it, {path}::{variant['name']} {{ .. }}) }}"
            yield f"{stem}_has_{snake(variant['name'])}", f"{parameters}(it: {own}) -> bool {body}"
    elif "plain" in inner["kind"]:
        for field in package.items(inner["kind"]["plain"]["fields"]):
            body = f"let _: {writer.type(field['inner']['struct_field'])} = it.{field['name']};"
            yield f"{stem}_has_{field['name']}", f"{parameters}(it: {own}){where} {{ {body} }}"
    traits: dict[tuple[str, str, str], list[str]] = {}
    for block in (it["inner"]["impl"] for it in package.items(inner["impls"])):
        writer.own, trait = writer.type(block["for"]), block["trait"]
        if trait is None:
            items = package.items(block["items"])
            yield from members(writer, stem, f"<{writer.own}>", items, block["generics"])
        elif is_promised(package, block) and path in writer.own:
            generics = [block["generics"]]
            if block["is_synthetic"]:
                # An auto trait's impl leaves out the type's own bounds.
                generics = [inner["generics"], {**block["generics"], "params": []}]
            key = (*writer.generics(*generics), writer.own)
            traits.setdefault(key, []).append(writer.path(trait))
    for number, ((parameters, where, own), names) in enumerate(traits.items()):
        rest = f"{parameters}(it: {own}) -> impl {' + '.join(names)}{where} {{ it }}"
        yield f"{stem}_is{number or ''}", rest


def lines_of(writer: Writer, path: str, item: Node) -> Iterator[Line]:
    name = "_".join(path.lower().split("::")[1:])
    match only(item["inner"]):
        case "function", function:
            yield name, call(writer, path, function, NO_GENERICS)
        case (("constant" | "static"), {"type": kind}):
            yield name, f"() {{ let _: &{writer.type(kind)} = &{path}; }}"
        case "trait", trait:
            yield from of_trait(writer, path, trait)
        case (("struct" | "enum") as kind, inner):
            yield from of_type(writer, path, kind, inner)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("docs", type=Path, help="the folder with rustdoc's JSON")
    parser.add_argument("out", type=Path, help="the release's folder")
    args = parser.parse_args()
    files = sorted(args.docs.glob("anyply*.json"))
    packages = [Package(it) for it in files if it.stem not in INTERNAL]
    exports = [(it, *export) for it in packages for export in it.exports(it.root, it.name)]
    public: dict[tuple[str, ...], str] = {}
    # Each item goes by its shortest path in its own package.
    for package, path, number in sorted(exports, key=lambda it: -it[1].count("::")):
        if str(number) in package.index or package.origin(number)[0] in INTERNAL:
            public[package.origin(number)] = path
    earlier = [it for it in args.out.parent.glob("*/*.rs") if it.parent != args.out]
    pinned = set(re.findall(r"^fn (\w+)", "".join(it.read_text() for it in earlier), re.MULTILINE))
    # A type may have gained traits.
    pinned = {name for name in pinned if not re.search(r"_is\d*$", name)}

    args.out.mkdir(exist_ok=True)
    for package in packages:
        own = [(path, number) for it, path, number in exports if it is package]
        lines = [f"use {path} as _;" for path, _ in own]
        for path, number in own:
            if str(number) in package.index and public[package.origin(number)] == path:
                found = lines_of(Writer(package, public, ""), path, package.index[str(number)])
                lines += [f"fn {name}{rest}" for name, rest in found if name not in pinned]
        (args.out / f"{package.name}.rs").write_text("".join(f"{it}\n" for it in lines))


if __name__ == "__main__":
    main()
