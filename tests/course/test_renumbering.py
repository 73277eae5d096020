"""Working copies and sites from before Real maps and Speed got their present numbers."""

import contextlib
import hashlib
import itertools
import json
import os

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import gridlib
from gridlib.cli import lab, main
from gridlib.course import journal, working_copy
from gridlib.course.progress import last_notebook
from gridlib.course.shipped import shipped_lessons
from gridlib.course.working_copy import RECORD, update_copy
from gridlib.language.sections import RENAMED_LESSONS
from gridlib.teaching.site.plan import shipped_plan

OLD, NEW = "notebooks/06-real-maps.ipynb", "notebooks/08-real-maps.ipynb"


def save(path, source, run=None):
    cell = {"cell_type": "code", "source": [source], "execution_count": run, "metadata": {}}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": [cell]}))
    return path.read_bytes()


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture
def course(tmp_path):
    save(tmp_path / "course" / NEW, "today")
    return tmp_path / "course"


def older_copy(copy, record_format=2):
    """A copy with its record as the release of that format wrote it."""
    written = {1: b'[["code", "then", {}]]', 2: b'[["code", "then", {}, "-", []]]'}[record_format]
    version = [hashlib.sha256(part).hexdigest() for part in (save(copy / OLD, "then"), written)]
    (copy / RECORD).parent.mkdir()
    (copy / RECORD).write_text(json.dumps({"format": record_format, "files": {OLD: version}}))
    return copy


def test_the_new_names_are_shipped_and_the_old_ones_are_not():
    names = {path.stem for path in shipped_lessons()}
    assert names >= set(RENAMED_LESSONS.values())
    assert not names & RENAMED_LESSONS.keys()


@pytest.mark.parametrize("record_format", [1, 2])
def test_an_untouched_lesson_moves(tmp_path, course, record_format):
    copy = older_copy(tmp_path / "copy", record_format)
    assert list(update_copy(course, copy))[-1] == ("moved", copy / NEW, None)
    list(update_copy(course, tmp_path / "fresh"))
    assert contents(copy) == contents(tmp_path / "fresh")


def test_a_lesson_that_was_only_run_moves_and_its_outputs_are_kept(tmp_path, course):
    copy = older_copy(tmp_path / "copy")
    theirs = save(copy / OLD, "then", run=1)
    change = list(update_copy(course, copy))[-1]
    assert (change.kind, change.other.read_bytes(), (copy / OLD).exists()) == ("moved", theirs, False)


@pytest.mark.parametrize("record_format", [1, 2, None])
def test_an_edited_lesson_stays_and_the_learner_is_told_once(tmp_path, course, record_format):
    copy = older_copy(tmp_path / "copy", record_format or 2)
    theirs = save(copy / OLD, "mine")
    if record_format is None:
        (copy / RECORD).unlink()
    assert list(update_copy(course, copy))[-1] == ("not moved", copy / OLD, copy / NEW)
    assert list(update_copy(course, copy)) == []
    assert (copy / OLD).read_bytes() == theirs
    (copy / OLD).unlink()
    assert list(update_copy(course, copy)) == []


def test_a_file_of_the_learner_under_the_new_name_is_not_overwritten(tmp_path, course):
    copy = older_copy(tmp_path / "copy")
    theirs = save(copy / NEW, "mine")
    list(update_copy(course, copy))
    assert (copy / NEW).read_bytes() == theirs
    assert (copy / NEW).with_suffix(".new.ipynb").read_bytes() == (course / NEW).read_bytes()


@pytest.mark.parametrize("source", ["then", "mine"])
@pytest.mark.parametrize("failing_write", range(3))
def test_an_interrupted_move_is_finished_by_the_next_start(
    tmp_path, monkeypatch, course, source, failing_write
):
    copies = [older_copy(tmp_path / name) for name in ("interrupted", "smooth")]
    for copy in copies:
        save(copy / OLD, source, run=1)
    write_whole, writes = working_copy.write_whole, itertools.count()

    def unreliable(path, content):
        if next(writes) == failing_write:
            raise InterruptedError
        write_whole(path, content)

    with monkeypatch.context() as patch, contextlib.suppress(InterruptedError):
        patch.setattr(working_copy, "write_whole", unreliable)
        list(update_copy(course, copies[0]))
    for copy in copies:
        list(update_copy(course, copy))
    assert contents(copies[0]) == contents(copies[1])


@pytest.mark.parametrize(("source", "opens", "word"), [("then", NEW, "Moved"), ("mine", OLD, "Kept")])
def test_jupyterlab_opens_where_the_work_now_is(tmp_path, monkeypatch, capsys, source, opens, word):
    copy, opened = older_copy(tmp_path.resolve()), []
    save(copy / OLD, source, run=1)
    monkeypatch.setattr(lab, "_open_jupyterlab", lambda folder, notebook, arguments: opened.append(notebook))
    assert main(["lab", str(copy)]) == 0
    assert opened == [copy / opens]
    message = capsys.readouterr().out.splitlines()[0]
    assert all(part in message for part in (word, "06-real-maps", "08-real-maps"))


def test_an_exercise_counts_for_the_new_lesson_and_leads_to_the_notebook_in_use(
    tmp_path, monkeypatch, course
):
    copy = older_copy(tmp_path.resolve() / "copy")
    save(copy / OLD, "mine")
    journal.add(copy, journal.Entry("dark-objects", True, 2000.0, function="count_dark_objects"))
    list(update_copy(course, copy))
    monkeypatch.chdir(copy)
    assert gridlib.progress().exercises["08-real-maps"][1].state == "passed"
    assert last_notebook(copy) == copy / OLD
    save(copy / NEW, "mine again")
    os.utime(copy / NEW, (1000, 1000))
    assert last_notebook(copy) == copy / NEW


@pytest.mark.parametrize("exported", ["", "08-real-maps.ipynb"], ids=["all", "one"])
def test_an_older_site_becomes_what_a_fresh_export_gives(tmp_path, monkeypatch, exported):
    monkeypatch.setattr("gridlib.cli.export.run_notebook", lambda *_, **__: None)
    for name in ("06-real-maps", "08-real-maps"):
        (tmp_path / name).mkdir()
        first = new_markdown_cell(f"# First\n\n[Next]({name}.ipynb#Sizes)", id="first")
        for stem, cell in [("05-first", first), (name, new_code_cell("1", id="maps"))]:
            nbformat.write(new_notebook(cells=[cell]), tmp_path / name / f"{stem}.ipynb")
    steps = [("site", "06-real-maps"), ("site", f"08-real-maps/{exported}"), ("fresh", "08-real-maps")]
    for site, lessons in steps:
        assert main(["export", str(tmp_path / site), "--lessons", str(tmp_path / lessons)]) == 0
    assert contents(tmp_path / "site") == contents(tmp_path / "fresh")


def test_an_older_page_with_no_plan_takes_that_of_the_renumbered_lesson():
    assert shipped_plan("08-speed", "08 Speed").minutes == shipped_plan("09-speed", "09 Speed").minutes > 0
