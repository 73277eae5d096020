import numpy as np
import pytest
from matplotlib.colors import to_rgb

from gridlib.views.palette import LOOKS, REGIONS, paint, text_colour


def contrast(first, second):
    """As WCAG 2 defines it."""
    channels = np.array([to_rgb(first), to_rgb(second)])
    light = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    darker, lighter = sorted(light @ [0.2126, 0.7152, 0.0722])
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("name", LOOKS)
def test_values_are_legible_on_every_colour(name):
    for colour in [*LOOKS[name].colours, *REGIONS]:
        assert contrast(colour, text_colour(np.array(to_rgb(colour)) * 255)) >= 4


@pytest.mark.parametrize("name", ["ink", "ice", "walls", "land"])
def test_foreground_differs_from_background_without_colour_vision(name):
    background, *others = LOOKS[name].colours
    assert min(contrast(background, other) for other in others) >= 3


def test_negative_indices_take_the_colours_of_the_same_labels():
    labels = np.arange(1, 30)[None]
    assert np.array_equal(paint(-labels, LOOKS["walls"]), paint(labels.astype(np.uint8), LOOKS["regions"]))
