"""Where the course's own notebooks and data are."""

from pathlib import Path


def course_folder() -> Path:
    """The folder that holds notebooks/ and data/: inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "shipped" if (package / "shipped").is_dir() else package.parent


def shipped_lessons() -> list[Path]:
    """The lessons, in order."""
    return sorted((course_folder() / "notebooks").glob("*.ipynb"))
