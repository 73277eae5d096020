"""gridlib and the few packages that it needs in a browser, as one archive."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from gridlib.grids.examples import data_folder
from gridlib.language.catalogue import compiled, languages

PACKAGE = Path(__file__).parents[3]
OWN_FILES = ("**/*.py", "*.pyi", "problems/suites/*.json", "views/static/*.css", "views/templates/*.j2")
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
PYGMENTS_FOLDERS = {"lexers": ("__init__", "_mapping", "python"), "formatters": (), "styles": ()}
"""What is kept of its large folders."""


@cache
def library_archive() -> bytes:
    """A zip file to unpack in site-packages. It has the same bytes as long as its files stay the same."""
    files = {name: path.read_bytes() for name, path in (*_own_files(), *_package_files())}
    for language in set(languages()) - {"en"}:  # Compiled, a catalogue needs no Babel.
        files[f"gridlib/language/catalogues/{language}.mo"] = compiled(language)
    return zipped(files)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The files as a zip file with no dates in it."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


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
            if package != "pygments" or path.stem in PYGMENTS_FOLDERS.get(path.parent.name, [path.stem]):
                yield path.relative_to(folder.parent).as_posix(), path
        for file in distribution(package).files or ():
            if file.name.startswith(("LICENSE", "COPYING")) and Path(file.locate()).is_file():
                yield f"{package}/{file.name}", Path(file.locate())
