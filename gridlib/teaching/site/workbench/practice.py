"""The problems as the practice page lists them."""

from functools import cache
from typing import NamedTuple

from gridlib.judge.reference import Reference, Test
from gridlib.language import _
from gridlib.problems import ALIASES, Problem, find_problem, problem_names
from gridlib.problems.topics import DIFFICULTIES
from gridlib.running.local import LocalRunner
from gridlib.views.overview import by_topic
from gridlib.views.statement import statement_text

PAGE = "practice.html"
UNWRAPPED = 10_000
"""A width at which the browser is left to break the lines."""


class Listed(NamedTuple):
    name: str
    title: str
    statement: str


def topics() -> dict[str, list[Listed]]:
    """The problems under the title of each topic, in the order of `gridlib problems`."""
    samples = _samples()
    return {
        topic: [
            Listed(one.name, _title(one), statement_text(one, *samples[one], width=UNWRAPPED))
            for one in problems
        ]
        for topic, problems in by_topic(samples).items()
    }


def _title(problem: Problem) -> str:
    names = [problem.name, *(alias for alias, name in ALIASES.items() if name == problem.name)]
    return " · ".join([*names, _(DIFFICULTIES[problem.difficulty])])


@cache
def _samples() -> dict[Problem, tuple[str, str]]:
    """Each problem's first sample, with its answer."""
    samples = {}
    with LocalRunner() as runner:
        for problem in map(find_problem, problem_names()):
            test = Test(problem, problem.sample_inputs[0])
            samples[problem] = test.text, Reference(problem, runner).expected(test).text
    return samples
