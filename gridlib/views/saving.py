"""Save this library's widgets as their still pictures.

A saved view points at a model that dies with the kernel, and then reads "model not found". This module is a
Jupyter server extension, switched on by static/jupyter-server.json, that drops such views as a notebook is
written. It touches no other output. It also hands the JupyterLab plug-in its translations. It imports little,
because every start of Jupyter loads it.
"""

from pathlib import Path
from typing import Any

from gridlib.language import speaking, translations_in
from gridlib.language.catalogue import languages

VIEW = "application/vnd.jupyter.widget-view+json"
MARKER = "gridlib"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Remove the live view from each of this library's outputs in a notebook, in place."""
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            if MARKER in output.get("metadata", ()):
                output["data"].pop(VIEW, None)


def _before_saving(model: dict[str, Any], **details: Any) -> None:
    if model.get("type") == "notebook":
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
    plugin = list((Path(__file__).with_name("static") / "lab").glob("*.js"))
    translations = {"": translations_in(plugin)}
    for language in languages():
        with speaking(language):
            translations[language] = translations_in(plugin)
    page_config = server.web_app.settings.setdefault("page_config_data", {})
    page_config["gridlibTranslations"] = translations
