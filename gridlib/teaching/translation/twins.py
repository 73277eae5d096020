"""A lesson's twin is the same lesson in another language.

notebooks/ko/NAME.ipynb is made from notebooks/NAME.ipynb and notebooks/ko/translations/NAME.po.
"""

import copy
import re
from pathlib import Path

from nbformat import NotebookNode

from gridlib.language import _, speaking
from gridlib.teaching import quoting
from gridlib.teaching.translation import passages
from gridlib.teaching.translation.passages import Translate

_IMPORTS = re.compile(r"^import gridlib$(?:\n+(?:import|from) .*)*", re.MULTILINE)


def translation_of(twin: Path) -> Path:
    """The file that holds a twin's words."""
    return twin.parent / "translations" / f"{twin.stem}.po"


def lesson_of(twin: Path) -> Path:
    """The English lesson from which a twin is made."""
    return twin.absolute().parent.parent / twin.name


def language_of(twin: Path) -> str:
    """The code of a twin's language."""
    return twin.absolute().parent.name


def twins_of(lesson: Path) -> list[Path]:
    """The twins for which a translation has been started."""
    found = (folder / lesson.name for folder in sorted(lesson.parent.iterdir()) if folder.is_dir())
    return [twin for twin in found if translation_of(twin).is_file()]


def make_twin(lesson: NotebookNode, language: str, translate: Translate) -> NotebookNode:
    """A copy of the lesson in which each passage has gone through `translate`. It has yet to be run."""
    twin = copy.deepcopy(lesson)
    with speaking(language):
        twin.metadata.gridlib = {**twin.metadata.get("gridlib", {}), "language": language}
        if idea := twin.metadata.gridlib.get("idea"):
            twin.metadata.gridlib["idea"] = translate("heading", idea)
        for cell in twin.cells:
            if cell.cell_type == "code":
                cell.source = passages.code(cell.source, translate)
            elif cell.cell_type == "markdown":
                cell.source = passages.markdown(cell.source, translate).replace("](../", "](../../")
        # Translators: This is a comment in each lesson's first cell. Name your own language.
        remark = _("reports and widgets speak English")
    choice = f'\\g<0>\n\ngridlib.set_language("{language}")  # {remark}'
    for cell in twin.cells:
        if cell.cell_type == "code" and _IMPORTS.search(cell.source):
            cell.source = _IMPORTS.sub(choice, cell.source, count=1)
            break
    quoting.refresh_starters(twin)
    return twin
