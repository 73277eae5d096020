"""Widgets as plain HTML, for pages with no kernel and no network."""

import json
from collections.abc import Mapping
from html import escape
from importlib.resources import files
from typing import Any

from gridlib.views.saving import MARKER, VIEW

STATE = "application/vnd.jupyter.widget-state+json"


def fragment(state: Mapping[str, Any]) -> str:
    """HTML that runs a widget's own script on its state. A page may hold any number of them."""
    traits = {name: value for name, value in state.items() if not name.startswith("_") and name != "layout"}
    shim = (files("gridlib.views") / "static" / "shim.js").read_text(encoding="utf-8")
    return (
        f'<div data-gridlib-state="{escape(json.dumps(traits, separators=(",", ":")))}"></div>\n'
        f"<style>{state['_css']}</style>\n"
        f'<script type="module">{state["_esm"]}\n{shim}</script>\n'
    )


def page(title: str, body: str) -> str:
    """A whole page round some HTML. It follows the reader's light or dark setting."""
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta name="color-scheme" content="light dark">\n<link rel="icon" href="data:,">\n'
        f"<title>{escape(title)}</title>\n"
        '<body style="font-family: system-ui, sans-serif; max-width: 72rem; margin: auto; padding: 1rem">\n'
        f"<h1>{escape(title)}</h1>\n{body}</body>\n</html>\n"
    )


def output_html(output: Mapping[str, Any], notebook: Mapping[str, Any]) -> str | None:
    """HTML for a picture or widget in a notebook that nbclient has just run; None for any other output."""
    data, metadata = output.get("data", {}), output.get("metadata", {})
    if MARKER in metadata and VIEW in data and not metadata[MARKER]["needs_kernel"]:
        return fragment(notebook["metadata"]["widgets"][STATE]["state"][data[VIEW]["model_id"]]["state"])
    image = metadata.get("image/png", {})
    if "alt" not in image:
        return None
    html = (
        f'<img src="data:image/png;base64,{escape(data["image/png"])}" alt="{escape(image["alt"])}" '
        f'width="{escape(str(image.get("width", "")))}" style="max-width: 100%; height: auto">'
    )
    note = "<p><em>This is a still picture. Run the notebook to use the widget.</em></p>"
    return html + note if MARKER in metadata else html
