"""A problem without its solution. It has a fixed set of tests, with their answers."""

import json
import lzma
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, NoReturn

from gridlib.grids.case import Case, Input
from gridlib.language import _
from gridlib.problems.problem import Problem, ProblemError
from gridlib.problems.schema import Schema
from gridlib.running import Program, Script


class Known(NamedTuple):
    """What the teacher's solution did on one input."""

    answer: str
    depth: int | None
    seconds: float


class Contents(NamedTuple):
    suite: str
    """As JSON."""
    known: dict[str, Known]
    """By the text of the input."""

    def packed(self) -> str:
        """Compressed, and not encrypted."""
        return b64encode(lzma.compress(json.dumps(self).encode(), preset=2)).decode()


def refuse_to_solve(*_arguments: Any) -> NoReturn:
    raise ProblemError(_("a handout has no solution; it can only check a program"))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Handout(Problem):
    """What `gridlib handout` writes. A check with it keeps to the inputs whose answers it has."""

    plain: Any = refuse_to_solve
    tests: str = field(repr=False)
    """The packed contents."""

    @cached_property
    def contents(self) -> Contents:
        try:
            suite, known = json.loads(lzma.decompress(b64decode(self.tests)))
            return Contents(suite, {text: Known(*one) for text, one in known.items()})
        except (ValueError, TypeError, lzma.LZMAError):
            message = _("the handout of {name} is damaged; download it again")
            raise ProblemError(message.format(name=self.name)) from None

    @cached_property
    def schema(self) -> Schema:
        return _KnownInputs(**vars(super().schema), handout=self)

    @cached_property
    def reference(self) -> Program:
        """It is never run, and holds nothing in which to make a slip."""
        return Script("", entry="plain")


@dataclass(frozen=True, eq=False)
class _KnownInputs(Schema):
    handout: Handout

    def allows(self, cases: Input) -> bool:
        return bool(cases) and self.format.write(cases) in self.handout.contents.known

    def objection(self, case: Case) -> str | None:
        if objection := super().objection(case):
            return objection
        return None if self.allows((case,)) else _("The handout has answers only for its own tests.")
