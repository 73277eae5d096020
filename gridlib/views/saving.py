"""Save this library's widgets as their still pictures.

A saved view points at a model that dies with the kernel, and then reads "model not found". This module is a
Jupyter server extension, switched on by static/jupyter-server.json, that drops such views as a notebook is
written. It touches no other output, and imports nothing, because every start of Jupyter loads it.
"""

from typing import Any

VIEW = "application/vnd.jupyter.widget-view+json"
MARKER = "gridlib"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Remove the live view from each of this library's outputs in a notebook, in place."""
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            if MARKER in output.get("metadata", ()):
                output["data"].pop(VIEW, None)


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook":
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
