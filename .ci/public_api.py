"""Fails if a public item of one rustdoc JSON file is gone or changed in another: public_api.py OLD NEW."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# What may differ without a caller noticing. A `const fn` has an entry of its own.
UNSEEN = {"id", "has_body", "is_const", "value", "expr", "default"}
# Stable Rust cannot name these traits.
UNSTABLE = {"Freeze", "UnsafeUnpin"}


def shape(node: Any) -> Any:
    """Return a signature without the names of its arguments, or of the modules of its types."""
    if isinstance(node, list):
        return [shape(part) for part in node]
    if not isinstance(node, dict):
        return node
    kept = {key: shape(part) for key, part in node.items() if key not in UNSEEN}
    if isinstance(kept.get("path"), str):
        kept["path"] = kept["path"].rpartition("::")[2]
    if "is_c_variadic" in kept:
        kept["inputs"] = [kind for _name, kind in kept["inputs"]]
    return kept


def describe(index: dict[str, Any], number: int, parent: str) -> Iterator[str]:
    """Yield a line for each promise that an item makes."""
    item = index.get(str(number))
    if item is None:
        return
    ((kind, inner),) = item["inner"].items()
    path = f"{parent}::{item['name']}"
    children: list[int] = []
    if kind == "use":
        yield f"{parent}::{inner['name']}"
        path, children = parent, [inner["id"]]
    elif kind == "impl" and inner["trait"]:
        if not (inner["blanket_impl"] or inner["is_negative"] or inner["trait"]["path"] in UNSTABLE):
            yield f"{parent}: {json.dumps(shape(inner['trait']))}"
    elif kind in ("module", "impl"):
        path, children = path if kind == "module" else parent, inner["items"]
    elif kind == "enum":
        children = inner["variants"] + inner["impls"]
        if "non_exhaustive" not in item["attrs"]:
            yield f"{path} has {len(inner['variants'])} variants"
    elif kind == "struct":
        fields = inner["kind"].get("plain", {}).get("fields", []) if isinstance(inner["kind"], dict) else []
        children = fields + inner["impls"]
    elif kind == "variant":
        yield path
        fields = inner["kind"].get("tuple", []) if isinstance(inner["kind"], dict) else []
        children = fields
    else:
        yield f"{path}: {json.dumps(shape(inner))}"
        if kind == "function" and inner["header"]["is_const"]:
            yield f"{path} is const"
    for child in children:
        yield from describe(index, child, path)


def promises(path: str) -> set[str]:
    crate = json.loads(Path(path).read_text(encoding="utf-8"))
    return set(describe(crate["index"], crate["root"], ""))


def main() -> int:
    old, new = map(promises, sys.argv[1:])
    for line in sorted(old - new):
        print("gone or changed:", line)
    print(f"{len(old & new)} of the release's {len(old)} public items and traits stand")
    return int(not old or not old <= new)


if __name__ == "__main__":
    sys.exit(main())
