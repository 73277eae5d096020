import subprocess
import sys

import pytest

from gridlib.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "echo.py").write_text("print(repr(open(0).read()))", encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize(
    ("saved", "read"),
    [
        (b"2 2\n1 0 \n0 1", "2 2\n1 0 \n0 1"),
        (b"\xef\xbb\xbf2\r\n#.\r\n.S\r\n\r\n", "2\n#.\n.S\n\n"),
        ("1,0\r-1,5".encode("utf-16"), "1,0\n-1,5"),
        (b"", ""),
    ],
)
def test_the_program_gets_its_input_unchanged(folder, capsys, saved, read):
    (folder / "in.txt").write_bytes(saved)
    assert main(["replay", "echo.py", "in.txt", "-o", "page.html"]) == 0
    assert f"It prints {read!r}." in capsys.readouterr().out
    assert "<title>Replay of echo.py</title>" in (folder / "page.html").read_text(encoding="utf-8")


def test_a_name_in_an_error_cannot_steer_the_terminal(capsys):
    assert main(["replay", "echo.py", "in.txt", "-o", "\x1b[2J"]) == 2
    assert main(["solve", "banner", "\x1b[2J"]) == 2
    assert capsys.readouterr().err.count(r"\x1b[2J") == 2


def test_a_function_is_called_with_one_argument_a_line(folder, capsys):
    (folder / "f.py").write_text("def solution(maps, k):\n    return maps[k][k]", encoding="utf-8")
    (folder / "in.txt").write_text(
        'maps = [\n  ["1", "0", "0"],\n  ["0", "S", "0"]\n]\n1\n', encoding="utf-8"
    )
    assert main(["replay", "f.py", "in.txt", "-o", "page.html", "--call", "solution"]) == 0
    assert "Replay of f.py on a 2×3 grid. It returns 'S'." in capsys.readouterr().out
    assert main(["replay", "f.py", "f.py", "-o", "page.html", "--call", "solution"]) == 2


@pytest.mark.parametrize("place", ["</h1>", "</body>", "</html>"])
def test_only_an_unedited_replay_is_overwritten(folder, capsys, place):
    page, command = folder / "page.html", ["replay", "echo.py", "echo.py", "-o", "page.html"]
    assert main(command) == main(command) == 0
    mine = page.read_text(encoding="utf-8").replace(place, f"{place}<p>My notes</p>")
    page.write_text(mine, encoding="utf-8")
    assert main(command) == 2
    assert "page.html is there already" in capsys.readouterr().err
    assert page.read_text(encoding="utf-8") == mine


@pytest.mark.parametrize("source", ["raise ValueError('\\x1b[2J')", "print('\\x1b[2J')"])
def test_escape_codes_do_not_reach_the_terminal(folder, capsys, source):
    name = "a" if sys.platform == "win32" else "\x1b[31m"
    (folder / f"{name}.py").write_text(source, encoding="utf-8")
    assert main(["replay", f"{name}.py", "echo.py", "-o", f"{name}.html"]) == 0
    printed = capsys.readouterr().out
    assert "\x1b" not in printed and r"\x1b[2J" in printed


@pytest.mark.parametrize(
    ("grid", "page", "cause"),
    [
        ("101", "echo.py", "must end in .html"),
        pytest.param("1" * 100_001, "page.html", "100,000 bytes", id="huge"),
        ("101", "echo.py/a.html", "echo.py"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(folder, capsys, grid, page, cause):
    (folder / "in.txt").write_text(grid, encoding="utf-8")
    assert main(["replay", "echo.py", "in.txt", "-o", page]) == 2
    assert cause in capsys.readouterr().err
    assert (folder / "echo.py").read_text(encoding="utf-8") == "print(repr(open(0).read()))"
    assert not (folder / "page.html").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no /dev/stdin")
def test_the_input_may_be_a_pipe():
    command = [sys.executable, "-m", "gridlib", "replay", "echo.py", "/dev/stdin", "-o", "page.html"]
    assert b"It prints '101'." in subprocess.check_output(command, input=b"101")


def test_a_check_refuses_the_pages_name_before_it_starts(capsys):
    assert main(["check", "banner", "echo.py", "--replay", "echo.py"]) == 2
    printed = capsys.readouterr()
    assert "must end in .html" in printed.err and not printed.out
