"""Hold a declaration to its annotations, so that a number in quotes is refused before it is used."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from numbers import Integral, Real
from types import UnionType
from typing import Any, Union, get_args, get_origin

_WIDER: dict[object, type] = {int: Integral, float: Real, bool: object, Any: object}
"""What else may stand for a type: a NumPy number, or anything as a truth value."""


def misfits(declaration: Any) -> Iterator[tuple[str, Any]]:
    """The name and the value of each field of the wrong type, also in the dataclasses that it holds.

    >>> from gridlib.grids.format import Format
    >>> list(misfits(Format(origin="1")))
    [('origin', '1')]
    """
    for field in fields(declaration):
        value = getattr(declaration, field.name)
        if not _fits(value, field.type) and (value or field.default):  # None may stand for an empty default.
            yield field.name, value
        for part in filter(is_dataclass, value if isinstance(value, list | tuple) else [value]):
            yield from () if isinstance(part, type) else misfits(part)


def _fits(value: Any, annotation: Any) -> bool:
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if not isinstance(value, _WIDER.get(kind, kind)):
        return False
    if kind is Mapping:
        return all(_fits(item, parts[1]) for item in value.values())
    return kind is not Sequence or all(_fits(item, parts[0]) for item in value)
