"""Translating a small lesson, with the commands that a translator uses."""

import re
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gridlib.cli import main
from gridlib.teaching.translation import passages
from gridlib.teaching.translation.korean import slips
from gridlib.teaching.translation.proofreading import faults
from gridlib.teaching.translation.translations import Passage, Translation

LESSON, TWIN, DRAFT = Path("notebooks/01-sea.ipynb"), Path("notebooks/ko/01-sea.ipynb"), Path("draft.txt")
PROSE = "Count the [cells](../data/sea.txt)."
CODE = """\
import gridlib

grid = gridlib.read_grid("../data/sea.txt")  # a tiny map
print(f"rows: {len(grid) + 0}")
gridlib.break_it("banner", len, "")"""
KOREAN = {
    PROSE: "[칸](../data/sea.txt)을 세세요.",
    "a tiny map": "작은 지도",
    "rows: {len(grid) + 0}": "{len(grid) + 0}행",
}


def write_lesson(prose=PROSE, code=CODE):
    nbformat.write(new_notebook(cells=[new_markdown_cell(prose), new_code_cell(code)]), LESSON)


@pytest.fixture
def translated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    LESSON.parent.mkdir()
    Path("data").mkdir()
    Path("data/sea.txt").write_text("10/01/11")
    write_lesson()
    assert main(["translate", "ko", "01", "--write", str(DRAFT)]) == 0
    filled = re.sub(r"en> (.*)", lambda line: f"{line[0]}\n{KOREAN[line[1]]}", DRAFT.read_text("utf-8"))
    DRAFT.write_text(filled, "utf-8-sig", newline="\r\n")  # As Notepad may save it.
    assert main(["translate", "ko", "01", "--read", str(DRAFT)]) == 0


def test_a_twin_runs_in_korean_and_finds_the_data(translated):
    assert main(["tidy", str(TWIN)]) == 0
    prose, code = nbformat.read(TWIN, 4).cells
    assert prose.source == "[칸](../../data/sea.txt)을 세세요."
    assert code.outputs[0].text == "3행\n"
    assert code.outputs[1].data["text/plain"].startswith("아직 풀지 않았습니다.")

    TWIN.write_text(edited := TWIN.read_text("utf-8").replace("세세요", "세어 보세요"), "utf-8")
    assert main(["tidy", str(TWIN)]) == 2
    assert TWIN.read_text("utf-8") == edited


@pytest.mark.exhaustive
def test_tidy_carries_a_change_of_code_over_but_no_outdated_prose(translated, capsys):
    write_lesson("Count no cells.", CODE.replace("# a tiny map", "# a tiny map\ngrid.pop()"))
    assert main(["tidy"]) == 0
    prose, code = nbformat.read(TWIN, 4).cells
    assert (prose.source, code.outputs[0].text) == ("Count no cells.", "2행\n")
    assert "1 passage is still in English" in capsys.readouterr().out


def test_changed_english_is_offered_again_with_its_old_translation(translated):
    write_lesson(changed := PROSE.replace("Count", "Now count"))
    assert [passage.english for passage in Translation.of_twin(TWIN).missing()] == [changed]
    assert main(["translate", "ko", "01", "--write", str(DRAFT)]) == 2, "the filled draft is not overwritten"
    assert main(["translate", "ko", "01", "--read", str(DRAFT)]) == 1, "nor taken for the new English"
    main(["translate", "ko", "01", "--write", "next.txt"])
    assert Path("next.txt").read_text("utf-8").splitlines()[1:] == [
        f"en> {changed}",
        f"was> {PROSE}",
        f"was> {KOREAN[PROSE]}",
    ]


@pytest.mark.parametrize(
    "marked",
    [
        "# «Title»\n\n«One.\n\n- two\n- three»\n\n## «Next»",
        '<details><summary style="a">A. «In rings»</summary>\n\n> **No.** «Look.\n>\n> Again.»\n\n</details>',
        "<details><summary>B. 4</summary>\n<details><summary>C. `grid`</summary>\n<!-- plain solution: x -->",
        '```python\ndef f():\n    """«Say # it.»"""\n    return 7 // two, "#.#/..S"  # «it\'s "so"»\n```',
        '```python\ngridlib.check("pieces", f"«{n[\'«pieces»\']} left»", "«on» ", look="ice")\n```',
        '```cpp\n#include <map>\nputs("no // way"); // «print it»\n```',
        "```text\n#..#\n1 0\n```",
    ],
)
def test_only_words_are_offered(marked):
    assert passages.markdown(re.sub("[«»]", "", marked), lambda kind, text: f"«{text}»") == marked


@pytest.mark.parametrize(
    ("kind", "english", "wrong", "right"),
    [
        ("message", "{count} rows", "여러 행", "{count}행"),
        ("message", "{cell} is new", "{cell}은 새 칸입니다", "{cell} 칸은 새 칸입니다"),
        ("string", "{a + 1:6,} cells", "{a + 2:6,}칸", "{a + 1:4,}칸"),
        ("string", "{a:.2f} cells", "{a:.1f}칸", "{a:.2f}칸"),
        ("string", "the sea", '"바다"', "‘바다’"),
        ("comment", "the sea", "바다\nimport os", "바다"),
        ("prose", "[a](01.ipynb)", "[가](02.ipynb)", "[가](01.ipynb)"),
        ("prose", "A **queue**", "**큐(queue)**는", "**큐**(queue)는"),
        ("prose", "From 1 to 9", "1~9, 2~8", "1부터 9까지"),
        ("prose", "It ends.", "끝난다.", "끝납니다."),
    ],
)
def test_a_faulty_translation_is_refused(kind, english, wrong, right):
    assert len(list(faults(Passage(english, kind), wrong, "ko"))) == 1
    assert list(faults(Passage(english, kind), right, "ko")) == []


READINGS = dict(
    zip([*range(11), 42, 100, "1,000", "0.5", "(1, 2)"], "영일이삼사오육칠팔구십이백천오이", strict=True)
)


@pytest.mark.parametrize("pair", ["은 는", "이 가", "을 를", "과 와", "으로 로"])
def test_a_particle_must_fit_the_last_sound_of_a_number(pair):
    for number, syllable in READINGS.items():
        final = (ord(syllable) - ord("가")) % 28  # 0 is no final consonant, and 8 is ㄹ.
        right = pair.split()[final == 0 or (final == 8 and pair == "으로 로")]
        assert [one for one in pair.split() if not list(slips(f"답 {number}{one} 끝"))] == [right]
