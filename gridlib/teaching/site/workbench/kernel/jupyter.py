"""Stand-ins for the little that gridlib asks of Jupyter, so that its reports and widgets run unchanged.

The real IPython, ipywidgets and anywidget would double the download, and the wait for the first report.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable
from itertools import count
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn
from weakref import WeakValueDictionary

import traitlets

from gridlib.views.saving import VIEW

Message = dict[str, Any]


class Shell:
    """Sends what one cell displays to the page, and keeps the cell's widgets."""

    kernel = True
    """Its presence tells a check that there is a place for its status line."""

    def __init__(self) -> None:
        self.post: Callable[[Message], None] = lambda message: None
        self.widgets: list[AnyWidget] = []
        """In the order in which they were first displayed. The page knows each by its index."""
        self.made = WeakValueDictionary[str, "AnyWidget | VBox"]()
        self._serials = count()

    def display(self, value: Any, *, raw: bool = False, **_options: object) -> SimpleNamespace | None:
        """Show a value. The result has `update`, which shows another in its place."""
        if hasattr(value, "_ipython_display_") and value._ipython_display_:
            value._ipython_display_()
            return None
        place = next(self._serials)

        def update(value: Any, *, raw: bool = False, **_options: object) -> None:
            self.post({"type": "output", "place": place, **self._output(value if raw else _bundle(value))})

        update(value, raw=raw)
        return SimpleNamespace(update=update)

    def _output(self, data: Message) -> Message:
        if VIEW not in data:
            return {"html": data["text/html"]} if "text/html" in data else {"text": data["text/plain"]}
        shown = self.made[data[VIEW]["model_id"]]
        widgets = shown.children if isinstance(shown, VBox) else [shown]
        self.widgets += [widget for widget in widgets if widget not in self.widgets]
        return {
            "widgets": [
                {"index": self.widgets.index(one), "kind": type(one).__name__, "state": one.get_state()}
                for one in widgets
            ]
        }

    def tell(self, widget: "AnyWidget", **message: object) -> None:
        if widget in self.widgets:
            self.post({"type": "widget", "index": self.widgets.index(widget), **message})


shell = Shell()


def _bundle(value: Any) -> Message:
    if isinstance(value, AnyWidget):
        return {VIEW: {"model_id": value.model_id}}
    return (
        {"text/html": value._repr_html_()} if hasattr(value, "_repr_html_") else {"text/plain": repr(value)}
    )


class AnyWidget(traitlets.HasTraits):
    """The page has the scripts of the widgets already, so only their state goes there."""

    def __init__(self, **state: object) -> None:
        super().__init__(**state)
        self.model_id, self._listeners = str(id(self)), list[Callable[..., object]]()
        shell.made[self.model_id] = self
        self.observe(self._on_change, self.trait_names(sync=True))
        self._received: Message = {}

    def get_state(self) -> Message:
        return self.trait_values(sync=True)

    def on_msg(self, listener: Callable[..., object]) -> None:
        self._listeners.append(listener)

    def send(self, content: Message) -> None:
        shell.tell(self, content=content)

    def receive(self, *, changes: Message, content: Message | None = None) -> None:
        """Take what the page has changed or sent."""
        self._received = changes
        for name, value in changes.items():
            self.set_trait(name, value)
        for listener in self._listeners if content is not None else ():
            listener(self, content, [])

    def _on_change(self, change: Any) -> None:
        if change.name not in self._received:  # An echo would undo the strokes that came after it.
            shell.tell(self, changes={change.name: change.new})

    def _repr_mimebundle_(self) -> None:
        """There is nothing to add to what gridlib's own widgets give."""


class VBox:
    def __init__(self, children: list[AnyWidget]) -> None:
        self.children, self.model_id = children, str(id(self))
        shell.made[self.model_id] = self


class Scenes(AnyWidget):
    """What `show` gives where there is no matplotlib."""

    title = traitlets.Unicode().tag(sync=True)
    scenes: "traitlets.List[Message]" = traitlets.List().tag(sync=True)


def show(*grids: Any, title: str = "", titles: list[str] | None = None, **options: Any) -> None:
    from gridlib.views.scene import as_scene

    options = {name: value for name, value in options.items() if name not in ("alt", "columns")}
    named = zip(grids, titles or [""] * len(grids), strict=True)
    scenes = [as_scene(grid, title=name, **options).data() for grid, name in named]
    shell.display(Scenes(title=title, scenes=scenes))


class UsageError(Exception):
    """A magic was used wrongly."""


class MagicArgumentParser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def install() -> None:
    """Put the stand-ins where the real modules would be."""
    modules: dict[str, Message] = {
        "IPython": {"get_ipython": lambda: shell},
        "IPython.core.error": {"UsageError": UsageError},
        "IPython.core.magic_arguments": {"MagicArgumentParser": MagicArgumentParser},
        "IPython.display": {"display": shell.display},
        "anywidget": {"AnyWidget": AnyWidget},
        "ipywidgets": {"VBox": VBox},
        "gridlib.views.pictures": {"show": show},
    }
    for name, content in modules.items():
        sys.modules[name] = module = ModuleType(name)
        vars(module).update(content)
