"""The problems by topic, with what a learner has passed, as text and as HTML."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from gridlib.language import N_, _, ngettext
from gridlib.language.sections import SECTIONS, see_section
from gridlib.language.width import fill, ljust
from gridlib.problems import ALIASES, Problem
from gridlib.problems.topics import DIFFICULTIES, TOPICS
from gridlib.views.palette import COLOURS
from gridlib.views.printable import printable_lines
from gridlib.views.report_text import WIDTH
from gridlib.views.templates import render

State = Literal["new", "tried", "passed"]
STATES = {"tried": N_("tried"), "passed": N_("passed")}


class Task(NamedTuple):
    """An exercise or a problem."""

    title: str
    state: State


class RecurringMistake(NamedTuple):
    name: str
    times: int
    """In how many different versions of the learner's code it was found."""
    problems: Sequence[str]
    section: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Overview:
    exercises: Mapping[str, Sequence[Task]]
    """By the name of the lesson."""
    problems: Mapping[Problem, State]
    own_problems: Sequence[Task]
    mistakes: Sequence[RecurringMistake]
    is_in_copy: bool
    is_recording: bool

    def __repr__(self) -> str:
        return printable_lines("\n\n".join("\n".join(block) for block in _text_blocks(self)))

    def _repr_html_(self) -> str:
        topics = {
            title: [Task(problem.name, self.problems[problem]) for problem in problems]
            for title, problems in by_topic(self.problems).items()
        }
        html = render(
            "overview.html.j2",
            overview=self,
            topics=topics,
            summary=_summary(self),
            mistakes=[_advice(mistake) for mistake in self.mistakes],
            colours=COLOURS,
        )
        return str(html)


def by_topic(problems: Iterable[Problem]) -> dict[str, list[Problem]]:
    """Within a topic, the easy problems come first, and then those of the earlier lessons."""

    def order(problem: Problem) -> tuple[int, bool, str]:
        return list(DIFFICULTIES).index(problem.difficulty), not problem.section, _lesson(problem)

    ordered = sorted(problems, key=order)
    topics = {_(title): [one for one in ordered if one.topic == topic] for topic, title in TOPICS.items()}
    return {title: members for title, members in topics.items() if members}


def _lesson(problem: Problem) -> str:
    section = SECTIONS.get(problem.section)
    return _("lesson {number}").format(number=section.number) if section else ""


def _word(state: State) -> str:
    return _(STATES[state]) if state in STATES else ""


def _summary(overview: Overview) -> list[str]:
    if not overview.is_in_copy:
        return [_("Results are kept only inside a working copy of the course. To make one, run: gridlib lab")]
    states = [task.state for tasks in overview.exercises.values() for task in tasks]
    sentences = [
        _("Exercises passed: {passed} of {all}.").format(passed=states.count("passed"), all=len(states)),
        _("Problems passed: {passed} of {all}.").format(
            passed=list(overview.problems.values()).count("passed"), all=len(overview.problems)
        ),
    ]
    if not overview.is_recording:
        sentences.append(_("New results are not kept: the folder is read-only, or GRIDLIB_PROGRESS is off."))
    return sentences


def _advice(mistake: RecurringMistake) -> str:
    message = ngettext(
        "{name} was found in {count} version of your code, for {problems}.",
        "{name} was found in {count} versions of your code, for {problems}.",
        mistake.times,
    )
    found = message.format(name=mistake.name, count=mistake.times, problems=", ".join(mistake.problems))
    return f"{found} {see_section(mistake.section)}".rstrip()


def _text_blocks(overview: Overview) -> Iterator[list[str]]:
    other_names = {name: alias for alias, name in ALIASES.items()}
    for title, problems in by_topic(overview.problems).items():
        lines = [title]
        for problem in problems:
            name = problem.name + (f" ({other_names[problem.name]})" if problem.name in other_names else "")
            difficulty, state = _(DIFFICULTIES[problem.difficulty]), _word(overview.problems[problem])
            lines.append(f"  {name:24} {ljust(difficulty, 8)} {ljust(_lesson(problem), 11)} {state}".rstrip())
        yield lines
    if overview.own_problems:
        yield [_("Other problems"), *map(_task_line, overview.own_problems)]
    for lesson, tasks in overview.exercises.items():
        if any(task.state != "new" for task in tasks):
            yield [_("Exercises of {lesson}").format(lesson=lesson), *map(_task_line, tasks)]
    if overview.mistakes:
        advice = (fill(_advice(one), WIDTH, indent="  ", hanging="    ") for one in overview.mistakes)
        yield [_("Mistakes that recur"), *advice]
    yield _summary(overview)


def _task_line(task: Task) -> str:
    return f"  {ljust(task.title, 60)} {_word(task.state)}".rstrip()
