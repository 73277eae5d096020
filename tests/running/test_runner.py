import functools
import os
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

from gridlib.running import Command, Function, Job, Limits, ProgramError, Script, read_program
from gridlib.running.local import LocalRunner

BRIEF = Limits(seconds=0.3, megabytes=200, output_megabytes=1)


@pytest.fixture
def runner(tmp_path, monkeypatch):
    """Every test also shows that no process or file is left behind."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = set(psutil.Process().children(recursive=True))
    with LocalRunner() as runner:
        yield runner
    assert set(psutil.Process().children(recursive=True)) <= before
    assert not list(tmp_path.glob("gridlib-*"))


@pytest.mark.parametrize(
    "source",
    [
        "print(input())",
        "print(open(0).read().strip())",
        "import sys; sys.stdout.buffer.write(sys.stdin.buffer.readline())",
        "import os; os.write(1, os.read(0, os.fstat(0).st_size))",
        "out = open(1, 'w'); out.write(input() + '\\n')",
        "print(input()); exit()",
        "import os; print(input(), flush=True); os._exit(0)",
        "import atexit; atexit.register(print, input())",
        "import threading; threading.Thread(target=lambda: print(input())).start()",
        "if __name__ == '__main__': print(input())",
    ],
)
def test_every_way_to_read_and_print_works_again_and_again(runner, source):
    for text in ("one\n", "둘\n", "3\n"):
        outcome = runner.run(Script(source), text)
        assert (outcome.ending, outcome.printed) == ("finished", text)


@pytest.mark.parametrize(
    ("source", "limits", "ending"),
    [
        ("while True: pass", BRIEF, "time"),
        ("while True:\n try:\n  while True: pass\n except BaseException: pass", BRIEF, "time"),
        ("sum(range(10**14))", BRIEF, "time"),
        ("import time; time.sleep(999)", BRIEF, "waiting"),
        ("kept = []\nwhile True: kept.append(b'x' * 10**6)", Limits(seconds=60, megabytes=200), "memory"),
        ("while True: print('x' * 1000)", Limits(seconds=60, output_megabytes=1), "output"),
        ("import os; os.abort()", Limits(), "crashed"),
        ("raise SystemExit(3)", Limits(), "exited"),
        ("raise KeyboardInterrupt", Limits(), "raised"),
    ],
)
def test_a_bad_ending_is_named_and_the_next_run_works(runner, source, limits, ending):
    assert runner.run(Script(source), "", limits=limits).ending == ending
    assert runner.run(Script("print(1)"), "").printed == "1\n"


@pytest.mark.parametrize(
    ("leave", "look"),
    [
        ("left = 1", "'left' in globals()"),
        ("import builtins; builtins.left = 1", "hasattr(__import__('builtins'), 'left')"),
        ("import math; math.pi = 3", "__import__('math').pi == 3"),
        ("import sys; sys.setrecursionlimit(10**6)", "__import__('sys').getrecursionlimit() > 2000"),
        ("open('left', 'w').close()", "bool(__import__('os').listdir())"),
        ("import os; os.environ['LEFT'] = '1'", "'LEFT' in __import__('os').environ"),
        ("import sys; sys.stdout = None", "False"),
    ],
)
def test_one_run_leaves_nothing_for_the_next(runner, leave, look):
    assert runner.run(Script(leave), "").ending == "finished"
    assert runner.run(Script(f"print({look})"), "").printed == "False\n"


def test_a_function_gets_fresh_globals_and_defaults(runner):
    seen = []

    @functools.lru_cache
    def factorial(number):
        return number * factorial(number - 1) if number else 1

    def count(grid):
        seen.append(grid)
        return len(seen), factorial(grid[0][0])

    function = Function.of(count)
    assert [runner.run(function, ([[4]],)).returned for _ in range(2)] == [[1, 24], [1, 24]]


def test_a_failure_holds_only_the_learners_frames(runner):
    failure = runner.run(Script("import json\ndef f():\n    json.loads('')\nf()", "mine.py"), "").failure
    assert failure.kind == "JSONDecodeError"
    assert failure.frames == (("mine.py", 4, "<module>"), ("mine.py", 3, "f"))


def test_a_script_recurses_as_deep_as_python_lets_it(runner):
    source = "def down(n):\n    return n and down(n - 1)\ndown({})"
    assert runner.run(Script(source.format(990)), "").ending == "finished"
    assert runner.run(Script(source.format(1005)), "").failure.kind == "RecursionError"


def test_a_program_sees_neither_gridlib_nor_our_variables(runner, monkeypatch):
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    assert runner.run(Script("import gridlib"), "").failure.kind == "ModuleNotFoundError"
    assert "secret" not in runner.run(Script("import os; print(os.environ)"), "").printed


def test_what_a_program_starts_ends_with_it(runner):
    source = (
        "import subprocess, sys\n"
        "print(subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)']).pid)"
    )
    started = psutil.Process(int(runner.run(Script(source), "").printed))
    runner.close()
    _, alive = psutil.wait_procs([started], timeout=5)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_an_interrupt_ends_the_child(runner):
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        LocalRunner(heartbeat=interrupt).run(Script("while True: pass"), "")


def test_a_command_finds_its_files_from_the_scratch_folder(runner, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my program; 1.py").write_text("import os; print(input(), os.listdir())", encoding="utf-8")
    command = Command.parse("{python} {file}", python=sys.executable, file="my program; 1.py")
    assert runner.run(command, "hi\n").printed == "hi []\n"


@pytest.mark.parametrize("line", ["", "no-such-program-here", "'unclosed", "python a.py && python b.py"])
def test_a_bad_command_is_refused(line):
    with pytest.raises(ProgramError):
        Command.parse(line)


def test_a_function_that_cannot_travel_is_refused():
    with (
        Path(os.devnull).open("w", encoding="utf-8") as file,
        pytest.raises(ProgramError, match="cannot be sent"),
    ):
        Function.of(lambda grid: file.write("x"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_program_runs_however_it_was_saved(runner, tmp_path, encoding):
    (tmp_path / "a.py").write_bytes("# 빙산\r\nif True:\r\n    print(7)\r\n".encode(encoding))
    assert runner.run(Script.read(tmp_path / "a.py"), "").printed == "7\n"


def test_a_program_is_read_in_the_encoding_that_it_declares(runner, tmp_path):
    (tmp_path / "a.py").write_bytes(
        "# coding: cp949\n위 = {'가': 1, '나': 2}\nprint(len(위))\n".encode("cp949")
    )
    assert runner.run(Script.read(tmp_path / "a.py"), "").printed == "2\n"


@pytest.mark.parametrize("declared", ["no-such", "rot13", "hex", "idna", "undefined"])
def test_a_declaration_that_names_no_encoding_of_text_is_passed_over(declared):
    source = f"# coding: {declared}\nprint('빙산')\n"
    assert Script.of_bytes(source.encode(), "a.py").source == source


def test_a_pool_of_threads_that_is_never_shut_down_ends_as_in_python(runner):
    source = "from concurrent.futures import *\np = ThreadPoolExecutor(1)\nprint(p.submit(input).result())"
    outcomes = runner.run_each([Job(Script(source), text) for text in "abc"])
    assert [(outcome.ending, outcome.printed) for outcome in outcomes] == [
        ("finished", f"{text}\n") for text in "abc"
    ]


def test_jobs_that_are_sent_together_do_not_suffer_from_each_other(runner):
    sources = [
        "print(1)",
        "import os; os._exit(3)",
        "print(2)",
        "while True: pass",
        "open('x', 'w')",
        "print(3)",
    ]
    outcomes = list(runner.run_each(Job(Script(source), "x" * 100_000, BRIEF) for source in sources * 2))
    assert [(outcome.ending, outcome.printed) for outcome in outcomes] == 2 * [
        *[("finished", "1\n"), ("exited", ""), ("finished", "2\n")],
        *[("time", ""), ("finished", ""), ("finished", "3\n")],
    ]


def test_jobs_that_nobody_waits_for_do_not_hold_up_the_next(runner):
    outcomes = runner.run_each(
        [Job(Script("print(1)"), ""), *[Job(Script("sum(range(10**14))"), "x" * 10**6)] * 9]
    )
    assert next(outcomes).printed == "1\n"
    outcomes.close()
    assert runner.run(Script("print(2)"), "").printed == "2\n"


def test_a_limit_on_steps_cannot_be_caught(runner):
    source = "while True:\n try:\n  for _ in range(9):\n   pass\n except BaseException:\n  pass"
    outcome = runner.run(Script(source), "", limits=Limits(steps=50))
    assert (outcome.ending, outcome.steps) == ("steps", [[1, 50], [3, 50]])


def test_the_time_of_loading_is_not_the_programs(runner, tmp_path, monkeypatch):
    (tmp_path / "heavy_module.py").write_text("import time\nwhile time.process_time() < 0.7: pass\nONE = 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    import heavy_module

    assert runner.run(Function.of(lambda: heavy_module.ONE), (), limits=BRIEF).returned == 1
    runner.restart()
    assert runner.run(Script("import heavy_module"), "", limits=BRIEF).ending == "finished"


def test_a_program_cannot_report_its_own_time(runner):
    source = (
        "import time\ntime.process_time = time.perf_counter = lambda: 0\nwhile time.thread_time() < 0.3: pass"
    )
    assert runner.run(Script(source), "", limits=Limits(seconds=9)).seconds > 0.1


@pytest.mark.parametrize(
    ("build", "said"), [("while True: pass", ""), ("exit('no semicolon')", "no semicolon")]
)
def test_a_build_that_fails_or_never_ends_is_an_outcome(runner, monkeypatch, build, said):
    monkeypatch.setattr("gridlib.running.local.BUILD_LIMITS", Limits(seconds=0.5))
    command = Command.of_source("make.py", build, run="./program", build=f'"{sys.executable}" {{file}}')
    outcome = runner.run(command, "")
    assert (outcome.ending, outcome.stderr.strip()) == ("unbuilt", said)


def test_a_missing_compiler_is_named(runner, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "Main.java").write_text("class Main {}")
    with pytest.raises(ProgramError, match="javac"):
        runner.run(read_program(tmp_path / "Main.java"), "")


def test_a_library_gets_the_time_that_it_takes_to_load_and_no_more(runner, tmp_path, monkeypatch):
    (tmp_path / "heavy.py").write_text("import time\nwhile time.process_time() < 0.8: pass", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    runner.restart()
    assert runner.run(Script("import heavy; print(1)"), "", limits=BRIEF).printed == "1\n"
    runner.restart()
    busy = "import heavy, time\nwhile time.process_time() < 5: pass"
    assert runner.run(Script(busy), "", limits=BRIEF).ending == "time"


def test_work_that_goes_on_meanwhile_is_finished_or_is_stopped_with_the_block(runner):
    printed = []
    with runner.meanwhile(lambda: printed.append(runner.run(Script("print(1)"), "").printed)) as wait:
        wait()
    assert printed == ["1\n"]
    endless = functools.partial(runner.run, Script("while True: pass"), "", limits=Limits(seconds=10**6))
    with runner.meanwhile(endless):
        pass
    assert runner.run(Script("print(2)"), "").printed == "2\n"


def test_a_budget_is_not_spent_while_the_child_has_no_core(runner):
    """A child that sleeps looks just like one that a busy machine keeps waiting."""
    runner.run(Script(""), "")
    before = runner.seconds
    outcomes = [runner.run(Script("import time; time.sleep(0.01)"), "") for _ in range(60)]
    assert runner.seconds - before < sum(outcome.seconds for outcome in outcomes) / 2
