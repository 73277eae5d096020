"""A slider over frames that were worked out beforehand. It needs no kernel."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import traitlets

from gridlib.views.pictures import describe, figure_of
from gridlib.views.scene import Drawable, Scene, as_scene
from gridlib.views.still import Picture
from gridlib.views.widget import Widget, script, style

MOST_CELLS = 3_000_000
"""In all the frames together, since each is sent to the browser."""


class Flipbook(Widget):
    _esm = script("flipbook.js")
    _css = style("lessons.css")
    book = traitlets.Dict().tag(sync=True)

    def __init__(self, reels: list[list[Scene]], **book: Any) -> None:
        self.reels = reels
        super().__init__(book={"reels": [[scene.data() for scene in reel] for reel in reels], **book})

    def describe(self) -> str:
        steps = self.book["steps"]
        plots = "".join(f" {name}: {values}." for name, values in self.book["plot"].items())
        return f"Flipbook: {self.book['title'] or 'grids'}, from {steps[0]} to {steps[-1]}.{plots}"

    def still(self) -> Picture:
        """A strip for each reel, from the first frame to the last, with the opening one among them."""
        has_arrows = any(scene.links.size for scene in self.reels[0])
        spread = np.linspace(0, len(self.book["steps"]) - 1, 3 if has_arrows else 5).round().astype(int)
        if self.book["start"] not in spread:
            spread[1 + np.abs(spread[1:-1] - self.book["start"]).argmin()] = self.book["start"]
        chosen, title = np.unique(spread), self.book["title"]
        scenes = [self._panel(reel, index) for reel in self.reels for index in chosen]
        return Picture.of(figure_of(scenes, title=title, columns=len(chosen)), alt=describe(scenes, title))

    def _panel(self, reel: list[Scene], index: int) -> Scene:
        """A frame with the slider's reading above it and, in the bottom strip, the plot's readings below."""
        frame = reel[min(index, len(reel) - 1)]
        panel = as_scene(frame, title=f"{frame.title}\n{self.book['steps'][index]}".strip())
        if reel is self.reels[-1]:
            readings = [
                f"{name}: {round(values[: index + 1][-1], 3):,}" for name, values in self.book["plot"].items()
            ]
            panel.caption = "\n".join([frame.caption, *readings]).strip()
        return panel


def flipbook(
    *reels: Iterable[Drawable],
    title: str = "",
    titles: Sequence[str] | None = None,
    label: str = "Step",
    steps: Iterable[object] | None = None,
    plot: Mapping[str, Iterable[float]] | None = None,
    start: int = 0,
    **options: Any,
) -> Flipbook:
    """A slider over a list of frames, or over several lists side by side; a shorter one holds its last frame.

    The slider reads `label` and the frame's entry in `steps` (0, 1, 2 and so on), and opens at frame `start`.
    `titles` names the lists, and `plot` series with a value for each frame. Other options are a `Scene`'s.

    >>> flipbook([[[2, 1]], [[1, 0]]], title="A floe", label="Year", look="ice", plot={"pieces": [1, 1]})
    Flipbook: A floe, from Year 0 to Year 1. pieces: [1, 1].
    """
    if titles is not None and len(titles) != len(reels):
        raise ValueError(f"titles must name each of the {len(reels)} lists of frames, got {len(titles)}")
    scenes = _collect(zip(reels, titles or [""] * len(reels), strict=True), options)
    count = max(map(len, scenes))
    names = [f"{label} {step}" for step in (range(count) if steps is None else steps)]
    series = {name: np.array(list(values)).tolist() for name, values in (plot or {}).items()}
    if len(names) != count:
        raise ValueError(f"steps must name each of the {count} frames, got {len(names)}")
    if not all(0 < len(values) <= count and np.isfinite(values).all() for values in series.values()):
        raise ValueError(f"each series of the plot must have 1 to {count} finite numbers, one for each frame")
    if not -count <= start < count:
        raise ValueError(f"start must be a frame from 0 to {count - 1}, got {start}")
    return Flipbook(scenes, title=title, label=label, steps=names, plot=series, start=int(start) % count)


def _collect(reels: Iterable[tuple[Iterable[Drawable], str]], options: dict[str, Any]) -> list[list[Scene]]:
    scenes: list[list[Scene]] = []
    cells = 0
    for reel, title in reels:
        scenes.append([])
        for frame in reel:
            scenes[-1].append(as_scene(frame, title=title, **options))
            cells += max(scenes[-1][-1].array.size, 500)
            if cells > MOST_CELLS:
                raise ValueError(
                    f"a flipbook holds at most {MOST_CELLS:,} cells; use fewer or smaller frames"
                )
    if not scenes or not all(scenes):
        raise ValueError("a flipbook needs one or more lists of frames, and a frame in each")
    return scenes
