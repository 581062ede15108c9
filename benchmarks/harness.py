"""What the benchmarks share: a release build of nmoku, and packaged peers installed by name."""

import importlib.util
import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / "target" / "benchmark-venv"


def require(packages: dict[str, str]) -> None:
    """Return once these modules can be imported, each given with the requirement that installs it.

    If one is missing, the script runs again in a virtual environment that has them all.
    """
    if all(importlib.util.find_spec(module) for module in packages):
        return
    if Path(sys.prefix) == ENVIRONMENT:
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *packages.values()], check=True)
        importlib.invalidate_caches()
        return
    python = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    sys.exit(subprocess.run([python, *sys.argv], check=False).returncode)


def release_binary() -> Path:
    """Build nmoku as users get it, and return its path."""
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return ROOT / "target" / "release" / "nmoku"


def run_json(binary: Path, *arguments: object) -> Any:
    """Run an nmoku command that prints one JSON object, and return the object."""
    command = [str(binary), *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
