"""Where the course's own notebooks and data are."""

from pathlib import Path

from gridlib.grids.examples import data_folder


def course_folder() -> Path:
    """The folder that holds notebooks/ and data/."""
    return data_folder().parent


def lesson_folder(language: str) -> Path:
    """Where the lessons in a language are, from the top of the course or of a working copy."""
    return Path("notebooks") if language == "en" else Path("notebooks", language)


def shipped_lessons(language: str = "en") -> list[Path]:
    """The lessons in a language, in order."""
    return sorted((course_folder() / lesson_folder(language)).glob("*.ipynb"))
