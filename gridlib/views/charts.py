"""Line charts in the same style as the grids."""

from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from gridlib.language import _
from gridlib.language.width import fill
from gridlib.views.drawing import SMALL_TYPE
from gridlib.views.palette import COLOURS, SERIES
from gridlib.views.scene import sentence
from gridlib.views.still import present
from gridlib.views.typeface import allow_hangul

Numbers = Iterable[float]
Positions = Iterable[float | str]


def chart(
    x: Positions | Mapping[str, Positions],
    series: Mapping[str, Numbers],
    *,
    title: str,
    x_label: str = "",
    y_label: str = "",
    log: str = "",
    errors: Mapping[str, Numbers] | None = None,
    x_marks: Mapping[str, float] | None = None,
    y_marks: Mapping[str, float] | None = None,
    alt: str | None = None,
    ax: Axes | None = None,
) -> None:
    """Draw a line chart. Its text form is the title alone, so a chart of timings reads the same in every run.

    Args:
        x: The positions of all the series, as numbers or short names, or a dictionary of each one's own.
        series: The values of each line under its name. A series may stop early.
        title: The heading.
        x_label: The words under the horizontal axis.
        y_label: The words beside the vertical axis.
        log: The logarithmic axes: "x", "y" or "xy".
        errors: The half-lengths of error bars, under the name of their series.
        x_marks: The positions of vertical reference lines, under their names.
        y_marks: The positions of horizontal reference lines, under their names.
        alt: The chart in words, in place of the automatic description.
        ax: Your own matplotlib axes, on which to draw.

    Raises:
        ValueError: If `log` or a name in `errors` is unknown, or a series is empty or longer than its
            positions.

    Example:
        >>> chart([1, 2, 3], {"pops": [1, 5, 19]}, title="Pops grow fast", log="y", ax=Figure().subplots())
    """
    if log not in ("", "x", "y", "xy"):
        raise ValueError(_('log must be "x", "y" or "xy", got {log!r}').format(log=log))
    errors = errors or {}
    if not errors.keys() <= series.keys():
        message = _("errors must be named after the series {names}, got {given}")
        raise ValueError(message.format(names=list(series), given=list(errors)))
    lines = _lines(x, series)
    figure = Figure(figsize=(6.6, 3.3))
    axes = ax or figure.subplots()
    _draw_lines(axes, lines, log=log, errors=errors)
    _draw_references(axes, x_marks or {}, y_marks or {})
    axes.set_title(fill(title, 64), size=12, weight="bold", loc="left", pad=10, parse_math=False)
    axes.set(xlabel=x_label, ylabel=y_label)
    allow_hangul(axes)
    if ax is None:
        words = f"{sentence(title)} {_describe(lines, x_label or 'x', y_label or 'y')}"
        present(figure, alt=alt or words, text=_("Chart: {title}").format(title=title))


Lines = dict[str, tuple[list[Any], list[float]]]


def _lines(x: Positions | Mapping[str, Positions], series: Mapping[str, Numbers]) -> Lines:
    """A series may stop early, as a slow method's measurements do."""
    positions = x if isinstance(x, Mapping) else dict.fromkeys(series, tuple(x))
    lines = {}
    for name, values in series.items():
        along, up = list(positions[name]), list(values)
        if not 0 < len(up) <= len(along):
            message = _("the series {name!r} must have 1 to {count} values, got {given}")
            raise ValueError(message.format(name=name, count=len(along), given=len(up)))
        lines[name] = along[: len(up)], up
    return lines


def _describe(lines: Lines, x_label: str, y_label: str) -> str:
    course = _("The line for {name} goes from {first:.4g} to {last:.4g}.")
    courses = [course.format(name=name, first=up[0], last=up[-1]) for name, (along, up) in lines.items()]
    return " ".join([_("A line chart of {y} by {x}.").format(y=y_label, x=x_label), *courses])


def _draw_lines(ax: Axes, lines: Lines, *, log: str, errors: Mapping[str, Numbers]) -> None:
    """Each line has its own marker as well as its own colour."""
    for (name, (along, up)), colour, marker in zip(
        lines.items(), cycle(SERIES), cycle("os^Dv"), strict=False
    ):
        ax.plot(along, up, label=name, color=colour, marker=marker, markersize=5, markevery=len(up) // 30 + 1)
        if name in errors:
            ax.errorbar(along, up, list(errors[name]), fmt="none", color=colour, capsize=3, linewidth=1)
    for index, axis in enumerate([ax.xaxis, ax.yaxis]):
        if axis.have_units():  # The positions are names, which matplotlib spaces and writes itself.
            continue
        if "xy"[index] in log:
            ax.set(**{f"{'xy'[index]}scale": "log"})
            if axis.get_data_interval()[1] >= 10 * axis.get_minpos():
                axis.set_minor_formatter(NullFormatter())
        elif all(float(value).is_integer() for line in lines.values() for value in line[index]):
            axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
        axis.set_major_formatter(FuncFormatter(lambda value, position: f"{value:,.10g}"))
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color(COLOURS["line"])
    ax.tick_params(which="both", color=COLOURS["line"], labelcolor=COLOURS["muted"])
    ax.grid(color=COLOURS["line"], alpha=0.25, linewidth=0.6)
    ax.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _draw_references(ax: Axes, x_marks: Mapping[str, float], y_marks: Mapping[str, float]) -> None:
    muted = COLOURS["muted"]
    style: dict[str, Any] = {"color": muted, "size": SMALL_TYPE}
    for name, at in x_marks.items():
        ax.axvline(at, color=muted, linestyle="--", linewidth=1)
        place = ax.get_xaxis_transform()
        ax.text(at, 0.99, name, transform=place, rotation=90, ha="right", va="top", **style)
    for name, at in y_marks.items():
        ax.axhline(at, color=muted, linestyle="--", linewidth=1)
        ax.text(0.01, at, name, transform=ax.get_yaxis_transform(), va="bottom", **style)
