import json
import re
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup

from gridlib.cli import main
from gridlib.course.shipped import shipped_lessons
from gridlib.teaching.lessons import read_notebook
from gridlib.teaching.site.folder import RECORD, ExportError, write_site


def lesson(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources))), path)
    return path


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != RECORD]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def index(site):
    """The words of each lesson's card."""
    page = BeautifulSoup(contents(site)["index.html"], "html.parser")
    return [list(card.stripped_strings) for card in page.select("li")]


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Export to tmp_path / "site" with no kernel, so that each notebook shows the outputs that it has."""
    monkeypatch.setattr("gridlib.cli.export.run_notebook", lambda notebook, path, for_site: None)
    return lambda source, *words: main(["export", str(tmp_path / "site"), "--lessons", str(source), *words])


@pytest.fixture
def course(tmp_path):
    """Three lessons. Each has a plan, a picture of its own and a link to the first."""
    (folder := tmp_path / "course").mkdir()
    for name in "abc":
        (folder / f"{name}.png").write_bytes(name.encode())
        cells = [nbformat.v4.new_markdown_cell(f"# Title {name}\n\n![]({name}.png) [First](a.ipynb) &lt;")]
        plan = {"idea": f"<{name}'s>", "minutes": 5, "optional": name == "c"}
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata={"gridlib": plan}), folder / f"{name}.ipynb"
        )
    return folder


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def test_a_working_copy_is_run_as_edited_and_left_as_it_is(tmp_path, capsys):
    copy, site = tmp_path / "copy", tmp_path / "site"
    lesson(copy / "notebooks/빙산 #1.ipynb", "print('<b>', 6 * 7)", "'<i>' * 2")
    lesson(copy / "notebooks/빙산 #1.new.ipynb", "1 / 0")
    saved = nbformat.read(copy / "notebooks/빙산 #1.ipynb", 4)
    output = nbformat.v4.new_output("stream", text="as saved")
    view = {"application/vnd.jupyter.widget-view+json": {"model_id": "gone"}, "text/plain": "A flipbook"}
    widget = nbformat.v4.new_output("display_data", view, metadata={"gridlib": {"needs_kernel": False}})
    saved.cells.append(
        nbformat.v4.new_code_cell("1 / 0", outputs=[output, widget], metadata={"tags": ["saved-output"]})
    )
    nbformat.write(saved, copy / "notebooks/빙산 #1.ipynb")
    before = contents(copy)
    assert main(["export", str(site), "--lessons", str(copy)]) == 0
    page = contents(site)["빙산 #1.html"].decode()
    assert "&lt;b&gt; 42" in page and "&lt;i&gt;&lt;i&gt;" in page and "as saved" in page
    assert "A flipbook" in page
    assert b'href="%EB%B9%99%EC%82%B0%20%231.html"' in contents(site)["index.html"]
    assert contents(copy) == before
    assert "1/1 빙산 #1.ipynb" in capsys.readouterr().out


def test_a_folded_output_is_folded_on_the_page_and_shown_on_its_slide(tmp_path, export):
    output = nbformat.v4.new_output("stream", text="42")
    cell = nbformat.v4.new_code_cell(
        "6 * 7", outputs=[output], metadata={"jupyter": {"outputs_hidden": True}}
    )
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    assert export(tmp_path / "a.ipynb") == 0
    files = contents(tmp_path / "site")
    page, slides = (BeautifulSoup(files[name], "html.parser") for name in ["a.html", "a.slides.html"])
    assert page.select_one("details:not([open]) > .output").text == "42"
    assert slides.select_one(".cell > .output").text == "42" and not slides.select("summary")


def test_keys_are_there_only_while_they_are_asked_for(tmp_path, export):
    site = tmp_path / "site"
    source = lesson(tmp_path / "01-banner.ipynb")
    assert export(source, "--keys", "--seed", "70", "--variants", "2") == 0
    assert b"Seed 71" in contents(site)["worksheets/keys/01-banner.html"]
    assert b"worksheets/keys/01-banner.html" in contents(site)["index.html"]
    assert export(source) == 0
    assert not (site / "worksheets/keys").exists()
    assert b"keys/" not in b"".join(contents(site).values())


@pytest.mark.parametrize("name", ["01-banner.html", "my copy.pdf"])
def test_a_key_that_would_stay_stops_the_export(tmp_path, export, course, capsys, name):
    assert export(course, "--keys") == 0
    (tmp_path / "site/worksheets/keys" / name).write_bytes(b"my notes")
    before = contents(tmp_path)
    capsys.readouterr()
    assert export(course) == 2
    printed = capsys.readouterr()
    assert f"worksheets/keys/{name}." in printed.err and not printed.out
    assert contents(tmp_path) == before


@pytest.mark.parametrize("is_new", [False, True])
def test_one_lesson_gives_the_same_site_as_exporting_them_all(tmp_path, export, course, is_new):
    site, options = tmp_path / "site", ["--seed", "-1", "--variants", "2"]
    assert export(course, *options, "--keys") == 0
    changed = shutil.copy(course / "b.ipynb", course / "bb.ipynb") if is_new else course / "b.ipynb"
    edit(changed, b"Title b", b"New title")
    edit(changed, b"b.png", b"a.png")
    assert export(changed) == 0
    updated = contents(site)
    assert index(site)[-2:] == [
        ["New title", "<b's>", "5 min", "Slides"],
        ["Title c", "<c's>", "5 min, optional", "Slides"],
    ]
    shutil.rmtree(site)
    assert export(course, *options) == 0
    assert updated == contents(site)


def test_one_lesson_leaves_an_edited_page_of_another_as_it_is(tmp_path, export, course):
    assert export(course) == 0
    edit(tmp_path / "site/a.html", b"<body", b"<!-- mine --><body")
    before = contents(tmp_path / "site")
    for name in ["b.ipynb", "c.ipynb"]:
        assert export(course / name) == 0
        assert contents(tmp_path / "site") == before


def test_a_lesson_leaves_the_site_only_on_request(tmp_path, export, course, capsys):
    assert export(course, "--seed", "70") == 0
    before = contents(tmp_path / "site")
    (course / "b.ipynb").unlink()
    assert export(course) == 0
    assert contents(tmp_path / "site") == before
    assert "--prune removes them: b" in capsys.readouterr().out
    assert export(course, "--prune") == 0
    assert [card[0] for card in index(tmp_path / "site")] == ["Title a", "Title c"]
    assert "b.html" not in contents(tmp_path / "site")
    assert "b is no longer in the index" in capsys.readouterr().out


def test_the_keys_of_a_site_inside_the_folder_stop_the_export(tmp_path, export, course, capsys):
    assert main(["export", str(tmp_path / "site/mine"), "--lessons", str(course), "--keys"]) == 0
    assert export(course) == 2
    assert "mine/worksheets/keys/01-banner.html" in capsys.readouterr().err


def test_a_lesson_or_a_page_with_no_plan_takes_that_of_the_shipped_lesson(tmp_path, export, course):
    site, notebook = tmp_path / "site", read_notebook(shipped_lessons()[1])
    del notebook.metadata["gridlib"], notebook.cells[1:]
    nbformat.write(notebook, course / "01-banner.ipynb")
    shutil.copy(course / "01-banner.ipynb", course / "02-iceberg.ipynb")  # The name of another lesson.
    assert export(course) == 0
    cards = index(site)
    assert cards[0][:3] == ["01 Banner", "one search for each group", "75 min"]
    assert cards[1][:2] == ["01 Banner", "Slides"]
    files = contents(site)
    for tag in [b"<main>", b"<main data-plan='{'>", b"<main data-plan='7'>"]:
        write_site(site, files | {"01-banner.html": re.sub(rb"<main .*>", tag, files["01-banner.html"])})
        assert export(course / "a.ipynb") == 0
        assert index(site) == cards


@pytest.mark.parametrize("plan", ["an idea", {"minutes": "5"}, {"minutes": -5}, {"idea": None}])
def test_a_wrong_plan_is_refused_before_any_lesson_runs(tmp_path, export, capsys, plan):
    nbformat.write(nbformat.v4.new_notebook(metadata={"gridlib": plan}), tmp_path / "mine.ipynb")
    assert export(tmp_path) == 2
    printed = capsys.readouterr()
    assert "mine.ipynb" in printed.err and not printed.out


def test_every_word_of_the_site_itself_is_a_message(tmp_path, export, pseudo_language):
    assert export(lesson(tmp_path / "7.ipynb"), "--keys") == 0
    for name, content in contents(tmp_path / "site").items():
        if name.endswith(".html"):
            page = BeautifulSoup(content, "html.parser")
            for statement in page.select("footer p, [data-problem] pre, option"):
                statement.decompose()
            words = page.get_text() + "".join(tag["aria-label"] for tag in page.select("[aria-label]"))
            assert re.findall(r"[a-z]+", re.sub(r"⟦[^⟦⟧]*(⟦[^⟦⟧]*⟧[^⟦⟧]*)*⟧", "", words)) == [], name


def test_a_failing_lesson_is_named_and_nothing_is_written(tmp_path, capsys):
    path = lesson(tmp_path / "broken.ipynb", "1", "1 / 0")
    assert main(["export", str(tmp_path / "site"), "--lessons", str(path)]) == 2
    message = capsys.readouterr().err
    assert "broken.ipynb, cell 2" in message and "ZeroDivisionError" in message
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["mine"], "no export wrote, or that were edited since: index.html"),
        (["mine/index.html"], "is a file"),
        (["site", "--lessons", "mine"], "mine is neither"),
        (["site", "--lessons", "mine/index.html"], "is not a notebook"),
        (["site", "--lessons", "Index.ipynb"], "two pages would be called index.html"),
        (["site", "--variants", "0"], "got 0"),
    ],
)
def test_bad_input_is_refused_before_any_lesson_runs(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    lesson(tmp_path / "Index.ipynb")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/index.html").write_bytes(b"mine")
    before = contents(tmp_path)
    assert main(["export", *words]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err and not printed.out
    assert contents(tmp_path) == before


def test_only_untouched_files_of_an_export_are_replaced_or_removed(tmp_path):
    write_site(tmp_path, {"page": b"1", "stale": b"1", "edited": b"1"})
    (tmp_path / "edited").write_bytes(b"mine")
    (tmp_path / "notes").write_bytes(b"mine")
    for name in ["edited", "notes"]:
        with pytest.raises(ExportError, match=name):
            write_site(tmp_path, {"page": b"2", name: b"2"})
        assert contents(tmp_path)["page"] == b"1"
    write_site(tmp_path, {"page": b"2"})
    assert contents(tmp_path) == {"page": b"2", "edited": b"mine", "notes": b"mine"}


def test_a_damaged_record_gives_no_right_to_a_file(tmp_path):
    site = tmp_path / "site"
    write_site(site, {"page": b"1"})
    [[_, fingerprint]] = json.loads((site / RECORD).read_bytes())
    (tmp_path / "outside").write_bytes(b"1")
    for record in ["{", "7", json.dumps([["../outside", fingerprint]])]:
        (site / RECORD).write_text(record, encoding="utf-8")
        write_site(site, {})
        assert contents(tmp_path) == {"outside": b"1", "site/page": b"1"}


@pytest.fixture
def bilingual(tmp_path):
    """A working copy in which only lesson a has a twin."""
    for name, text in {"a": "english", "b": "alone", "ko/a": "한글"}.items():
        lesson(tmp_path / f"copy/notebooks/{name}.ipynb", f"# {text}")
    return tmp_path / "copy"


def twin_links(site):
    """Each page's language, and the pages to which it links as its twins. All that it loads must be there."""
    found = {}
    for path in (path for path in site.rglob("*.html") if "worksheets" not in path.parts):
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        used = [tag.get("src") or tag["href"] for tag in page.select("script[src], link[rel=stylesheet], a")]
        assert [name for name in used if not (path.parent / name).is_file()] == []
        twins = [(path.parent / link["href"]).resolve() for link in page.select("a[hreflang]")]
        names = [one.relative_to(site.resolve()).as_posix() for one in (path.resolve(), *twins)]
        found[names[0]] = [page.html["lang"], *names[1:]]
    return found


@pytest.mark.parametrize(("options", "en", "ko"), [([], "", "ko/"), (["--language", "ko"], "en/", "")])
def test_each_page_links_to_its_twin(tmp_path, export, bilingual, options, en, ko):
    assert export(bilingual, *options) == 0
    expected = {f"{en}b.html": ["en"], f"{en}b.slides.html": ["en"]}
    for page in ("index.html", "practice.html", "a.html", "a.slides.html"):
        expected |= {en + page: ["en", ko + page], ko + page: ["ko", en + page]}
    assert twin_links(tmp_path / "site") == expected
    files = contents(tmp_path / "site")
    assert (
        "한글" in files[f"{ko}a.html"].decode()
        and "활동지" in files[f"{ko}worksheets/01-banner.html"].decode()
    )
    assert export(bilingual / "notebooks/ko/a.ipynb") == 0
    assert contents(tmp_path / "site") == files, "one lesson's update keeps both editions in their places"


def test_an_edition_keeps_its_edits_and_no_keys_and_can_move_or_go(tmp_path, export, bilingual):
    site = tmp_path / "site"
    assert export(bilingual, "--keys", "--seed", "7") == 0
    edit(site / "ko/a.html", b"<body", b"<!-- mine --><body")
    assert export(bilingual / "notebooks/b.ipynb") == 0
    assert b"mine" in contents(site)["ko/a.html"] and not list(site.glob("**/keys/*"))
    assert export(bilingual / "notebooks/b.ipynb", "--language", "ko") == 0
    assert "한글" in contents(site)["a.html"].decode() and b"english" in contents(site)["en/a.html"]
    assert "시드 7" in contents(site)["worksheets/01-banner.html"].decode()
    assert export(bilingual / "notebooks/b.ipynb", "--prune", "--language", "ko") == 2
    assert export(bilingual / "notebooks/b.ipynb", "--prune") == 0
    assert [name for name in contents(site) if name.startswith(("en/", "ko/"))] == ["ko/a.html"]
    assert b'lang="en"' in contents(site)["b.html"]
