"""Fixtures for the tests of more than one package."""

import numpy as np
import pytest

from gridlib.components.kernels import Kernel


@pytest.fixture(params=["interpreted", "compiled"])
def both_ways(request, monkeypatch):
    """Run a test with the kernels as plain Python, which also checks every index, and again compiled."""
    monkeypatch.setattr(Kernel, "patience", float("inf") if request.param == "interpreted" else 0)


@pytest.fixture(
    params=[
        "bool",
        "int8",
        "uint8",
        "int16",
        "uint16",
        ">i4",
        "int32",
        "uint32",
        "int64",
        "uint64",
        "float32",
    ]
)
def array_forms(request):
    """A function from a grid to read-only copies in one dtype: plain, Fortran, strided and reversed."""

    def forms(grid):
        array = np.array(grid).astype(request.param)
        strided = array.repeat(2, axis=0).repeat(3, axis=1)[::2, ::3]
        copies = [array, np.asfortranarray(array), strided, array[::-1, ::-1].copy()[::-1, ::-1]]
        for copy in copies:
            copy.flags.writeable = False
        return copies

    return forms
