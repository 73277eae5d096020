"""What the site's index says about a lesson, which is the entry `gridlib` in its notebook's metadata."""

from typing import NamedTuple

from gridlib.course.shipped import shipped_lessons
from gridlib.language import _
from gridlib.language.sections import RENAMED_LESSONS
from gridlib.teaching.lessons import LessonError, read_notebook


class Plan(NamedTuple):
    """A lesson's one new idea, an estimate of its length, and whether a reader may leave it out."""

    idea: str = ""
    minutes: int = 0
    optional: bool = False


def read_plan(entry: object, *, name: str) -> Plan | None:
    """The plan in a metadata entry, or None if there is no entry. `name` is the lesson's, for an error."""
    if entry is None:
        return None
    if isinstance(entry, dict):
        plan = Plan(**{field: entry[field] for field in Plan._fields if field in entry})
        if list(map(type, plan)) == [str, int, bool] and plan.minutes >= 0:
            return plan
    message = _('{name}: "gridlib" in the metadata of the notebook must look like {example}')
    example = '{"idea": "a grid is a graph", "minutes": 15, "optional": false}'
    raise LessonError(message.format(name=name, example=example))


def shipped_plan(name: str, title: str) -> Plan:
    """The plan of the course's own lesson of this name and title, for a copy that has none of its own."""
    if name in RENAMED_LESSONS:
        name = RENAMED_LESSONS[name]
        title = name[:2] + title[2:]
    for notebook in (read_notebook(path) for path in shipped_lessons() if path.stem == name):
        if notebook.cells[0].source.startswith(f"# {title}\n"):
            return read_plan(notebook.metadata.get("gridlib"), name=name) or Plan()
    return Plan()
