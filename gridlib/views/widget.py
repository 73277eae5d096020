"""The base of every widget: one output holds the live view, a still picture and a fixed text."""

import sys
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import anywidget

from gridlib.grids.grid import GridError
from gridlib.language import _, current_catalogue
from gridlib.views.modules import STATIC, link
from gridlib.views.palette import COLOURS
from gridlib.views.saving import MARKER, VIEW
from gridlib.views.standalone import fragment

if TYPE_CHECKING:
    from gridlib.views.still import Bundle, Picture

HAS_STILLS = sys.platform != "emscripten"
"""Python in a browser has no matplotlib, so a widget imports that only when it draws its still."""

_WIDGET = """\
const loading = {loading};
export default {{
  async render(view) {{
    const [{{ reconnect }}, widget] = await loading;
    await reconnect(view.model);
    return widget.default(view);
  }},
}};
"""


@dataclass(frozen=True)
class _Script:
    """anywidget asks for the text as each widget is made, so it holds the language of that moment."""

    entry: str

    def __str__(self) -> str:
        return _linked(self.entry, current_catalogue())


@cache
def _linked(entry: str, _catalogue: object) -> str:
    path = STATIC / entry
    source = f"{path.read_text(encoding='utf-8')}\nexport default render;"
    return _WIDGET.format(loading=link(STATIC / "connection.js", path, sources={path: source}))


def script(entry: str) -> _Script:
    """A widget's `_esm`.

    Args:
        entry: The name of a module in static/ that defines `render({ model, el })`.

    Returns:
        That module with all that it imports, and with the translations of their messages.
    """
    return _Script(entry)


def style(*names: str) -> str:
    """A widget's `_css`.

    Args:
        *names: Style sheets in static/.

    Returns:
        The style sheet that all widgets share, followed by those.

    Raises:
        FileNotFoundError: If one of them is missing.
    """
    variables = "".join(
        f"--gridlib-{name}: {COLOURS[name]};" for name in ("visited", "frontier", "current", "marked")
    )
    sheets = [(STATIC / name).read_text(encoding="utf-8") for name in ["base.css", *names]]
    return "\n".join([f".gridlib {{{variables}}}", *sheets])


def output(model_id: str, still: "Picture | None", text: str, inner: "Widget") -> "Bundle":
    """The output of the widget with this id, which is `inner` or a box round it.

    The marker tells saving and exporting that the still can stand in for the view.
    """
    note = _("This is a still picture. To use it, run the cells above and then this one.")
    data, metadata = still.with_note(note)._repr_mimebundle_() if still else ({}, {})
    view = {"version_major": 2, "version_minor": 0, "model_id": model_id}
    # Colab draws a widget only if it finds this metadata. Elsewhere it is empty.
    _data, for_colab = anywidget.AnyWidget._repr_mimebundle_(inner) or ({}, {})
    marker = {MARKER: {"needs_kernel": inner.needs_kernel}}
    return {**data, "text/plain": text, VIEW: view}, {**metadata, **for_colab, **marker}


class Widget(anywidget.AnyWidget):
    """Subclasses set `_esm = script(...)`, sync only what JSON can hold, and define `still`."""

    _css = style()
    _ipython_display_ = None  # ipywidgets 7 has one, which would leave out the still.
    needs_kernel = False
    """Whether the widget is of no use without Python behind it."""

    def still(self) -> "Picture":
        """What the reader sees where the widget cannot run."""
        raise NotImplementedError

    def describe(self) -> str:
        """The text form, which must be the same in every run."""
        raise NotImplementedError

    def to_html(self) -> str:
        """The widget as a piece of HTML that needs no kernel and no network."""
        return fragment(self.get_state())

    def __repr__(self) -> str:
        return self.describe()

    def _repr_mimebundle_(self, **options: Any) -> "Bundle":
        return output(self.model_id, self.still() if HAS_STILLS else None, self.describe(), self)


def explain_error(error: BaseException) -> str:
    """Words for an error in a callback, which Jupyter would otherwise put in a log that nobody reads."""
    if isinstance(error, KeyboardInterrupt):
        return _("Python was interrupted before it had an answer.")
    return str(error) if isinstance(error, GridError) else f"{type(error).__name__}: {error}"
