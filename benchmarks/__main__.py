"""Run the benchmark's sections and print their tables."""

import argparse
import os
import platform
import re
from importlib import import_module
from importlib.metadata import version
from inspect import getdoc
from pathlib import Path

SECTIONS = [
    "labelling",
    "scaling",
    "solvers",
    "starting",
    "reading",
    "notebooks",
    "player",
    "checking",
    "grading",
    "browser",
]
PACKAGES = ["numpy", "numba", "scipy", "scikit-image", "opencv-python-headless", "connected-components-3d"]


def machine() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpu_info.read_text("utf-8")) if cpu_info.exists() else None
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    processor = model[1] if model else platform.processor()
    return (
        f"Measured on {processor} ({platform.machine()}, {os.cpu_count()} cores), "
        f"{platform.system()}, Python {platform.python_version()}, with {packages}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)"
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Child processes should start as in an ordinary install.
    print(f"{machine()}\n", flush=True)
    for section in arguments.sections or SECTIONS:
        module = import_module(f"benchmarks.{section}")
        print(
            f"## {section.capitalize()}", getdoc(module), *module.tables(), sep="\n\n", end="\n\n", flush=True
        )


if __name__ == "__main__":
    main()
