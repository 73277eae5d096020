"""Put the questions and the homework together as whole documents."""

from collections.abc import Callable
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from gridlib.course.worksheets import questions
from gridlib.course.worksheets.parts import Page
from gridlib.course.writing import write_whole
from gridlib.grids.reading import parse_grid
from gridlib.problems import Problem, find_problem

MOST_VARIANTS = 1000


class WorksheetError(ValueError):
    """The worksheets cannot be made as asked."""


class Worksheet(NamedTuple):
    title: str
    sheet: Path
    key: Path


class _Lesson(NamedTuple):
    name: str
    title: str
    questions: Callable[[Page, int], str]
    homework: str


LESSONS = (
    _Lesson("01-banner", "Worksheet 1: Banner", questions.banner, "constellations"),
    _Lesson("02-iceberg", "Worksheet 2: Iceberg", questions.iceberg, "causeway"),
    _Lesson("03-walls", "Worksheet 3: Walls", questions.walls, "sprinklers"),
)


def worksheet_files(*, seed: int, variants: int, keys: bool) -> dict[str, bytes]:
    """A file for each lesson, by name, and with `keys` its key under the same name in `keys/`.

    A file has a page for each variant, with the seeds `seed`, `seed + 1` and so on: one print job a class.
    """
    if not 1 <= variants <= MOST_VARIANTS:
        raise WorksheetError(f"the number of variants must be from 1 to {MOST_VARIANTS:,}, got {variants}")
    seeds = range(seed, seed + variants)
    return {
        f"{'keys/' * is_key}{lesson.name}.html": _document(lesson, seeds, is_key=is_key).encode()
        for lesson in LESSONS
        for is_key in ([False, True] if keys else [False])
    }


def write_worksheets(folder: Path, *, seed: int, variants: int = 1) -> list[Worksheet]:
    """Write the sheets in `folder`, and their keys in `folder/keys`."""
    for name, content in worksheet_files(seed=seed, variants=variants, keys=True).items():
        write_whole(folder / name, content)
    return [
        Worksheet(lesson.title, folder / f"{lesson.name}.html", folder / "keys" / f"{lesson.name}.html")
        for lesson in LESSONS
    ]


def homework_markdown() -> str:
    """The text of docs/homework.md."""
    text = (
        "<!-- Made by: python -m gridlib.course.worksheets docs/homework.md -->\n# Homework problems\n\n"
        "One for each core lesson, also printed on its [worksheet](worksheets.md). No notebook solves them.\n"
        "A student tests a program with `gridlib check NAME PROGRAM.py`, and a teacher a whole class with\n"
        "[`gridlib grade`](grading.md).\n"
    )
    for lesson in LESSONS:
        problem = find_problem(lesson.homework)
        text += f"\n## {problem.name}\n\nAfter lesson `{lesson.name}`.\n\n{problem.statement}\n"
        text += "".join(f"\n{title}:\n\n```text\n{sample}```\n" for title, sample in _sample(problem))
    return text


def _document(lesson: _Lesson, seeds: range, *, is_key: bool) -> str:
    title = lesson.title + " (key)" * is_key
    name = "" if is_key else '<span>Name <span class="blank long"></span></span>'
    homework = "" if is_key else _homework(find_problem(lesson.homework))
    pages = "".join(
        f"<article><header><h1>{title}</h1>{name}<b>Seed {seed}</b></header>\n"
        f"{lesson.questions(Page(is_key), seed)}\n{homework}</article>\n"
        for seed in seeds
    )
    style = (files("gridlib.course.worksheets") / "worksheet.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=760">\n<link rel="icon" href="data:,">\n'
        f"<title>{title}</title>\n<style>{style}</style>\n<body>\n{pages}</body>\n</html>\n"
    )


def _homework(problem: Problem) -> str:
    statement = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in problem.statement.split("\n\n"))
    sample = "".join(f"<div>{title}<pre>{text}</pre></div>" for title, text in _sample(problem))
    return (
        f"<footer><div><h2>Homework: {problem.name}</h2>{statement}"
        f"<p>Test your program with <code>gridlib check {problem.name} PROGRAM.py</code></p></div>"
        f"<aside>{sample}</aside></footer>"
    )


def _sample(problem: Problem) -> list[tuple[str, str]]:
    grid = parse_grid(problem.samples[0], header=False)
    answer = problem.format.write_answer(problem.solve(grid))
    return [("Sample input", problem.format.write(grid)), ("Sample output", answer)]
