"""Controls that call a function again whenever they change, and draw what it returns."""

import json
from collections.abc import Callable, Sequence
from inspect import Parameter, signature
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

import ipywidgets
import traitlets

from gridlib.views.pictures import picture
from gridlib.views.scene import Drawable, Scene, as_scene
from gridlib.views.still import Bundle
from gridlib.views.widget import Widget, explain_error, output, script, style

Drawing = Callable[..., Drawable | Sequence[Drawable]]


class Screen(Widget):
    _esm = script("screen.js")
    _css = style("lessons.css")
    scenes = traitlets.Any().tag(
        sync=True, to_json=lambda scenes, _: json.dumps(scenes, separators=(",", ":"))
    )
    """Sent as one string, or ipywidgets would inspect each cell on both sides of the connection."""
    error = traitlets.Unicode().tag(sync=True)


class Upload(Widget):
    """Its value is the path of a copy of the chosen file.

    ipywidgets' own control sends a file in one message, and one past 10 MB drops the connection unannounced.
    """

    _esm = script("upload.js")
    _css = style("lessons.css")
    description = traitlets.Unicode().tag(sync=True)
    value = traitlets.Instance(Path)

    def __init__(self, value: Path) -> None:
        super().__init__(value=value)
        self._folder = TemporaryDirectory()
        self.on_msg(self._receive)

    def _receive(self, _: object, piece: dict[str, Any], buffers: list[memoryview]) -> None:
        if piece["first"]:
            # A new path for each upload, so that a function may cache by path.
            self._arriving = Path(mkdtemp(dir=self._folder.name), Path(piece["name"]).name)
        with self._arriving.open("ab") as file:
            file.writelines(buffers)
        if piece["last"]:
            self.value = self._arriving


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, function: Drawing, controls: dict[str, Any]) -> None:
        self.function, self.controls = function, controls
        self.scenes = self._call()
        self.screen = Screen(scenes=[scene.data() for scene in self.scenes])
        row = ipywidgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([row, self.screen])
        self.add_class("gridlib-explorer")
        for control in controls.values():
            control.observe(self._redraw, "value")

    def _call(self) -> list[Scene]:
        result = self.function(**{name: control.value for name, control in self.controls.items()})
        if isinstance(result, list | tuple) and any(isinstance(part, Scene) for part in result):
            return [as_scene(part) for part in result]
        return [as_scene(result)]  # type: ignore[arg-type]

    def _redraw(self, _: object) -> None:
        try:
            self.scenes = self._call()
        except Exception as error:
            self.screen.error = self._explain(error)
            return
        with self.screen.hold_sync():
            self.screen.scenes, self.screen.error = [scene.data() for scene in self.scenes], ""

    def _explain(self, error: Exception) -> str:
        """An upload goes by its own name: the folder of its copy means nothing to the reader."""
        words = explain_error(error)
        for control in self.controls.values():
            if isinstance(control, Upload):
                words = words.replace(str(control.value), control.value.name)
        return words

    def __repr__(self) -> str:
        shown = " ".join(scene.describe() for scene in self.scenes)
        return f"Controls for {', '.join(self.controls)}. {shown}"

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        return output(self.model_id, picture(self.scenes), repr(self), needs_kernel=True)


def explore(function: Drawing, /, **controls: Any) -> Explorer:
    """Draw `function(**values)`, a grid, a `Scene` or a list of scenes, again whenever a control changes.

    A control is text, a bool, a list of choices, `(low, high)` or `(low, high, step)` for a slider, a `Path`
    for an upload, or any ipywidgets control. It starts at the function's default, if that has one.

    >>> explore(lambda length=2: [[1] * length], length=(1, 9))
    Controls for length. A grid of 1 by 2 cells: 1 1.
    """
    defaults = {name: parameter.default for name, parameter in signature(function).parameters.items()}
    made = {
        name: _control(name, form, defaults.get(name, Parameter.empty)) for name, form in controls.items()
    }
    return Explorer(function, made)


def _control(name: str, form: Any, default: Any) -> Any:
    if isinstance(form, ipywidgets.ValueWidget):
        control = form
    elif isinstance(form, Path):
        control = Upload(form)
    else:
        control = ipywidgets.interactive.widget_from_abbrev(form, default)
        if control is None:
            raise ValueError(
                f"{name} must be text, a bool, a list, (low, high), a Path or a control, got {form!r}"
            )
        control.style.description_width = "initial"
    control.description = control.description or name.replace("_", " ")
    return control
