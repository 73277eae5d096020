"""A finished picture with its alt text, and how it reaches the reader."""

from base64 import b64encode
from dataclasses import dataclass
from io import BytesIO
from typing import Any, Self

from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

PIXELS_PER_INCH = 100
"""Of a figure as it is laid out on the page."""
SHARPNESS = 1.5
"""Image pixels to each pixel of the page, for fine screens and projectors."""

Bundle = tuple[dict[str, Any], dict[str, Any]]


@dataclass(frozen=True, repr=False)
class Picture:
    """A PNG image that Jupyter displays."""

    png: bytes
    alt: str
    text: str = ""
    """The text form, which tests of notebooks compare, if it is not to be the alt text."""

    @classmethod
    def of(cls, figure: Figure, *, alt: str, text: str = "") -> Self:
        drawn, packed = BytesIO(), BytesIO()
        figure.savefig(
            drawn, format="tiff", dpi=PIXELS_PER_INCH * SHARPNESS, facecolor="white", bbox_inches="tight"
        )
        # A palette image is a third of the size. This method keeps even a colour that only one cell has.
        image = Image.open(drawn).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
        # It also averages near colours, which would leave the page a shade off white.
        palette, page = image.getpalette() or [], 3 * image.tobytes()[0]
        image.putpalette([*palette[:page], 255, 255, 255, *palette[page + 3 :]])
        image.save(packed, "png")
        return cls(packed.getvalue(), alt, text)

    def __repr__(self) -> str:
        return self.text or self.alt

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        width = round(Image.open(BytesIO(self.png)).width / SHARPNESS)
        data = {"image/png": b64encode(self.png).decode(), "text/plain": repr(self)}
        return data, {"image/png": {"alt": self.alt, "width": width}}


def present(figure: Figure, *, alt: str, text: str = "") -> None:
    """Put a figure in the notebook, or in a window if there is no notebook."""
    if hasattr(get_ipython(), "kernel"):
        display(Picture.of(figure, alt=alt, text=text))
        return
    from matplotlib import pyplot  # Slow to load, and a notebook has no need of it.

    window = pyplot.figure(layout="constrained").subplots()
    window.imshow(Image.open(BytesIO(Picture.of(figure, alt=alt).png)).convert("RGB"))
    window.set_axis_off()
    pyplot.show()
