"""gridlib and the few packages that it needs in a browser, as one archive. The suites travel apart."""

import io
import tarfile
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from gridlib.grids.examples import data_folder
from gridlib.language.catalogue import compiled, languages

PACKAGE = Path(__file__).parents[3]
OWN_FILES = ("**/*.py", "*.pyi", "views/static/*.css", "views/templates/*.j2")
PACKAGES = (
    "cloudpickle",
    "jinja2",
    "lazy_loader",
    "markupsafe",
    "platformdirs",
    "pygments",
    "traitlets",
    "webencodings",
)
"""All are plain Python, or can do without their C. So the copies that this Python has will do."""
UNUSED = (
    "gridlib/cli/*",
    "gridlib/teaching/*",
    "pygments/formatters/*",
    "pygments/lexers/*",
    "pygments/styles/*",
    "traitlets/config/*",
)
USED = ("*/__init__.py", "*/kernel/*", "pygments/lexers/_mapping.py", "pygments/lexers/python.py")
"""The exceptions to UNUSED."""


@cache
def library_archive() -> bytes:
    """A tar.xz file to unpack in site-packages. It has the same bytes as long as its files stay the same."""
    files = {name: path.read_bytes() for name, path in (*_own_files(), *_package_files()) if _is_used(name)}
    for language in set(languages()) - {"en"}:  # Compiled, a catalogue needs no Babel.
        files[f"gridlib/language/catalogues/{language}.mo"] = compiled(language)
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz") as archive:
        for name in sorted(files):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            archive.addfile(entry, io.BytesIO(files[name]))
    return packed.getvalue()


def _is_used(name: str) -> bool:
    is_unused, is_exception = (any(fnmatchcase(name, one) for one in patterns) for patterns in (UNUSED, USED))
    return is_exception or not is_unused


def _own_files() -> Iterator[tuple[str, Path]]:
    for path in (path for pattern in OWN_FILES for path in PACKAGE.glob(pattern)):
        yield path.relative_to(PACKAGE.parent).as_posix(), path
    for path in data_folder().glob("*.txt"):
        yield f"gridlib/shipped/data/{path.name}", path


def _package_files() -> Iterator[tuple[str, Path]]:
    for package in PACKAGES:
        spec = find_spec(package)
        assert spec and spec.origin
        folder = Path(spec.origin).parent
        for path in folder.rglob("*.py"):
            yield path.relative_to(folder.parent).as_posix(), path
        for file in distribution(package).files or ():
            if file.name.startswith(("LICENSE", "COPYING")) and Path(file.locate()).is_file():
                yield f"{package}/{file.name}", Path(file.locate())
