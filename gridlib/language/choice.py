"""Which language a learner wants: the one that they ask for, that their copy remembers, or the system's.

start.py runs this file before anything is installed, so it uses only the standard library.
"""

import os
import sys
from pathlib import Path

VARIABLE = "GRIDLIB_LANGUAGE"
RECORD = Path(".gridlib", "language")


def code_of(name: str) -> str:
    """The language of a name such as ko_KR.UTF-8 or ko-KR."""
    return name.strip().lower().replace("-", "_").replace(".", "_").partition("_")[0]


def language_for(copy: Path, asked: "str | None", offered: "list[str]") -> str:
    """The language in which to open a working copy, which need not exist yet."""
    # A copy that remembers nothing may hold work in the English lessons.
    is_english = any(copy.glob("notebooks/*.ipynb"))
    wishes = [asked, os.environ.get(VARIABLE), remembered(copy), "en" if is_english else None]
    codes = [*map(code_of, filter(None, wishes)), *system_languages()]
    return next((code for code in codes if code in offered), "en")


def remembered(copy: Path) -> str:
    """The language that a working copy remembers, or "" if there is none."""
    try:
        return code_of((copy / RECORD).read_text("utf-8-sig"))
    except (OSError, ValueError):
        return ""


def current_copy() -> "Path | None":
    """The working copy that the current folder is in, if any."""
    try:
        here = Path.cwd()
        return next((folder for folder in (here, *here.parents) if (folder / RECORD.parent).is_dir()), None)
    except OSError:  # The folder has been deleted, or may not be read.
        return None


def language_here() -> str:
    """The language of the working copy that holds the current folder. Its English lessons stay English."""
    copy = current_copy()
    return remembered(copy) if copy and Path.cwd() != copy / "notebooks" else ""


def system_languages() -> "list[str]":
    """The codes of the languages that the system shows its user, best first."""
    names = {"win32": _windows_languages, "darwin": _mac_languages}.get(sys.platform, list)()
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return [code_of(name) for name in names or next(filter(None, variables), "en").split(":")]


def _windows_languages() -> "list[str]":
    """The display language. The locale would tell only how dates and numbers are written."""
    import ctypes
    import locale

    number = ctypes.windll.kernel32.GetUserDefaultUILanguage()  # type: ignore[attr-defined,unused-ignore]
    return [locale.windows_locale[number]] if number in locale.windows_locale else []


def _mac_languages() -> "list[str]":
    """The list in System Settings. A terminal's LANG need not follow it."""
    import plistlib

    try:
        preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        return list(plistlib.loads(preferences.read_bytes())["AppleLanguages"])
    except (OSError, ValueError, KeyError):
        return []
