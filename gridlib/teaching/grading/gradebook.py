"""Keep the table of grades on disk while a class is graded."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from gridlib.course.writing import write_whole
from gridlib.language import _
from gridlib.teaching.grading.table import Grade, table_bytes


class Gradebook:
    """The output file. It has every student from the first grade on, so that stopping loses nothing."""

    def __init__(self, path: Path, grades: Iterable[Grade], *, seed: str, say: Callable[[str], None]) -> None:
        self.path, self.is_begun, self._seed, self._say = path, False, seed, say
        self._rows = {grade.student: grade for grade in grades}

    @property
    def grades(self) -> list[Grade]:
        return [replace(grade, seed=self._seed) for grade in self._rows.values()]

    def add(self, grade: Grade) -> None:
        self._rows[grade.student] = grade
        if self.is_begun:
            with suppress(PermissionError):  # on Windows, Excel locks a file that it shows
                write_whole(self.path, table_bytes(self.grades))
            return
        if self.path.exists():
            self._keep_earlier_table()
        write_whole(self.path, table_bytes(self.grades))
        self.is_begun = True

    def _keep_earlier_table(self) -> None:
        try:
            kept = self.path.rename(_spare_name(self.path, "old"))
        except PermissionError:
            self.path = _spare_name(self.path, "new")
        else:
            self._say(_("Kept the earlier {name} as {kept}").format(name=self.path.name, kept=kept.name))

    def finish(self) -> Path:
        try:
            write_whole(self.path, table_bytes(self.grades))
        except PermissionError:
            self.path = _spare_name(self.path, "new")
            write_whole(self.path, table_bytes(self.grades))
        return self.path


def _spare_name(path: Path, word: str) -> Path:
    """The first of grades.WORD-1.csv, grades.WORD-2.csv and so on that is free."""
    names = (path.with_stem(f"{path.stem}.{word}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
