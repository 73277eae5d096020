import pytest
from jupyter_server.services.config import ConfigManager

from gridlib.cli import lab, main
from gridlib.course.shipped import shipped_lessons
from gridlib.language import current_language


@pytest.fixture
def launches(monkeypatch, restored_language):
    """The options of each start of JupyterLab, and the language that its server speaks."""
    found = []
    for name in ("PATH", "JUPYTER_CONFIG_PATH", "JUPYTER_PREFER_ENV_PATH"):
        monkeypatch.setenv(name, "")  # So that they are put back afterwards.
    monkeypatch.setattr(
        "jupyterlab.labapp.LabApp.launch_instance",
        lambda options: found.append([*options, current_language()]),
    )
    return found


@pytest.fixture
def korean_system(monkeypatch):
    monkeypatch.delenv("GRIDLIB_LANGUAGE")
    monkeypatch.setattr(lab.choice, "system_languages", lambda: ["ko", "en"])


def test_the_copy_holds_the_lessons_and_their_data(tmp_path, capsys):
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    assert str(tmp_path.resolve()) in capsys.readouterr().out
    assert (tmp_path / "data" / "letters.png").exists()
    copied = sorted(path.name for path in tmp_path.glob("notebooks/*.ipynb"))
    assert copied == [path.name for path in shipped_lessons()]


def test_an_upgrade_says_where_the_newer_version_is(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(lab, "course_folder", lambda: tmp_path / "course")
    for folder, text in [("course", "101"), ("copy", "111")]:
        (tmp_path / folder / "data").mkdir(parents=True)
        (tmp_path / folder / "data" / "grid.txt").write_text(text)
    assert main(["lab", str(tmp_path / "copy"), "--copy-only"]) == 0
    assert "grid.new.txt" in capsys.readouterr().out


def test_a_file_in_the_way(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["lab", str(tmp_path / "notes"), "--copy-only"]) == 2
    assert "is a file" in capsys.readouterr().err


def test_old_widgets_are_named_before_jupyterlab_opens(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(lab, "version", lambda name: "7.7.1")
    assert main(["lab", str(tmp_path)]) == 2
    assert "--upgrade ipywidgets" in capsys.readouterr().err


def test_jupyterlab_opens_where_the_learner_left_off(tmp_path, launches):
    assert main(["lab", str(tmp_path)]) == 0
    (tmp_path / "my #1.ipynb").write_bytes(shipped_lessons()[0].read_bytes())
    assert main(["lab", str(tmp_path)]) == 0
    assert "--LabApp.default_url=/lab/tree/notebooks/00-start-here.ipynb" in launches[0]
    assert "--LabApp.default_url=/lab/tree/my%20%231.ipynb" in launches[1]


def test_a_copy_starts_in_the_systems_language_remembers_another_and_holds_both(
    tmp_path, launches, korean_system, capsys
):
    assert main(["lab", str(tmp_path)]) == 0
    assert "작업 폴더" in capsys.readouterr().out
    assert sorted(tmp_path.glob("notebooks/**/*.*")) == [
        tmp_path / "notebooks/ko" / path.name for path in shipped_lessons("ko")
    ]
    work = tmp_path / "notebooks/ko/07-mock-test.ipynb"
    work.write_bytes(mine := work.read_bytes().replace(b"return ...", b"return 1").replace(b"null", b"1"))
    for options in (["--language", "en"], [], ["--language", "ko"], []):
        assert main(["lab", str(tmp_path), *options]) == 0
    opened = [(launch[1].partition("notebooks/")[2], launch[-1]) for launch in launches]
    assert opened == [
        ("ko/00-start-here.ipynb", "ko"),
        *[("00-start-here.ipynb", "en")] * 2,
        *[("ko/07-mock-test.ipynb", "ko")] * 2,
    ]
    assert work.read_bytes() == mine


def test_a_copy_from_before_the_korean_edition_stays_english(tmp_path, korean_system, capsys):
    main(["lab", str(tmp_path), "--copy-only", "--language", "en"])
    (tmp_path / ".gridlib/language").unlink()
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    assert not (tmp_path / "notebooks/ko").exists()
    assert capsys.readouterr().out.endswith("--language ko\n")


def test_jupyterlab_does_not_ask_about_news(tmp_path, monkeypatch, launches):
    defaults = {}

    def launch(options):
        defaults.update(ConfigManager(config_dir_name="labconfig").get("default_setting_overrides"))

    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launch)
    assert main(["lab", str(tmp_path)]) == 0
    assert defaults["@jupyterlab/apputils-extension:notification"] == {"fetchNews": "false"}


def test_a_port_that_cannot_exist_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="2"):
        main(["lab", str(tmp_path), "--copy-only", "--port", "88888"])
