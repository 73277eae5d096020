import io
import json
import stat
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridlib.course.shipped import shipped_lessons
from gridlib.teaching.grading.archives import ArchiveError
from gridlib.teaching.grading.names import Student, owners
from gridlib.teaching.grading.notebooks import answer_in
from gridlib.teaching.grading.programs import Chooser
from gridlib.teaching.grading.submissions import find_submissions
from gridlib.teaching.grading.toolchain import Toolchain

CODE = "print(1)\n"


class Unflagged(zipfile.ZipInfo):
    """A member whose name is stored in a legacy encoding, as Windows does it."""

    def __init__(self, name, encoding):
        super().__init__(name)
        self.comment, self.stored = b"", name.encode(encoding)

    def _encodeFilenameFlags(self):
        return self.stored, self.flag_bits


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def found_in(download, pattern=None):
    chooser = Chooser(Toolchain(), pattern, "ones".__eq__)
    submissions, _left_out = find_submissions(download, chooser, is_ours=lambda name: False)
    return {submission.student.name: submission for submission in submissions}


@pytest.fixture
def find(tmp_path):
    def find(files, pattern=None):
        (tmp_path / "class.zip").write_bytes(zipped(files))
        return found_in(tmp_path / "class.zip", pattern)

    return find


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


def lifted(*cells):
    answer = answer_in(notebook(*cells).encode(), "hw.ipynb", "ones".__eq__)
    return answer and answer[0]


def result_of(script):
    namespace = {}
    exec(script.source, namespace)
    return namespace[script.entry]([[1, 0]])


@pytest.mark.parametrize(
    ("name", "is_folder", "student", "file"),
    [
        ("Kim Minsu_42_assignsubmission_file", True, Student("Kim Minsu", "42"), None),
        ("김 민수_42_assignsubmission_file_", True, Student("김 민수", "42"), None),
        ("Kim Minsu_42_assignsubmission_file_my_1_2_a.py", False, Student("Kim Minsu", "42"), "my_1_2_a.py"),
        ("Default group_assignsubmission_onlinetext", True, Student("Default group"), None),
        ("kimminsu_42_9001_hw_1_2_a.py", False, Student("kimminsu", "42"), "hw_1_2_a.py"),
        ("김민수_LATE_42_9001_Main-2.java", False, Student("김민수", "42", True), "Main.java"),
        ("kimminsu_42_text.html", False, Student("kimminsu", "42"), None),
        ("LATE_anon_a1B2c_9001_main.py", False, Student("anon_a1B2c", "", True), "main.py"),
        ("kim_2024001.py", False, Student("kim_2024001"), "kim_2024001.py"),
        ("kim_1_2_late", True, Student("kim_1_2_late"), None),
    ],
)
def test_a_name_gives_its_student(name, is_folder, student, file):
    owner = owners({name: is_folder})[name]
    assert owner.student == student and file in (None, owner.file)


def test_files_that_only_look_like_those_of_canvas_stay_apart(find):
    assert list(find({"hw_1_2_kim.py": CODE, "hw_1_2_lee.py": CODE})) == ["hw_1_2_kim", "hw_1_2_lee"]


@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(["kim", "이영희", "lee2"]), min_size=1, max_size=5),
    st.sampled_from(["{}_{}_assignsubmission_file/{}", "{}_{}_assignsubmission_file_{}", "{}_{}_{n}_{}"]),
)
def test_each_student_gets_one_row_with_their_own_code(tmp_path_factory, names, form):
    files = {
        form.format(name, number, file, n=f"{number}{len(file)}"): f"print({number})"
        for number, name in enumerate(names, 100)
        for file in ("main.py", "report.pdf")
    }
    (download := tmp_path_factory.mktemp("zip") / "class.zip").write_bytes(zipped(files))
    rows = found_in(download).values()
    assert {row.student.id: row.program.source for row in rows} == {
        str(number): f"print({number})" for number in range(100, 100 + len(names))
    }


@pytest.mark.parametrize(
    ("name", "encoding"), [("똠방 숙제", "cp949"), ("숙제", "utf-8"), ("Müller", "cp437")]
)
def test_a_name_with_no_stated_encoding_is_read(name, encoding, find):
    inner = zipped({Unflagged(f"{name}\\{name}.py", encoding): CODE})
    [(student, submission)] = find({Unflagged(f"{name}.zip", encoding): inner}).items()
    assert (student, submission.file) == (name, f"{name}.zip/{name}/{name}.py")


def test_a_folder_around_the_whole_class_is_no_student(find):
    files = {"class/": "", "class/kim.py": CODE, "class/lee/a.py": CODE, "class/park/": "", "__MACOSX/x": ""}
    assert {name: bool(one.program) for name, one in find(files).items()} == {
        "kim": True,
        "lee": True,
        "park": False,
    }


def link():
    member = zipfile.ZipInfo("main.py")
    member.external_attr = stat.S_IFLNK << 16
    return member


def with_bzip2():
    member = zipfile.ZipInfo("main.py")
    member.compress_type = zipfile.ZIP_BZIP2
    return member


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"main.py": CODE, "../lee/main.py": ""}), "points outside"),
        (zipped({"/tmp/main.py": CODE}), "points outside"),
        (zipped({"C:\\main.py": CODE}), "points outside"),
        (zipped({link(): "../lee/main.py"}), "points outside"),
        (zipped({"main.py": CODE, "big": bytes(2**20 + 1)}), "too large"),
        (zipped({f"{number}.zip": zipped({"big": bytes(2**19)}) for number in range(3)}), "too large"),
        (zipped({str(number): "" for number in range(21)}), "too large"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})})}), "inside too many"),
        (zipped({"main.py": CODE})[:-30], "damaged"),
        (zipped({zipfile.ZipInfo("main.py"): CODE}).replace(b"print", b"write"), "damaged"),
        (zipped({with_bzip2(): CODE}), "unusual"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_costs_one_row(content, cause, find, monkeypatch):
    monkeypatch.setattr("gridlib.teaching.grading.archives.MOST_MEGABYTES", 1)
    monkeypatch.setattr("gridlib.teaching.grading.archives.MOST_FILES", 20)
    found = find({"kim.zip": content, "lee/main.py": CODE})
    assert found["kim"].program is None and cause in found["kim"].fault
    assert found["lee"].program.source == CODE


def test_a_path_out_of_the_download_costs_one_row(find):
    found = find({"kim/../lee/main.py": "print(2)", "../park.py": CODE, "lee/main.py": CODE})
    assert [one.program.source for one in found.values() if one.program] == [CODE]
    assert sum(one.is_refused for one in found.values()) == 2


@pytest.mark.skipif("sys.platform == 'win32'", reason="makes a symbolic link")
def test_a_link_to_a_classmate_or_to_the_teacher_is_refused(tmp_path):
    for name in ("class/kim", "class/lee", "class/park"):
        (tmp_path / name).mkdir(parents=True)
    for name in ("solution.py", "class/lee/main.py"):
        (tmp_path / name).write_text(CODE)
    (tmp_path / "class/kim/main.py").symlink_to(tmp_path / "solution.py")
    (tmp_path / "class/park/main.py").symlink_to("../lee/main.py")
    assert [name for name, one in found_in(tmp_path / "class").items() if one.is_refused] == ["kim", "park"]


def test_a_download_that_is_no_zip_is_refused(tmp_path):
    (tmp_path / "class.zip").write_text("<html>")
    with pytest.raises(ArchiveError):
        found_in(tmp_path / "class.zip")


def test_the_program_is_chosen_from_a_project(find):
    found = find(
        {
            "cpp/main.CPP": '#include "in.cpp"\nint main() {}',
            "cpp/in.cpp": "",
            "cpp/part.cpp": "int part;",
            "cpp/cmake-build-debug/id.cpp": "int main() {}",
            "named/ones.py": CODE,
            "named/scratch.py": "print(2)",
            "copies/a.py": CODE,
            "copies/a.zip": zipped({"a.py": CODE, "venv/lib/b.py": "print(2)"}),
            "copies/other.ipynb": notebook("print(3)"),
            "unclear/a.py": CODE,
            "unclear/b.py": "print(2)",
        }
    )
    assert {name: one.file for name, one in found.items()} == {
        "copies": "copies/a.py",
        "cpp": "cpp/main.CPP",
        "named": "named/ones.py",
        "unclear": "",
    }
    assert [word for word in found["cpp"].program.build if word.endswith(".cpp")] == [
        "./main.cpp",
        "./part.cpp",
    ]


def test_a_pattern_fits_the_name_that_the_student_gave(find):
    assert find({"kim_1_2_main-1.py": CODE, "kim_1_3_test.py": ""}, "main.py")["kim"].program.source == CODE


def test_a_notebook_gives_the_checked_function_and_only_what_it_needs():
    script = lifted(
        "%matplotlib inline\nimport gridlib\nimport sys, functools",
        "sys.setrecursionlimit(sys.getrecursionlimit())",
        "grid = gridlib.read_grid('missing.txt')\n!pip install nothing",
        "STEPS = [1]\nSTEPS.append(2)\nBASE = 10\nBASE += 10\nTOP = BASE * 2\nBASE = 0",
        "def count(grid): return 'old'\ngridlib.check('ones', count)",
        "@functools.cache\ndef helper(): return sum(STEPS) + TOP + LATER",
        "def count(grid):\n    return helper() + len(grid)\nprint('숙제', oops); LATER = 100; print(oops)",
        "this is not Python",
        "NAME = 'ones'\nreport = gridlib.check(NAME, function=count)",
        "def count(grid): return 'other'\ngridlib.check('banner', count)",
    )
    assert result_of(script) == 3 + 40 + 100 + 1 and "gridlib" not in script.source


def test_work_on_time_and_late_belongs_to_one_student(find):
    found = find({"kim_42_1_main.py": CODE, "kim_LATE_42_2_main-1.py": "print(2)"})
    assert [(one.student, one.program) for one in found.values()] == [(Student("kim", "42", True), None)]


def test_a_definition_below_its_check_and_a_lambda_are_found():
    assert (
        result_of(lifted("gridlib.exercise('ones', lambda grid: f(grid) + 1)", "def f(grid): return 5")) == 6
    )


def test_a_check_cell_is_a_whole_program_with_its_own_line_numbers():
    script = lifted("x = 1", '%%check "ones"  # mine\nprint(1)', "%%check banner\nprint(2)")
    assert (script.entry, script.source.split("\n")[1:]) == ("", ["print(1)"])


def test_a_checking_cell_with_a_syntax_error_is_still_the_answer():
    assert "def f(" in lifted("def f(:\ngridlib.check('ones', f)").source
    assert "def f(" in lifted("def f(:", "gridlib.check('ones', f)").source


def test_an_answer_that_needs_gridlib_is_left_to_the_teacher(find):
    cell = "import gridlib\ndef f(grid): return gridlib.label(grid).count\ngridlib.check('ones', f)"
    submission = find({"kim.ipynb": notebook(cell)})["kim"]
    assert (submission.program, submission.file) == (None, "") and "uses gridlib" in submission.fault


def test_a_lesson_that_was_not_changed_holds_no_answer():
    for lesson in shipped_lessons():
        assert answer_in(lesson.read_bytes(), lesson.name, bool) is None, lesson.name
