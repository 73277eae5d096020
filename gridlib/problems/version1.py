"""Open a teacher's problem file of stored format version 1.

Such a file may import helpers from modules that are gone, and describes a mistake as an edit to the text of
its solution. The migration points those imports here, where each name is given in today's terms.
"""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from gridlib.language.sections import RENAMED_LESSONS, SECTIONS
from gridlib.problems import mistakes, shapes
from gridlib.problems.problem import Problem

_GONE = ("patterns", "mistake", "common_mistakes", "walls.mistakes", "iceberg.mistakes")


def migrate(tree: ast.Module) -> ast.Module:
    """Change the file's syntax tree in place. A file of today's format stays as it is."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            node.keywords = [keyword for keyword in node.keywords if keyword.arg != "other_frontier"]
        elif (
            isinstance(node, ast.ImportFrom)
            and (node.module or "").removeprefix("gridlib.problems.") in _GONE
        ):
            for alias in node.names:
                if alias.name == "MISTAKES":
                    alias.name, alias.asname = (
                        f"{str(node.module).split('.')[2].upper()}_MISTAKES",
                        alias.asname or alias.name,
                    )
            node.module = __name__
    return tree


def with_examples(problem: Problem) -> Problem:
    """The problem with its old mistakes in today's form, and the grids that expose them among its samples."""
    old: Sequence[Any] = problem.mistakes if isinstance(problem.mistakes, Sequence) else ()
    if not any(isinstance(mistake, Mistake) for mistake in old):
        return problem
    examples = [text for mistake in old for text in getattr(mistake, "exposed_by", ())]
    today = [one.today(problem) if isinstance(one, Mistake) else one for one in old]
    return replace(problem, samples=[*problem.samples, *examples], mistakes=today)


@dataclass(frozen=True)
class _TextEdit:
    replacements: Mapping[str, str]

    def apply(self, source: str) -> str | None:
        for old, new in self.replacements.items():
            if old not in source:
                return None
            source = source.replace(old, new)
        return source


def AnswersLike(edits: Sequence[Mapping[str, str]], order_matters: bool = False) -> mistakes.AnswersLike:
    return mistakes.AnswersLike(*map(_TextEdit, edits), order_matters=order_matters)


@dataclass(frozen=True)
class HangsWhen:
    answer_is: Callable[[Any], bool]

    def today(self, plain: Any) -> mistakes.AnswersLike:
        answer_is = self.answer_is

        def hanging(grid: Any) -> Any:
            answer = plain(grid)
            return hanging_for_ever() if answer_is(answer) else answer

        def hanging_for_ever() -> Any:
            return hanging_for_ever()

        return mistakes.AnswersLike(hanging)


@dataclass(frozen=True)
class Mistake:
    name: str
    explanation: str
    lesson: str
    section: str
    signs: Sequence[Any]
    exposed_by: Sequence[str] = ()

    def today(self, problem: Problem) -> mistakes.Mistake:
        signs = [sign.today(problem.plain) if isinstance(sign, HangsWhen) else sign for sign in self.signs]
        lesson = RENAMED_LESSONS.get(self.lesson, self.lesson)
        ids = [key for key, section in SECTIONS.items() if section == (lesson, self.section)]
        return mistakes.Mistake(self.name, self.explanation, list(filter(None, signs)), "".join(ids))


def _old(mistake: mistakes.Mistake) -> Mistake:
    """A shipped mistake. Of its signs, only those that fit any solution can be borrowed."""
    signs = [
        mistakes.AnswersLike(*(way for way in sign.ways if isinstance(way, str | Mapping)))
        if isinstance(sign, mistakes.AnswersLike)
        else sign
        for sign in mistake.signs
    ]
    return Mistake(mistake.name, mistake.explanation, *SECTIONS[mistake.section], signs)


def _common(name: str, *exposed_by: str) -> Mistake:
    """The checker now makes these mistakes by itself, and has the words for them."""
    return Mistake(name, "", "", "", [], exposed_by)


def marked_on_pop(edit: object, *exposed_by: str) -> Mistake:
    return _common("marked-on-pop", *exposed_by)


def negative_index(places: object, *exposed_by: str) -> Mistake:
    return _common("negative-index", *exposed_by)


def named(among: Sequence[Any], name: str) -> Mistake:
    found = next((mistake for mistake in among if mistake.name == name), _common(name))
    return found if isinstance(found, Mistake) else _old(found)


_RENAMED = {
    "static": shapes.noise,
    "noise": shapes.random_cells,
    "without_border": shapes.with_border,
    "STATIC": shapes.NOISE,
    "Edit": dict[str, str],
    "WITH_CORNERS": {"in STEPS:": "in [*STEPS, (-1, -1), (-1, 1), (1, -1), (1, 1)]:"},
    "CORNERS_JOIN": _common("eight-directions"),
    "MARKED_ON_POP": _common("marked-on-pop"),
    "RECURSION_DEPTH": _common("recursion-depth"),
    # Every problem is now tested for these signs.
    **dict.fromkeys(["Explodes", "PrintsMore", "NeedsSquares"], lambda: None),
}


def __getattr__(name: str) -> Any:
    if name in _RENAMED:
        return _RENAMED[name]
    for module in (shapes, mistakes):
        if hasattr(module, name) and not name.startswith("_"):
            return getattr(module, name)
    for problem in ("walls", "iceberg"):
        own = [_old(mistake) for mistake in import_module(f"gridlib.problems.{problem}").PROBLEM.mistakes]
        by_name = {f"{problem.upper()}_MISTAKES": own} | {
            one.name.upper().replace("-", "_"): one for one in own
        }
        if name in by_name:
            return by_name[name]
    raise AttributeError(name)
