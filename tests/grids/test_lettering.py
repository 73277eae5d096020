import string
import unicodedata

import numpy as np
import pytest
from scipy import ndimage

from gridlib import GridError, lettering


def pieces(text):
    return ndimage.label(lettering(text), np.ones((3, 3)))[1]


def test_every_letter_and_digit_is_one_piece_except_the_dotted_ones():
    counts = {character: pieces(character) for character in string.ascii_letters + string.digits}
    assert {character: count for character, count in counts.items() if count != 1} == {"i": 2, "j": 2}


def test_characters_never_touch():
    text = string.ascii_letters + string.digits + string.punctuation
    assert pieces(text) == sum(map(pieces, text))


def test_the_cells_that_lessons_count_are_the_same_everywhere():
    assert ndimage.label(lettering("Grid lines"))[1] == 27
    assert np.shape(lettering("Grid lines")) == (11, 47)


def test_hangul_falls_into_the_pieces_that_lesson_01_counts():
    assert [pieces(syllable) for syllable in "현수막"] == [5, 2, 3]
    assert pieces("현수막 ㅎㅏ GRID") == 10 + pieces("ㅎ") + 1 + 4
    assert lettering(unicodedata.normalize("NFD", "현수막")) == lettering("현수막")


def test_a_rare_syllable_has_a_shape_of_its_own():
    assert len({str(lettering(syllable)) for syllable in "똠뷁쀍햏힣"}) == 5


@pytest.mark.parametrize("text", ["", " "])
def test_blank_text_is_a_blank_grid(text):
    assert np.size(lettering(text)) and not np.any(lettering(text))


@pytest.mark.parametrize(
    ("text", "cause"), [("氷山", "'氷'"), ("a\nb", "English"), ("a" * 201, "at most 200")]
)
def test_text_that_cannot_be_drawn_is_refused(text, cause):
    with pytest.raises(GridError, match=cause):
        lettering(text)
