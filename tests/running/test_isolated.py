"""Each guard is tried on a marker file, a process or a server that the test itself makes."""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import gridlib
from gridlib.running import Command, Job, Limits, Script, read_program
from gridlib.running.isolated import IsolatedRunner, require_isolation
from gridlib.running.local import LocalRunner
from gridlib.running.sandbox import MOST_TASKS, SCRATCH_BYTES, IsolationError, Sandbox
from gridlib.tracing.recording import record

LIBRARY = Path(gridlib.__file__).parent
PATIENT = Limits(seconds=20)
# It finds the pipe on which child.py answers.
FORGER = """
import os, sys, time
frame = sys._getframe()
while "replies" not in frame.f_locals:
    frame = frame.f_back
pipe, requests = frame.f_locals["replies"].fileno(), frame.f_locals["requests"]
"""


@pytest.fixture(scope="module", autouse=True)
def runner():
    try:
        require_isolation(Sandbox.of())
    except IsolationError as error:
        pytest.skip(f"needs bubblewrap: {error}")
    with IsolatedRunner(Sandbox.of()) as runner:
        yield runner


@pytest.fixture
def marker(tmp_path):
    (path := tmp_path / "marker.txt").write_text("the teacher's")
    return path


def succeeds(runner, statement):
    source = (
        "import ctypes, mmap, os, socket\n"
        f"try:\n    {statement}\n    print('done')\nexcept (OSError, ImportError):\n    print('refused')"
    )
    return {"done\n": True, "refused\n": False}[runner.run(Script(source), "", limits=PATIENT).printed]


def test_ordinary_programs_work(runner):
    source = "import numpy\nopen('notes', 'w').write('x')\nprint(numpy.sum(int(open('/dev/stdin').read())))"
    assert runner.run(Script(source), "7", limits=PATIENT).printed == "7\n"
    assert runner.run(Script("import os\nprint(os.listdir())"), "").printed == "[]\n"


@pytest.mark.parametrize("action", ["open({!r}).read()", "open({!r}, 'w')", "os.remove({!r})"])
def test_a_file_outside_is_out_of_reach(action, runner, marker):
    statement = action.format(str(marker))
    with runner.sibling() as sibling:
        assert not succeeds(runner, statement) and not succeeds(sibling, statement)
    assert marker.read_text() == "the teacher's"
    with LocalRunner() as local:
        assert succeeds(local, statement)


def test_nothing_of_the_course_can_be_read(runner):
    files = ["problems/banner/plain.py", "problems/suites/banner.json", "judge/checking.py"]
    for path in (LIBRARY / name for name in files):
        assert path.exists() and not succeeds(runner, f"open({str(path)!r})")
    assert not succeeds(runner, "import gridlib")


def test_only_the_scratch_folder_can_be_written(runner):
    for folder in ["/", "/tmp", "/dev", "..", sys.prefix, f"{sys.prefix}/lib", LIBRARY / "running"]:
        assert not succeeds(runner, f"open('{folder}/gridlib-marker', 'x')"), folder


def test_a_secret_is_hidden_even_inside_a_toolchain(tmp_path):
    for name in ["bin/tool", "lib/shared", "lib/class/kim.py", "lib/problem.py", "notes"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("text")
    secrets = [tmp_path / "lib/class", tmp_path / "lib/problem.py"]
    with IsolatedRunner(Sandbox.of(tools=[tmp_path / "bin/tool"], secrets=secrets)) as runner:
        assert succeeds(runner, f"open('{tmp_path}/lib/shared')")
        for name in ["lib/class/kim.py", "lib/problem.py", "notes"]:
            assert not succeeds(runner, f"os.stat(open('{tmp_path}/{name}').read() and '.')"), name


def test_a_server_on_this_machine_is_out_of_reach(runner):
    with socket.create_server(("127.0.0.1", 0)) as server, LocalRunner() as local:
        statement = f"socket.create_connection({server.getsockname()}, 5).close()"
        assert not succeeds(runner, statement) and succeeds(local, statement)


def test_no_other_process_is_seen(runner):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        assert not succeeds(runner, f"os.kill({other.pid}, 0)")
    listing = "import os\nprint(sum(name.isdigit() for name in os.listdir('/proc')))"
    assert runner.run(Script(listing), "").printed == "2\n"


def test_the_output_cannot_become_a_link_to_a_secret(runner, marker):
    for name in ("output", "stderr", "log", "loading"):
        assert not succeeds(runner, f"os.symlink('{marker}', 'link'); os.replace('link', '../{name}')")
        assert not succeeds(runner, f"os.remove('../{name}')")


def test_processes_are_limited_and_all_end(runner):
    source = """
import subprocess
count = 0
try:
    while count < 300:
        subprocess.Popen(["sleep", "61.25"], start_new_session=True)
        count += 1
except OSError:
    print(count)
"""
    assert 20 < int(runner.run(Script(source), "", limits=PATIENT).printed) < MOST_TASKS
    sleepers = [one for one in psutil.Process().children(recursive=True) if one.name() == "sleep"]
    runner.restart()
    _gone, alive = psutil.wait_procs(sleepers, timeout=30)
    assert sleepers and not alive


def test_the_disk_is_limited(runner):
    assert not succeeds(runner, f"open('big', 'wb').write(bytes({SCRATCH_BYTES + 2**20}))")
    assert not succeeds(runner, "open('/dev/shm/big', 'wb').write(bytes(2**23))")
    assert not succeeds(runner, "os.truncate('../log', 2**30)")
    runner.restart()


@pytest.mark.parametrize(
    "statement",
    [
        "os.close(ctypes.CDLL(None).memfd_create(b'hoard', 0))",
        "mmap.mmap(-1, 4096)",
        "os.close(ctypes.CDLL(None).shmget(0, 4096, 0o600))",
        "os.close(ctypes.CDLL(None).unshare(0x10000000) or os.dup(0))",
    ],
)
def test_memory_that_would_not_be_counted_is_refused(statement, runner):
    assert not succeeds(runner, statement)


def test_memory_is_limited(runner):
    source = "import time\nhoard = b'x' * 2**27\ntime.sleep(5)"
    assert runner.run(Script(source), "", limits=Limits(seconds=20, megabytes=64)).ending == "memory"


@pytest.mark.exhaustive
def test_memory_is_limited_between_runs(runner):
    source = "import os, time\nif not os.fork():\n time.sleep(1); hoard = b'x' * 1200 * 2**20; time.sleep(99)"
    assert runner.run(Script(source), "").ending == "finished"
    assert runner.warm_up().popen.wait(60) == -9
    runner.restart()


@pytest.mark.parametrize(
    "reply",
    [
        {"ending": "accepted"},
        {"ending": "finished", "printed": 5},
        {"ending": "finished", "seconds": 0},
        {"ending": "finished", "steps": [1]},
        {"ending": "raised", "failure": ["Error"]},
        {"ending": "raised", "failure": ["Error", "", [["other.py", 1, "f"]]]},
    ],
)
def test_a_malformed_reply_is_a_crash(reply, runner):
    line = json.dumps(reply | {"is_spent": False}) + "\n"
    assert (
        runner.run(Script(f"{FORGER}os.write(pipe, {line.encode()})\ntime.sleep(1)"), "").ending == "crashed"
    )
    assert runner.run(Script("print(1)"), "").printed == "1\n"


def test_work_before_the_start_of_a_run_is_counted(runner):
    source = f"""{FORGER}
reply = b'{{"ending": "finished", "printed": "1", "is_spent": false}}\\n'
os.write(pipe, reply)
requests.get()
end = time.process_time() + 0.6
while time.process_time() < end: pass
os.write(pipe, b"\\n" + reply)
time.sleep(5)
"""
    assert runner.run(Script(source), "").ending == "finished"
    assert runner.run(Script(source), "", limits=Limits(seconds=0.1)).ending == "time"


@pytest.mark.parametrize("flood", ["b'x' * 2**20", "b'\\n' * 2**20"])
def test_a_flood_of_replies_ends_the_run(flood, runner):
    job = Job(Script(f"{FORGER}for _ in range(100): os.write(pipe, {flood})"), "", PATIENT)
    assert [outcome.ending for outcome in runner.run_each([job])] == ["crashed"]


def test_a_recording_is_isolated_too(runner, marker):
    trace = record(runner, Script(f"import os\nprint(os.path.exists('{marker}'))"), "")
    assert trace.outcome.printed == "False\n" and len(trace.steps) > 1


@pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")
def test_a_build_cannot_include_a_file_outside(runner, marker, tmp_path):
    (tmp_path / "a.c").write_text(f'#include "{marker}"\nint main() {{}}')
    outcome = runner.run(read_program(tmp_path / "a.c"), "")
    assert outcome.ending == "unbuilt" and "teacher" not in outcome.stderr


def test_a_build_hands_out_only_ordinary_files(runner, marker):
    build = f"ln -s {marker} link; mkfifo pipe; mkdir deep; echo made > deep/file; rm {marker}; true"
    listing = "ls $CLASSPATH; cat $CLASSPATH/deep/file; touch $CLASSPATH/new && echo wrote; true"
    command = Command(("sh", "-c", listing), files=(("source", b""),), build=("sh", "-c", build))
    assert runner.run(command, "").printed.split() == ["deep", "source", "made"]
    assert marker.exists()


@pytest.mark.parametrize(("line", "ending"), [("kill -SEGV $$", "crashed"), ("exit 3", "exited")])
def test_a_command_ends_as_it_would_outside(line, ending, runner):
    with LocalRunner() as local:
        inside, outside = (one.run(Command(("sh", "-c", line)), "") for one in (runner, local))
    assert (inside.ending, inside.status) == (ending, outside.status)


def test_a_command_is_not_shown_the_current_folder(runner, marker, monkeypatch):
    monkeypatch.chdir(marker.parent)
    assert runner.run(Command.parse(f"cat {marker}"), "").ending == "exited"


def test_a_sandbox_that_does_not_work_is_noticed():
    with pytest.raises(IsolationError, match="no-such-folder"):
        require_isolation(Sandbox(("--ro-bind", "/no-such-folder", "/usr")))
