"""Fails if the Python package in one folder breaks callers of that in another: python_api.py OLD NEW."""

import sys

import griffe


def main() -> int:
    old, new = (griffe.load("nmoku", search_paths=[folder], resolve_aliases=True) for folder in sys.argv[1:])
    breakages = list(griffe.find_breaking_changes(old, new))
    for breakage in breakages:
        print(breakage.explain())
    print(f"{len(breakages)} changes to the Python package would break the release's callers")
    return int(bool(breakages))


if __name__ == "__main__":
    sys.exit(main())
