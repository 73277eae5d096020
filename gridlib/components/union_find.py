"""Union-find for kernels. `parent[item]` leads towards the root, which stands for the item's whole set."""

from gridlib.components.bits import Word
from gridlib.components.kernels import helper
from gridlib.grids.grid import Array


@helper
def find(parent: Array, item: Word) -> Word:
    """The root of an item's set. Each step also halves the path, for the next search."""
    while parent[item] != item:
        parent[item] = parent[parent[item]]
        item = parent[item]
    return item


@helper
def union(parent: Array, one: Word, other: Word) -> Word:
    """Join two sets, and say whether they were apart. The smaller root wins, so parents come first."""
    one, other = parent[one], parent[other]
    if one == other:
        return False
    one, other = find(parent, one), find(parent, other)
    parent[max(one, other)] = min(one, other)
    return one != other
