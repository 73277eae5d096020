"""Where the course's example grids and pictures are."""

from pathlib import Path


def data_folder() -> Path:
    """The course's data/: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return (package / "shipped" if (package / "shipped").is_dir() else package.parent) / "data"


def locate(path: Path) -> Path:
    """The path itself, or the file that a lesson means when there is no `../data`.

    A translated lesson is one folder deeper. A lesson in Colab stands alone, and gets the course's own file.
    """
    if path.parent != Path("../data") or path.parent.exists():
        return path
    return next((one for one in (".." / path, data_folder() / path.name) if one.is_file()), path)
