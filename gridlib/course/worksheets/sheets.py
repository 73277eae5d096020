"""Put the questions and the homework together as whole documents."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from gridlib.course.worksheets import answers
from gridlib.course.writing import may_replace, write_signed
from gridlib.grids.case import Case
from gridlib.grids.reading import parse_grid
from gridlib.language import N_, _
from gridlib.problems import find_problem
from gridlib.views.templates import render

MOST_VARIANTS = 1000
TEMPLATES = Path(__file__).with_name("templates")


class WorksheetError(ValueError):
    """The worksheets cannot be made as asked."""


class Worksheet(NamedTuple):
    """Where one lesson's sheet and its key were written."""

    title: str
    sheet: Path
    key: Path


class Homework(NamedTuple):
    """A problem as it is printed, with one sample."""

    name: str
    paragraphs: list[str]
    input: str
    output: str

    @classmethod
    def named(cls, name: str) -> "Homework":
        problem = find_problem(name)
        grid = parse_grid(problem.samples[0], header=False)
        answer = problem.format.write_answer(problem.solve(grid))
        return cls(name, _(problem.statement).split("\n\n"), problem.format.write([Case(grid)]), answer)


class _Lesson(NamedTuple):
    name: str
    title: str
    template: str
    answers: Callable[[int], dict[str, object]]
    homework: str


LESSONS = (
    _Lesson("01-banner", N_("Worksheet 1: Banner"), "banner.html.j2", answers.banner, "constellations"),
    _Lesson("02-iceberg", N_("Worksheet 2: Iceberg"), "iceberg.html.j2", answers.iceberg, "causeway"),
    _Lesson("03-walls", N_("Worksheet 3: Walls"), "walls.html.j2", answers.walls, "sprinklers"),
    _Lesson(
        "06-shortest-paths",
        N_("Worksheet 6: Shortest paths"),
        "shortest_paths.html.j2",
        answers.shortest_paths,
        "ambulances",
    ),
)


def worksheet_files(*, seed: int, variants: int, keys: bool) -> dict[str, bytes]:
    """A file for each lesson, by name, and with `keys` its key under the same name in `keys/`."""
    if not 1 <= variants <= MOST_VARIANTS:
        message = _("the number of variants must be from 1 to {limit:,}, got {variants}")
        raise WorksheetError(message.format(limit=MOST_VARIANTS, variants=variants))
    files = {}
    for lesson in LESSONS:
        pages = {number: lesson.answers(number) for number in range(seed, seed + variants)}
        files[f"{lesson.name}.html"] = _document(lesson, pages, is_key=False)
        if keys:
            files[f"keys/{lesson.name}.html"] = _document(lesson, pages, is_key=True)
    return files


def write_worksheets(folder: Path, *, seed: int, variants: int = 1) -> list[Worksheet]:
    """Write each core lesson's worksheet and its key, as HTML files to print.

    Args:
        folder: Where the sheets go. The keys go in its subfolder `keys`.
        seed: The number that chooses the grids of the first page. Further pages count up from it.
        variants: How many pages each file has, so that one print job serves a class.

    Returns:
        For each lesson, its title and the paths of its sheet and its key.

    Raises:
        WorksheetError: If the number of variants is not from 1 to 1,000, or an edited or foreign file is in
            the way. Nothing is written then.
        OSError: If a file cannot be written.
    """
    files = worksheet_files(seed=seed, variants=variants, keys=True)
    if taken := [name for name in files if not may_replace(folder / name)]:
        message = _("these files in {folder} may hold somebody's work, so nothing was written: {names}")
        raise WorksheetError(message.format(folder=folder, names=", ".join(taken)))
    for name, content in files.items():
        write_signed(folder / name, content)
    return [
        Worksheet(_(lesson.title), folder / f"{lesson.name}.html", folder / "keys" / f"{lesson.name}.html")
        for lesson in LESSONS
    ]


def _document(lesson: _Lesson, pages: dict[int, dict[str, object]], *, is_key: bool) -> bytes:
    return render(
        TEMPLATES / "document.html.j2",
        title=_(lesson.title),
        is_key=is_key,
        pages={seed: render(TEMPLATES / lesson.template, is_key=is_key, **pages[seed]) for seed in pages},
        homework=Homework.named(lesson.homework),
    ).encode()
