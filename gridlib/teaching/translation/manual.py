"""The pages of the manual that are translated. README.ko.md is made from README.md and docs/ko.po."""

import os
import re
from pathlib import Path

from gridlib.teaching.translation import passages
from gridlib.teaching.translation.passages import Kind, Translate

PAGES = (Path("README.md"), Path("docs/learning/install.md"), Path("docs/teaching/guide.md"))
# A paragraph, a row of a table and an item of a list are each a passage, since they change one at a time.
_PART = re.compile(r"^\|.*|^.+(?:\n(?!\||- |\d+\. ).+)*", re.MULTILINE)
_LINK = re.compile(r"(?<=\]\()(?!https?:)[^)#]+")


def twin_page(page: Path, language: str) -> Path:
    """A page's twin lies beside it, so that its links still lead to the same places."""
    return page.with_suffix(f".{language}.md")


def make_page(root: Path, page: Path, language: str, translate: Translate) -> str:
    """The text of a page's twin. `root` is the top of the repository."""

    def in_parts(kind: Kind, text: str) -> str:
        if kind == "heading":  # Links keep their English anchors.
            anchor = re.sub(r"[^\w-]", "", text.lower().replace(" ", "-"))
            return f'<a id="{anchor}"></a>{translate(kind, text)}'
        return _PART.sub(lambda part: passages.words(kind, part[0], translate), text)

    def redirect(link: re.Match[str]) -> str:
        address, target = Path(link[0]), Path(os.path.normpath(page.parent / link[0]))
        if target == twin_page(page, language):
            return page.name
        if target in PAGES:
            return twin_page(address, language).as_posix()
        if target.parent == Path("notebooks") and target.suffix == ".ipynb":
            return (address.parent / language / address.name).as_posix()
        return link[0]

    text = _LINK.sub(redirect, passages.markdown((root / page).read_text("utf-8"), in_parts))
    return f"<!-- gridlib translate makes this page from {page.name} and docs/{language}.po. -->\n{text}"
