"""The one Jinja environment for all HTML that is made in Python. Values are escaped unless they are Markup.

A template words a message as Python does: `{{ _("Replay of {name}").format(name=name) }}`.
"""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from gridlib import language

_HERE = Path(__file__).parent
_SHARED = Environment(autoescape=True, undefined=StrictUndefined, extensions=["jinja2.ext.i18n"])
_SHARED.policies["json.dumps_kwargs"] = {"separators": (",", ":")}  # A plot's series keep their order.
_SHARED.globals.update(gettext=language._, ngettext=language.ngettext)
_SHARED.globals.update(current_language=language.current_language)


@cache
def environment(folder: Path = _HERE) -> Environment:
    """The shared environment, which looks for templates in `folder` first and then beside this module."""
    return _SHARED.overlay(loader=FileSystemLoader([folder, _HERE]))


def render(template: str | Path, /, **values: object) -> Markup:
    """Fill in a template.

    Args:
        template: The name of a file beside this module, or the whole path of any other.
        values: What the template's names stand for.

    Returns:
        HTML, which another template takes as it is.

    Raises:
        jinja2.TemplateError: If there is no such template, or it uses a name that was not given.
    """
    path = _HERE / template
    return Markup(environment(path.parent).get_template(path.name).render(values))
