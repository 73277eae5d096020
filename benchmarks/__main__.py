"""Run the benchmark's sections and print their tables."""

import argparse
import os
import platform
import re
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

SECTIONS = ["labelling", "scaling", "solvers", "starting", "reading", "notebooks", "player", "checking"]
PAGE = Path(__file__).parent.parent / "docs/reference/performance.md"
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


def write(section: str, text: str) -> None:
    """Replace what stands between a section's markers on the page, or add it at the end."""
    page = PAGE.read_text("utf-8")
    opening, closing = f"<!-- {section} -->", f"<!-- /{section} -->"
    if opening not in page:
        page += f"\n## {section.capitalize()}\n\n{opening}{closing}\n"
    before, after = page[: page.index(opening)], page[page.index(closing) :]
    PAGE.write_text(f"{before}{opening}\n{text}\n{after}", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)"
    )
    parser.add_argument(
        "--write", action="store_true", help="also put the tables in docs/reference/performance.md"
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]!r}; choose from {', '.join(SECTIONS)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Child processes should start as in an ordinary install.
    for section in ["machine", *(arguments.sections or SECTIONS)]:
        text = (
            machine()
            if section == "machine"
            else "\n\n".join(import_module(f"benchmarks.{section}").tables())
        )
        print(f"## {section.capitalize()}\n\n{text}\n", flush=True)
        if arguments.write:
            write(section, text)


if __name__ == "__main__":
    main()
