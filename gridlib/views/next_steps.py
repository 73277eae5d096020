"""What a report offers below itself: the line to look at, the change if it is asked for, and a replay."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import ipywidgets
import traitlets
from IPython.display import display

from gridlib.language import _
from gridlib.views.saving import VIEW
from gridlib.views.widget import Widget, explain_error, output, script, style

if TYPE_CHECKING:
    from gridlib.views.still import Bundle


class NextSteps(Widget):
    """The search for the line has a time limit, so its result is kept out of the saved notebook."""

    _esm = script("next-steps.js")
    _css = style("next-steps.css")
    needs_kernel = True
    label = traitlets.Unicode().tag(sync=True)
    """Of the replay button. Without one there is no button."""
    hint = traitlets.Dict().tag(sync=True)
    """A "headline"; and once a repair is found, its "lines" and its "change", as rows of a listing."""
    is_change_shown = traitlets.Bool().tag(sync=True)

    def offer(self, replay: Callable[[], Widget]) -> None:
        """Display the widget. A press puts the player that `replay` gives in the button's place."""
        place = display(self, display_id=True)

        def on_press(*_arguments: object) -> None:
            try:
                player, self.label = replay(), ""
            except (Exception, KeyboardInterrupt) as error:
                self.send({"error": explain_error(error)})
                return
            both = ipywidgets.VBox([self, player])
            data, metadata = player._repr_mimebundle_()
            place.update(data | {VIEW: data[VIEW] | {"model_id": both.model_id}}, metadata=metadata, raw=True)

        self.on_msg(on_press)

    def describe(self) -> str:
        return (
            _("Run this cell to get a button that replays the code.")
            if self.label
            else _("Run this cell to look for the line.")
        )

    def _repr_mimebundle_(self, **_options: Any) -> "Bundle":
        return output(self.model_id, None, self.describe(), self)
