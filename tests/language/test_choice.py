"""Windows and macOS are played by what their settings hold."""

import ctypes
import plistlib
import sys
from unittest.mock import Mock

import pytest

from gridlib.language import choice


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    for name in ("GRIDLIB_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(sys, "platform", "linux")


def chosen(folder, asked=None):
    return choice.language_for(folder, asked, ["en", "ko"])


@pytest.mark.parametrize(
    ("settings", "language"),
    [
        ({}, "en"),
        ({"LANG": "ko_KR.UTF-8"}, "ko"),
        ({"LANG": "ko_KR.UTF-8", "LC_ALL": "C.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "ja:ko:en"}, "ko"),
        ({"LANG": "kok_IN"}, "en"),
        ({"LANG": "ko_KR.UTF-8", "GRIDLIB_LANGUAGE": "en"}, "en"),
    ],
)
def test_linux_tells_by_its_variables(tmp_path, monkeypatch, settings, language):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert (chosen(tmp_path), chosen(tmp_path, "ko"), chosen(tmp_path, "en")) == (language, "ko", "en")


@pytest.mark.parametrize(("number", "language"), [(0x0412, "ko"), (0x0409, "en"), (0x1400, "en")])
def test_windows_tells_by_its_display_language(tmp_path, monkeypatch, number, language):
    windll = Mock(**{"kernel32.GetUserDefaultUILanguage.return_value": number})
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert chosen(tmp_path) == language


def test_macos_tells_by_its_preferences_before_its_terminal(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    for name, value in {"HOME": tmp_path, "USERPROFILE": tmp_path, "LANG": "en_US.UTF-8"}.items():
        monkeypatch.setenv(name, str(value))
    assert chosen(tmp_path) == "en"
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    preferences = plistlib.dumps({"AppleLanguages": ["ko-KR", "en-KR"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(preferences)
    assert chosen(tmp_path) == "ko"


@pytest.mark.parametrize("record", [b"ko\n", b"\xef\xbb\xbfko\r\n"])
def test_a_copy_speaks_its_language_except_beside_the_english_lessons(tmp_path, monkeypatch, record):
    for name in ("copy/.gridlib", "copy/notebooks/ko"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "copy" / choice.RECORD).write_bytes(record)
    for place, language in {".": "", "copy": "ko", "copy/notebooks": "", "copy/notebooks/ko": "ko"}.items():
        monkeypatch.chdir(tmp_path / place)
        assert choice.language_here() == language
