"""The editor: CodeMirror's modules as its makers publish them on npm, each with its licence.

They are kept in codemirror.zip, so that an export needs no network.
`python -m gridlib.teaching.site.workbench.codemirror` fetches the newest ones with npm.
"""

import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

ARCHIVE = Path(__file__).with_name("codemirror.zip")
WANTED = ("@codemirror/commands", "@codemirror/lang-python", "@codemirror/view")
_PACKAGE = re.compile(r"""^((?:import|export)\b[^"';]*\bfrom\s*)["']([^."'][^"']*)["']""", re.MULTILINE)
_DOCUMENTATION = re.compile(r"^ */\*\*$.*?\*/$", re.MULTILINE | re.DOTALL)


def modules(entry: Path) -> dict[Path, str]:
    """A module that imports CodeMirror, and CodeMirror's own, as `views.modules.link` takes their sources."""

    def file(package: str) -> str:
        return f"{package.replace('/', '+')}.js"

    sources = {entry: entry.read_text(encoding="utf-8")}
    for name, content in _files("index.js").items():
        sources[entry.with_name(file(name))] = _DOCUMENTATION.sub("", content)
    return {
        path: _PACKAGE.sub(lambda to: f'{to[1]}"./{file(to[2])}"', text) for path, text in sources.items()
    }


def licences() -> str:
    return "\n\n".join(f"{name}\n\n{text}" for name, text in _files("LICENSE").items())


def _files(name: str) -> dict[str, str]:
    """The text of this file in each package."""
    with zipfile.ZipFile(ARCHIVE) as archive:
        paths = (path.rpartition("/") for path in archive.namelist())
        return {
            package: archive.read(f"{package}/{name}").decode() for package, _, own in paths if own == name
        }


def main() -> None:
    files = {}
    with tempfile.TemporaryDirectory() as scratch:
        npm = shutil.which("npm") or "npm"
        subprocess.run([npm, "install", "--ignore-scripts", "--prefix", scratch, *WANTED], check=True)
        root = Path(scratch, "node_modules")
        for path in (*root.glob("*/package.json"), *root.glob("@*/*/package.json")):
            about = json.loads(path.read_bytes())
            module = about.get("module") or about["exports"]["import"]
            files[f"{about['name']}/index.js"] = (path.parent / module).read_bytes()
            files[f"{about['name']}/LICENSE"] = next(path.parent.glob("LICENSE*")).read_bytes()
            files[f"{about['name']}/VERSION"] = about["version"].encode()
    with zipfile.ZipFile(ARCHIVE, "w") as archive:
        for name in sorted(files):  # With no dates, the same modules give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main()
