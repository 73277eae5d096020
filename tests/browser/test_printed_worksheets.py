import re

import pytest

from gridlib.course.worksheets import write_worksheets


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_variant_prints_on_one_page(page, paper, tmp_path):
    for _, *paths in write_worksheets(tmp_path, seed=1, variants=5):
        for path in paths:
            page.set_content(path.read_text(encoding="utf-8"))
            assert page.evaluate(
                "[...document.querySelectorAll('article')].every(one => one.scrollWidth <= one.clientWidth)"
            )
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 5
