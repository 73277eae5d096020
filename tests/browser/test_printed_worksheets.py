import re

import pytest

from gridlib.course.worksheets import write_worksheets
from gridlib.language import set_language


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("language", ["en", pytest.param("ko", marks=pytest.mark.exhaustive)])
def test_each_variant_prints_on_one_page(page, paper, language, restored_language, tmp_path):
    set_language(language)
    for _, *paths in write_worksheets(tmp_path, seed=1, variants=5):
        for path in paths:
            page.set_content(path.read_text(encoding="utf-8"))
            assert page.evaluate(
                "[...document.querySelectorAll('article')].every(one => one.scrollWidth <= one.clientWidth)"
            )
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 5
