"""wcwidth, which terminals' own libraries follow, is the oracle."""

import unicodedata

from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from gridlib.course.status_line import on_terminal
from gridlib.language.width import fill, ljust, rjust, width

words = st.text("ab1×-현수막ㅎ氷", min_size=1, max_size=5)


@given(words, st.sampled_from(["NFC", "NFD"]))
def test_padded_text_takes_the_columns_asked_for(word, form):
    text = unicodedata.normalize(form, word)
    assert width(text) == wcswidth(word)
    assert wcswidth(ljust(text, 12)) == wcswidth(rjust(text, 12)) == 12


@given(st.lists(words, min_size=1), st.integers(12, 30))
def test_filled_lines_are_as_full_as_fits_and_no_word_is_broken(some, columns):
    lines = fill(" ".join(some), columns, indent="  ", hanging="  ").split("\n")
    assert " ".join(lines).split() == some
    assert all(wcswidth(line) <= columns for line in lines)
    assert all(wcswidth(f"{line} {lines[at + 1].split()[0]}") > columns for at, line in enumerate(lines[:-1]))


def test_a_korean_status_line_fits_a_terminal_of_80_columns(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    on_terminal("작은 격자를 시험하는 중")
    assert width(capsys.readouterr().err.strip("\r")) == 78
