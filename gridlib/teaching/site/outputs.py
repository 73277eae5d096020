"""Pictures and widgets as HTML, with what they share kept in files of its own."""

import hashlib
from base64 import b64decode
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup
from nbformat import NotebookNode

from gridlib.language import _
from gridlib.views.painter import Painter
from gridlib.views.saving import MARKER, VIEW
from gridlib.views.standalone import parts
from gridlib.views.still import without_note
from gridlib.views.templates import render

TEMPLATES = Path(__file__).with_name("templates")
STATE = "application/vnd.jupyter.widget-state+json"


class Assets(dict[str, bytes]):
    """Files named after their content, so that each is stored once and no browser keeps a stale one."""

    def add(self, content: bytes, suffix: str) -> str:
        name = f"assets/{hashlib.sha256(content).hexdigest()[:12]}{suffix}"
        self[name] = content
        return name

    def named(self, suffix: str) -> list[str]:
        return [name for name in self if name.endswith(suffix)]


class _Picture(NamedTuple):
    source: str
    alt: str
    width: int


def output_html(output: NotebookNode, notebook: NotebookNode, assets: Assets) -> str | None:
    """HTML for a picture or widget of a notebook that has just run; None for any other output."""
    data, marker = output.get("data", {}), output.get("metadata", {}).get(MARKER)
    picture = _picture(output, assets)
    if VIEW not in data:
        return _html(picture=picture) if picture else None
    # The widget of a cell that was not run this time has no state.
    models = notebook.metadata.get("widgets", {}).get(STATE, {}).get("state", {}) if marker else {}
    state = models.get(data[VIEW].model_id, {}).get("state", {})
    if state and not marker["needs_kernel"]:
        html, style, script = parts(state)
        assets.add(style.encode(), ".css")
        assets.add(script.encode(), ".js")
        return _html(widget=Markup(html), picture=picture)
    if state.get("_anywidget_id") == f"{Painter.__module__}.Painter":  # The workbench brings it to life.
        painter = {name: state[name] for name in ("grid", "settings", "verdict")}
        note = _("This is a still picture. You can paint it on the lesson's page.")
        return _html(picture=picture, note=note, painter=painter)
    if picture:
        return _html(picture=picture, note=_("This is a still picture. The widget needs Jupyter."))
    if marker:
        return _html(note=_("This needs Jupyter. {description}").format(description=data["text/plain"]))
    return _html(note=_("This needs Jupyter. It is a widget."))


def exercise_html() -> str:
    """What takes the place of an exercise's check."""
    return _html(note=_("Write your answer on the lesson's page, or in the notebook."))


def _html(
    *, widget: str = "", picture: _Picture | None = None, note: str = "", painter: object = None
) -> str:
    return str(
        render(TEMPLATES / "output.html.j2", widget=widget, picture=picture, note=note, painter=painter)
    )


def _picture(output: NotebookNode, assets: Assets) -> _Picture | None:
    details = output.get("metadata", {}).get("image/png", {})
    if "alt" not in details:
        return None
    source = assets.add(without_note(b64decode(output.data["image/png"])), ".png")
    return _Picture(source, details["alt"], int(details.get("width", 600)))
