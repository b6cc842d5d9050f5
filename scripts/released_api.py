#!/usr/bin/env python3
"""Writes a Rust program that uses every public item of a release, so that it compiles only while they last.

Usage: scripts/released_api.py CHECKOUT FOLDER

CHECKOUT holds the release, and FOLDER gets one file for each crate. Reads rustdoc's JSON format 57 (Rust 1.95).
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CRATES = ["protocol", "server", "client"]
FACADES = {
    "core": "std",
    "alloc": "std",
    "serde_core": "serde",
    "ratatui_core": "ratatui",
}
# These export everything from their root.
FLAT_CRATES = {"bytes", "ipnet", "strum"}
UNNAMEABLE_TRAITS = {
    "Drop",
    "Freeze",
    "StructuralPartialEq",
    "TrivialClone",
    "UnsafeUnpin",
}
OWN_TYPE = "#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, strum::VariantNames)]"


class Crate:
    """One crate's documentation. `public` gathers the path that a program uses for each item's definition."""

    def __init__(self, doc: Json, public: dict[str, str]) -> None:
        self.doc, self.public = doc, public
        root = self.item(doc["root"])
        self.exports = sorted(
            self.walk(root, root["name"]), key=lambda export: export[0]
        )
        public.update(
            {self.definition(item["id"]): path for path, item in self.exports}
        )
        self.self_type = "Self"
        self.elided = ""

    def item(self, number: int) -> Json:
        item: Json = self.doc["index"][str(number)]
        return item

    def definition(self, number: int) -> str:
        return "::".join(self.doc["paths"][str(number)]["path"])

    def walk(self, module: Json, prefix: str) -> Iterator[tuple[str, Json]]:
        for item in map(self.item, module["inner"]["module"]["items"]):
            use = item["inner"].get("use")
            path, item = (
                f"{prefix}::{(use or item)['name']}",
                self.item(use["id"]) if use else item,
            )
            yield from (
                self.walk(item, path) if "module" in item["inner"] else [(path, item)]
            )

    def path(self, path: Json) -> str:
        defined = self.definition(path["id"])
        crate, *modules, name = defined.split("::")
        foreign = [
            FACADES.get(crate, crate),
            *modules[: crate not in FLAT_CRATES],
            name,
        ]
        if call := (path["args"] or {}).get("parenthesized"):
            return f"{name}({', '.join(map(self.type, call['inputs']))}) -> {self.type(call['output'] or {'tuple': []})}"
        arguments = (path["args"] or {}).get(
            "angle_bracketed", {"args": [], "constraints": []}
        )
        listed = [self.argument(argument) for argument in arguments["args"]]
        listed += [
            f"{each['name']} = {self.type(each['binding']['equality']['type'])}"
            for each in arguments["constraints"]
        ]
        return self.public.get(defined, "::".join(foreign)) + (
            f"<{', '.join(listed)}>" if listed else ""
        )

    def argument(self, argument: Json) -> str:
        if "type" in argument:
            return self.type(argument["type"])
        return str(
            argument["lifetime"]
            if argument["lifetime"] != "'_" or not self.elided
            else self.elided
        )

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(
            self.path(bound["trait_bound"]["trait"])
            if "trait_bound" in bound
            else self.argument({"lifetime": bound["outlives"]})
            for bound in bounds
            if "use" not in bound
        )

    def type(self, type_: Json) -> str:
        ((kind, inner),) = type_.items()
        match kind:
            case "resolved_path":
                return self.path(inner)
            case "primitive" | "generic":
                return self.self_type if inner == "Self" else str(inner)
            case "tuple":
                return f"({', '.join(map(self.type, inner))})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "borrowed_ref":
                lifetime = inner["lifetime"] or self.elided
                return f"&{lifetime + ' ' if lifetime else ''}{'mut ' * inner['is_mutable']}{self.type(inner['type'])}"
            case "dyn_trait":
                traits = [self.path(each["trait"]) for each in inner["traits"]]
                return f"(dyn {' + '.join(traits + [inner['lifetime']] * bool(inner['lifetime']))})"
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "function_pointer":
                inputs, output = (
                    inner["sig"]["inputs"],
                    inner["sig"]["output"] or {"tuple": []},
                )
                return f"fn({', '.join(self.type(each) for _, each in inputs)}) -> {self.type(output)}"
            case "qualified_path":
                return f"{self.type(inner['self_type'])}::{inner['name']}"
        raise ValueError(f"a type of kind {kind} is not known")

    def generics(self, function: Json) -> tuple[list[str], list[str], str]:
        """The declarations, the names to pass on, and the `where` clause."""
        declared, names = (
            ["'de"] if "'de" in json.dumps(function["generics"]) else [],
            [],
        )
        for each in function["generics"]["params"]:
            ((kind, inner),) = each["kind"].items()
            if kind == "lifetime":
                declared.append(each["name"])
            elif kind == "const":
                declared.append(f"const {each['name']}: {self.type(inner['type'])}")
                names.append(each["name"])
            elif not inner["is_synthetic"]:
                declared.append(f"{each['name']}: {self.bounds(inner['bounds'])}")
                names.append(each["name"])
        clauses = [
            each["bound_predicate"] for each in function["generics"]["where_predicates"]
        ]
        where = ", ".join(
            f"{self.type(each['type'])}: {self.bounds(each['bounds'])}"
            for each in clauses
        )
        return declared, names, f" where {where}" if where else ""

    def signature(self, name: str, function: Json, *, is_method: bool) -> str:
        declared, _, where = self.generics(function)
        inputs = function["sig"]["inputs"]
        typed = [
            f"{'self' if is_method and label == 'self' else f'a{n}'}: {self.type(each)}"
            for n, (label, each) in enumerate(inputs)
        ]
        if (
            not is_method
            and inputs
            and inputs[0][0] == "self"
            and "borrowed_ref" in inputs[0][1]
        ):
            self.elided = "'s"
            declared, typed[0] = ["'s", *declared], f"a0: {self.type(inputs[0][1])}"
        output = (
            f" -> {self.type(function['sig']['output'])}"
            if function["sig"]["output"]
            else ""
        )
        self.elided = ""
        qualifiers = (
            "const " * function["header"]["is_const"]
            + "async " * function["header"]["is_async"]
        )
        parameters = f"<{', '.join(declared)}>" if declared else ""
        return f"{qualifiers}fn {name}{parameters}({', '.join(typed)}){output}{where}"

    def call(self, path: str, function: Json) -> str:
        names = self.generics(function)[1]
        arguments = ", ".join(f"a{n}" for n in range(len(function["sig"]["inputs"])))
        call = f"{path}{'::<' + ', '.join(names) + '>' if names else ''}({arguments})"
        return f"{self.signature('f', function, is_method=False)} {{ {call}{'.await' * function['header']['is_async']} }}"

    def fields(self, kind: Json | str) -> tuple[list[tuple[str, str]], bool]:
        """The names and types of those that are public, and whether that is all of them."""
        if isinstance(kind, str):
            return [], True
        ((shape, inner),) = kind.items()
        numbers = (
            inner
            if shape == "tuple"
            else inner["fields"] + [None] * inner["has_stripped_fields"]
        )
        items = [self.item(number) for number in numbers if number is not None]
        return [
            (item["name"], self.type(item["inner"]["struct_field"])) for item in items
        ], len(items) == len(numbers)

    def struct_uses(self, path: str, item: Json) -> Iterator[str]:
        fields, is_whole = self.fields(item["inner"]["struct"]["kind"])
        if is_whole and "non_exhaustive" not in item["attrs"]:
            yield construct(path, path, fields)
        else:
            yield from (
                f"fn f(a: &{path}) -> &{type_} {{ &a.{name} }}"
                for name, type_ in fields
            )

    def enum_uses(self, path: str, item: Json) -> Iterator[str]:
        variants = [self.item(number) for number in item["inner"]["enum"]["variants"]]
        for variant in variants:
            yield construct(
                path,
                f"{path}::{variant['name']}",
                self.fields(variant["inner"]["variant"]["kind"])[0],
            )
        if "non_exhaustive" not in item["attrs"]:
            patterns = " | ".join(
                f"E::{variant['name']} {{ .. }}" for variant in variants
            )
            yield f"type E = {path}; fn f(a: E) {{ let ({patterns}) = a; }}"

    def impl_uses(self, numbers: list[int]) -> Iterator[str]:
        traits: dict[str, list[str]] = {}
        for impl in (self.item(number)["inner"]["impl"] for number in numbers):
            if impl["blanket_impl"] or impl["is_negative"]:
                continue
            self.self_type = self.type(impl["for"])
            if not impl["trait"]:
                for member in map(self.item, impl["items"]):
                    yield from self.uses(
                        f"<{self.self_type}>::{member['name']}", member
                    )
            elif impl["trait"]["path"] == "Deserialize":
                traits.setdefault(self.self_type, []).append(
                    "serde::de::DeserializeOwned"
                )
            elif (
                not impl["generics"]["params"]
                and impl["trait"]["path"] not in UNNAMEABLE_TRAITS
            ):
                self.elided = "'static"
                traits.setdefault(self.type(impl["for"]), []).append(
                    self.path(impl["trait"])
                )
                self.elided = ""
        yield from (
            f"fn f() where {type_}: {' + '.join(names)} {{}}"
            for type_, names in traits.items()
        )

    def trait_uses(self, path: str, trait: Json) -> Iterator[str]:
        """Implements it twice: with only what is required, and with everything."""
        self.self_type = "Self"
        members = [self.member(self.item(number)) for number in trait["items"]]
        required = [text for text, has_default in members if not has_default]
        for texts in dict.fromkeys(
            ["\n    ".join(required), "\n    ".join(text for text, _ in members)]
        ):
            yield f"\n    {OWN_TYPE} enum Own {{}} impl {path} for Own {{\n    {texts} }}"

    def member(self, item: Json) -> tuple[str, bool]:
        ((kind, inner),) = item["inner"].items()
        if kind == "assoc_type":
            return f"type {item['name']} = ();", False
        if kind == "assoc_const":
            return (
                f"const {item['name']}: {self.type(inner['type'])} = unimplemented!();",
                bool(inner["value"]),
            )
        body = (
            "async { unimplemented!() }"
            if "impl_trait" in (inner["sig"]["output"] or {})
            else "unimplemented!()"
        )
        return (
            f"{self.signature(item['name'], inner, is_method=True)} {{ {body} }}",
            inner["has_body"],
        )

    def uses(self, path: str, item: Json) -> Iterator[str]:
        ((kind, inner),) = item["inner"].items()
        match kind:
            case "function":
                yield self.call(path, inner)
            case "constant" | "assoc_const" | "static":
                yield f"{'static' if kind == 'static' else 'const'} C: {self.type(inner['type'])} = {path};"
            case "struct" | "enum":
                self.self_type = path
                yield from (
                    self.struct_uses(path, item)
                    if kind == "struct"
                    else self.enum_uses(path, item)
                )
                yield from self.impl_uses(inner["impls"])
            case "trait":
                yield from self.trait_uses(path, inner)
            case _:
                raise ValueError(f"{path} is of kind {kind}, which is not known")

    def program(self) -> str:
        uses = [use for path, item in self.exports for use in self.uses(path, item)]
        index = self.doc["index"].values()
        on_objects = [
            item["id"]
            for item in index
            if item["crate_id"] == 0
            and "dyn_trait" in item["inner"].get("impl", {}).get("for", {})
        ]
        lines = [
            f"const _: () = {{ {use} }};"
            for use in [*uses, *self.impl_uses(sorted(on_objects))]
        ]
        return "\n".join(["// @generated by scripts/released_api.py", *lines, ""])


def construct(type_: str, path: str, fields: list[tuple[str, str]]) -> str:
    inputs = ", ".join(
        f"a{n}: {field_type}" for n, (_, field_type) in enumerate(fields)
    )
    values = ", ".join(f"{name}: a{n}" for n, (name, _) in enumerate(fields))
    return f"fn f({inputs}) -> {type_} {{ {path} {{ {values} }} }}"


def main(checkout: Path, folder: Path) -> None:
    public: dict[str, str] = {}
    for name in CRATES:
        command = [
            "cargo",
            "rustdoc",
            "--lib",
            "-p",
            f"arcade-{name}",
            "--",
            "-Zunstable-options",
            "--output-format=json",
        ]
        subprocess.run(
            command,
            cwd=checkout,
            env={**os.environ, "RUSTC_BOOTSTRAP": "1"},
            check=True,
        )
        doc = json.loads((checkout / f"target/doc/arcade_{name}.json").read_text())
        (folder / f"{name}.rs").write_text(Crate(doc, public).program())


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
