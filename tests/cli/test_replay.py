import subprocess
import sys

import pytest

from gridlib.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "echo.py").write_text("print(open(0).read())", encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize(
    ("saved", "read"),
    [
        (b"2 2\n1 0\n0 1\n", "2 2 / 1 0 / 0 1"),
        (b"\xef\xbb\xbf2 2\r\n10\r\n01\r\n\r\n", "2 2 / 10 / 01"),
        (b"1,0,1\n0,1,1", "2 3 / 1 0 1 / 0 1 1"),
        ("2 2\n10\n01".encode("utf-16"), "2 2 / 10 / 01"),
        (b"2 2\n10\n01\n,,\n", "2 2 / 10 / 01"),
        (b"2 2\r\n10\r\n01\r\n\x1a", "2 2 / 10 / 01"),
        ("2 2\n１０\n０１".encode(), "2 2 / 10 / 01"),
        (b"2 3 101 011", "2 3 / 101 / 011"),
        (b"2 2\n1.000000e+00 0\n0 0.000000e+00", "2 2 / 1 0 / 0 0"),
    ],
)
def test_the_program_gets_a_clean_input_in_the_files_form(folder, capsys, saved, read):
    (folder / "in.txt").write_bytes(saved)
    assert main(["replay", "echo.py", "in.txt", "-o", "page.html"]) == 0
    assert f"It prints {read}." in capsys.readouterr().out
    assert "<title>Replay of echo.py</title>" in (folder / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("grid", "page", "cause"),
    [
        ("101", "echo.py", "must end in .html"),
        ("1" * 200, "page.html", "2,500 cells"),
        pytest.param("1" * 1_000_001, "page.html", "1,000,000 bytes", id="huge"),
        ("101/1x1", "page.html", "in.txt: line 1"),
        ("101", "no/a.html", "a.html"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(folder, capsys, grid, page, cause):
    (folder / "in.txt").write_text(grid, encoding="utf-8")
    assert main(["replay", "echo.py", "in.txt", "-o", page]) == 2
    assert cause in capsys.readouterr().err
    assert (folder / "echo.py").read_text(encoding="utf-8") == "print(open(0).read())"
    assert not (folder / "page.html").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no /dev/stdin")
def test_the_input_may_be_a_pipe():
    command = [sys.executable, "-m", "gridlib", "replay", "echo.py", "/dev/stdin", "-o", "page.html"]
    assert b"It prints 1 3 / 101." in subprocess.check_output(command, input=b"101\n")


def test_a_check_refuses_the_pages_name_before_it_starts(capsys):
    assert main(["check", "banner", "echo.py", "--replay", "echo.py"]) == 2
    printed = capsys.readouterr()
    assert "must end in .html" in printed.err and not printed.out
