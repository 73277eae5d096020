"""Where a learner stands: what they have passed, which mistakes recur, and where they left off."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from gridlib.course import journal
from gridlib.course.journal import Entry
from gridlib.course.lesson_cells import Exercise, exercises, read_cells
from gridlib.course.shipped import lesson_folder
from gridlib.course.working_copy import former_path, is_as_delivered
from gridlib.language import current_language
from gridlib.language.choice import current_copy
from gridlib.problems import find_problem, problem_names
from gridlib.views.overview import Overview, RecurringMistake, State, Task


def progress() -> Overview:
    """Show which exercises and problems you have passed, and which mistakes you make again and again.

    The results are those of the working copy that holds the current folder. Outside one there are none.

    Returns:
        An overview that displays itself. It has `exercises`, `problems`, `own_problems` and `mistakes`.
    """
    copy = current_copy()
    entries = journal.entries(copy) if copy else []
    lessons = defaultdict(list)
    for exercise in exercises(current_language()):
        results = [entry for entry in entries if _is_for(entry, exercise)]
        lessons[exercise.lesson].append(Task(exercise.title, _state(results)))
    shipped: dict[str, list[Entry]] = defaultdict(list)
    own: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if not entry.is_break:
            (own if entry.is_own_problem else shipped)[entry.problem].append(entry)
    return Overview(
        exercises=dict(lessons),
        problems={find_problem(name): _state(shipped[name]) for name in problem_names()},
        own_problems=[Task(name, _state(results)) for name, results in sorted(own.items())],
        mistakes=_recurring(entries),
        is_in_copy=copy is not None,
        is_recording=copy is not None and journal.is_on() and _can_write(copy / journal.FOLDER),
    )


def last_notebook(copy: Path, language: str = "en") -> Path | None:
    """The notebook that the learner last saved after running it, or in which they last did an exercise."""
    lessons = copy / lesson_folder(language)
    visits = [visit for visit in (*_saved(copy, lessons), *_exercised(copy, lessons)) if visit[1].is_file()]
    return max(visits)[1] if visits else None


def _saved(copy: Path, lessons: Path) -> Iterator[tuple[float, Path]]:
    for path in (*copy.glob("*.ipynb"), *lessons.glob("*.ipynb")):
        with suppress(OSError):
            if not is_as_delivered(copy, path) and any(cell.has_run for cell in read_cells(path)):
                yield path.stat().st_mtime, path


def _exercised(copy: Path, lessons: Path) -> Iterator[tuple[float, Path]]:
    for entry in journal.entries(copy):
        for exercise in exercises():
            if _is_for(entry, exercise):
                yield entry.time, _worked_in(copy, lessons / f"{exercise.lesson}.ipynb")


def _worked_in(copy: Path, lesson: Path) -> Path:
    """A renumbered lesson's work is under its old name, until the learner saves the new one."""
    former = former_path(lesson)
    if former and former.is_file() and (not lesson.is_file() or is_as_delivered(copy, lesson)):
        return former
    return lesson


def _is_for(entry: Entry, exercise: Exercise) -> bool:
    return (
        not entry.is_own_problem
        and (entry.problem, entry.is_break) == (exercise.problem, exercise.is_break)
        and (entry.function == exercise.function or exercise.has_its_problem_alone)
    )


def _state(results: Sequence[Entry]) -> State:
    """A pass stays, whatever is tried after it."""
    return "passed" if any(entry.passed for entry in results) else "tried" if results else "new"


def _recurring(entries: Sequence[Entry]) -> list[RecurringMistake]:
    """The most frequent comes first."""
    by_name = defaultdict(list)
    for entry in entries:
        if entry.mistake:
            by_name[entry.mistake].append(entry)
    mistakes = [
        RecurringMistake(name, len(found), sorted({entry.problem for entry in found}), found[-1].section)
        for name, found in by_name.items()
        if len(found) > 1
    ]
    return sorted(mistakes, key=lambda mistake: -mistake.times)


def _can_write(folder: Path) -> bool:
    nearest = next(place for place in (folder, *folder.parents) if os.access(place, os.F_OK))
    return nearest.is_dir() and os.access(nearest, os.W_OK)
