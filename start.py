"""Install the course into .venv, then open or test it.

python start.py [DIR]              open a working copy in JupyterLab (takes the options of `gridlib lab`)
python start.py test [ARGUMENTS]   run every test (takes the arguments of pytest)
"""

import argparse
import hashlib
import io
import os
import runpy
import subprocess
import sys
from pathlib import Path

# Annotations are quoted so that an older Python gets as far as the message about its age.
OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECORD = ENVIRONMENT / "gridlib-installed.txt"
LOG = ENVIRONMENT / "install.log"

# pip links to a clone with a .pth file. Python 3.11 on Windows cannot start if that file holds a Korean path,
# and iCloud marks it as hidden, so that Python skips it. This package takes its place.
LINK = """\
# Written by start.py: gridlib is imported from the clone.
import importlib.util
import sys

spec = importlib.util.spec_from_file_location("gridlib", {source!a})
sys.modules["gridlib"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["gridlib"])
"""

# The library's catalogues cannot be read before it is installed, so this script carries its own Korean.
KOREAN = {
    __doc__: """강의에 필요한 패키지를 .venv에 설치한 뒤, 강의를 열거나 테스트합니다.

python start.py [폴더]         작업 폴더를 JupyterLab에서 엽니다(gridlib lab의 옵션을 받습니다)
python start.py test [인자]    모든 테스트를 실행합니다(pytest의 인자를 받습니다)
""",
    "The course needs Python 3.11 or newer, and this is {found}. See https://www.python.org": (
        "파이썬 3.11 이상이 필요한데 지금 버전은 {found}입니다. https://www.python.org 에서 받으세요"
    ),
    "Installing into {folder}. The first time takes a few minutes.": (
        "{folder}에 설치합니다. 처음에는 몇 분 걸립니다."
    ),
    "[2/3] Jupyter and the other packages": "[2/3] Jupyter와 그 밖의 패키지",
    "[3/3] The course": "[3/3] 강의",
    "failed": "실패",
    "done": "완료",
    "The installation failed. pip's whole log is in {log}. Run this command again to retry.": (
        "설치하지 못했습니다. pip의 전체 기록은 {log}에 있습니다. 다시 시도하려면 같은 명령을 실행하세요."
    ),
    "Numba was not installed, so large grids will be slower. {log} says why.": (
        "Numba를 설치하지 못해 큰 격자에서는 느릴 수 있습니다. 이유는 {log}에 있습니다."
    ),
    "Could not make {folder}. On Debian or Ubuntu, first run: sudo apt install python3-venv": (
        "{folder} 폴더를 만들지 못했습니다. Debian이나 Ubuntu에서는 먼저 이 명령을 실행하세요: "
        "sudo apt install python3-venv"
    ),
    "Stopped. Run this command again to carry on.": "중단했습니다. 같은 명령을 실행하면 이어서 합니다.",
}
language = "en"


def _(message: str) -> str:
    return KOREAN[message] if language == "ko" else message


def choose_language(arguments: "list[str]") -> str:
    """The language that `gridlib lab` will choose for these arguments, which it is left to judge."""
    parser = argparse.ArgumentParser(add_help=False)
    for name in ("folder", "--language", "--port"):
        parser.add_argument(name, nargs="?")
    given = parser.parse_known_intermixed_args(arguments)[0]
    language_for = runpy.run_path(str(ROOT / "gridlib" / "language" / "choice.py"))["language_for"]
    return str(
        language_for(Path(given.folder or "gridlib-course").expanduser(), given.language, ["en", "ko"])
    )


def main(arguments: "list[str]") -> int:
    global language
    language = choose_language(arguments)
    if sys.version_info < OLDEST_PYTHON:
        message = _("The course needs Python 3.11 or newer, and this is {found}. See https://www.python.org")
        sys.exit(message.format(found=sys.version.split()[0]))
    if arguments[:1] in (["-h"], ["--help"]):
        print(_(__doc__))
        return 0
    if arguments[:1] == ["test"]:
        install("test")
        return run_module("pytest", "--nbval", "-n", "auto", "--maxprocesses=4", *arguments[1:], folder=ROOT)
    install()
    return run_module("gridlib", "lab", *arguments)


def install(extra: str = "") -> None:
    """Install gridlib and what it needs, unless that was done for this folder and this version."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    wanted = [fingerprint(), *requirements]
    installed = RECORD.read_text("utf-8").splitlines() if RECORD.exists() else []
    if set(wanted) <= set(installed) and works("-c", "import gridlib"):
        return
    message = _("Installing into {folder}. The first time takes a few minutes.")
    print(message.format(folder=ENVIRONMENT), flush=True)
    RECORD.unlink(missing_ok=True)
    link_to_clone()
    if not works("-m", "pip", "--version"):
        make_environment()
    LOG.write_bytes(b"")
    # Numba comes first because it limits NumPy's version. Compiling it here would fail.
    numba = [requirement for requirement in requirements if requirement.startswith("numba")]
    others = [requirement for requirement in requirements if requirement not in numba]
    has_numba = pip("[1/3] Numba", "--only-binary=:all:", *numba)
    is_done = pip(_("[2/3] Jupyter and the other packages"), "--prefer-binary", *others)
    is_done = is_done and pip(_("[3/3] The course"), "--no-deps", "--editable", str(ROOT))
    link_to_clone()
    if not is_done:
        print(*LOG.read_text("utf-8", "replace").splitlines()[-15:], sep="\n", flush=True)
        message = _("The installation failed. pip's whole log is in {log}. Run this command again to retry.")
        sys.exit(message.format(log=LOG))
    if not has_numba:
        message = _("Numba was not installed, so large grids will be slower. {log} says why.")
        print(message.format(log=LOG), flush=True)
    RECORD.write_text("\n".join(wanted), "utf-8")


def fingerprint() -> str:
    """A hash of this folder's path, and of the files that pip copies and does not link to."""
    static = ROOT / "gridlib" / "views" / "static"
    digest = hashlib.sha256()
    for path in [ROOT / "pyproject.toml", *sorted(static.glob("*.json")), *sorted(static.glob("lab/**/*.*"))]:
        digest.update(os.fsencode(path) + path.read_bytes())
    return digest.hexdigest()


def link_to_clone() -> None:
    """Replace pip's .pth file, if there is one, with the package in LINK."""
    for folder in ("Lib/site-packages", "lib/python*/site-packages"):
        for path in list(ENVIRONMENT.glob(f"{folder}/*gridlib*.pth")):
            package = path.with_name("gridlib")
            package.mkdir(exist_ok=True)
            source = str(ROOT / "gridlib" / "__init__.py")
            (package / "__init__.py").write_text(LINK.format(source=source), "ascii")
            path.unlink()


def make_environment() -> None:
    # Links to a Python that has since been removed would survive `venv`.
    for link in PYTHON.parent.glob("python*"):
        if link.is_symlink() and not link.exists():
            link.unlink()
    if subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT]).returncode:
        message = _("Could not make {folder}. On Debian or Ubuntu, first run: sudo apt install python3-venv")
        sys.exit(message.format(folder=ENVIRONMENT))


def works(*arguments: str) -> bool:
    """Whether the environment's Python runs these arguments, with no help from the current folder."""
    return PYTHON.exists() and not subprocess.run([PYTHON, "-I", *arguments], capture_output=True).returncode


def pip(step: str, *arguments: str) -> bool:
    """Run `pip install` into the log, and print a dot every few seconds. Return whether it succeeded."""
    print(step, end=" ", flush=True)
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--no-input", *arguments]
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    with LOG.open("ab") as log, subprocess.Popen(command, stdout=log, stderr=log, env=environment) as process:
        while process.returncode is None:
            try:
                process.wait(timeout=3)
            except subprocess.TimeoutExpired:
                print(".", end="", flush=True)
    print("", _("failed") if process.returncode else _("done"), flush=True)
    return process.returncode == 0


def run_module(*arguments: str, folder: "Path | None" = None) -> int:
    """Run a module in the environment's Python, and wait while it handles Ctrl-C in its own way."""
    process = subprocess.Popen([PYTHON, "-m", *arguments], cwd=folder)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue


if __name__ == "__main__":
    if isinstance(
        sys.stdout, io.TextIOWrapper
    ):  # A pipe's encoding may lack the letters of this folder's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\n" + _("Stopped. Run this command again to carry on."))
