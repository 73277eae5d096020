"""Tell the words of a cell from its code and markup, and replace the words.

A translation can change only what this module offers it. That is why a lesson's code exists once.
"""

import re
from collections.abc import Callable
from typing import Literal

from gridlib.language import N_, _
from gridlib.language.sections import SECTIONS
from gridlib.problems import ALIASES, problem_names

Kind = Literal["message", "prose", "heading", "option", "comment", "string", "listing"]
Translate = Callable[[Kind, str], str]

# Translators: These stand in every lesson: before a question, before an option's feedback, and on hints.
_STOCK = (N_("Predict."), N_("Right."), N_("No."), N_("Show the answer"), N_("Worked solution"))
_BLOCK = re.compile(
    r"""^```(?P<language>\S*)\n(?P<code>(?s:.*?))(?=^```$)```
    | ^(?P<markup>(?:</?(?:div|details|summary)\b|<!--).*)
    | ^\#+\ (?P<heading>.*)
    | (?P<quote>^>.*(?:\n>.*)*)
    | (?P<prose>^.+(?:\n(?!```|>|\#+\ |</?(?:div|details|summary)\b|<!--).*)*)""",
    re.MULTILINE | re.VERBOSE,
)
_SUMMARY = re.compile(r"<summary[^>]*>(?:<em>)?(?:[A-Z]\. )?(?P<words>.*?)(?:</em>)?</summary>")
_LEAD = re.compile(r"\*\*(Predict\.|Right\.|No\.|[A-Z]\.)\*\* ")
_PYTHON = re.compile(
    r"""^[%!].* | \#\ (?P<comment>.*)
    | (?P<prefix>\b[rbf]{1,2})?(?P<quotes>\"\"\"|'''|["'])(?P<string>(?s:\\.|.)*?)(?P=quotes)""",
    re.MULTILINE | re.VERBOSE,
)
_C_COMMENT = re.compile(r'"(?:\\.|[^"\\\n])*"|// (?P<comment>.*)')
_SHELL_COMMENT = re.compile(r"(?<!\S)# (?P<comment>.*)")
FIELD = re.compile(r"\{(?P<code>(?:[^{}]|\{[^{}]*\})*)\}")
"""A place in an f-string."""


def markdown(source: str, translate: Translate) -> str:
    """Markdown with its passages translated. The paragraphs between two pieces of markup are one passage."""

    def summary(found: re.Match[str]) -> str:
        if hint := re.fullmatch(r"Hint (\d+)", said := found["words"]):
            return _swap(found, "words", _("Hint {number}").format(number=hint[1]))
        return _swap(found, "words", _(said) if said in _STOCK else words("option", said, translate))

    def block(found: re.Match[str]) -> str:
        if found["code"] is not None:
            return _swap(found, "code", code(found["code"], translate, found["language"]))
        if heading := found["heading"]:
            # A report quotes this heading, so the two share one translation.
            is_shared = any(heading == one.heading for one in SECTIONS.values()) and _(heading) != heading
            return _swap(found, "heading", _(heading) if is_shared else words("heading", heading, translate))
        if found["quote"]:
            inner = markdown(re.sub(r"(?m)^> ?", "", found["quote"]), translate)
            return "\n".join(f"> {line}".rstrip() for line in inner.split("\n"))
        if found["markup"]:
            return _SUMMARY.sub(summary, found["markup"])
        if lead := _LEAD.match(found["prose"]):
            rest = words("prose", found["prose"][lead.end() :], translate)
            return f"**{_(lead[1])}** {rest}"
        return words("prose", found["prose"], translate)

    return _BLOCK.sub(block, source)


def code(source: str, translate: Translate, language: str = "python") -> str:
    """Code with its comments translated, and in Python also the strings that may be shown."""

    def token(found: re.Match[str]) -> str:
        if comment := found["comment"]:
            is_directive = re.match(r"(noqa|fmt|type):|NBVAL", comment)
            return found[0] if is_directive else _swap(found, "comment", words("comment", comment, translate))
        if not (text := found.groupdict().get("string")) or _is_code(found):
            return found[0]
        text = words("string", text, translate)
        if "f" in (found["prefix"] or ""):
            text = FIELD.sub(lambda field: _swap(field, "code", code(field["code"], translate)), text)
        return _swap(found, "string", text)

    if re.match(r"%%writefile .*\.(c|cpp|java)\n", source) or language in ("c", "cpp", "c++", "java"):
        return _C_COMMENT.sub(token, source)
    if language == "python" or source.startswith("%%"):
        return _PYTHON.sub(token, source)
    if language in ("sh", "bash"):
        return _SHELL_COMMENT.sub(token, source)
    return words("listing", source, translate)


def _is_code(string: re.Match[str]) -> bool:
    """Whether a string is plainly not for reading: a grid, a path, an option's value or a problem's name."""
    before, text = string.string[: string.start()], string["string"]
    return bool(
        {"r", "b"} & set(string["prefix"] or "")
        or re.fullmatch(r"[^\s{]*/\S*|__\w+__|\w+(\.\w+)+", text)
        or before.endswith(("look=", "log=", "starter=", "float("))
        or (re.search(r"gridlib\.\w+\(\s*$", before) and text in (*problem_names(), *ALIASES))
    )


def words(kind: Kind, text: str, translate: Translate) -> str:
    """Offer a text without the space around it, unless it holds no word."""
    formal = rf"{FIELD.pattern}|\\x..|\\." if kind == "string" else r"`[^`]*`|<code>.*?</code>"
    if not re.search(r"[A-Za-z]{2}", re.sub(formal, " ", text)):
        return text
    return text.replace(text.strip(), translate(kind, text.strip()))


def _swap(found: re.Match[str], group: str, text: str) -> str:
    """The whole match, with other text in one group."""
    return (
        found.string[found.start() : found.start(group)] + text + found.string[found.end(group) : found.end()]
    )
