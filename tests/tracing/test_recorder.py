"""The recorder's changes, applied in turn, must rebuild the container."""

import random
from collections import deque

import pytest

from gridlib.tracing.memory import Holder
from gridlib.tracing.recorder import Container
from gridlib.tracing.source import Source

EDITS = {
    list: [list.append, lambda a, n: a.insert(n, n), lambda a, _: a and a.pop(), lambda a, _: a.sort()],
    deque: [deque.append, deque.appendleft, deque.rotate, lambda a, _: a and a.popleft()],
    set: [set.add, set.discard],
    dict: [lambda a, n: a.update({n % 3: n}), lambda a, n: a.pop(n, None)],
}


@pytest.mark.parametrize("kind", EDITS)
@pytest.mark.parametrize("seed", range(5))
def test_changes_rebuild_the_container(kind, seed):
    chance, value = random.Random(seed), kind()
    container = Container(value, 0)
    holder = Holder(container.kind, Source(()), (1, 1))
    for _ in range(200):
        for _ in range(chance.randint(0, 3)):
            chance.choice(EDITS[kind])(value, chance.randrange(6))
        container.notice(changes := [])
        for change in changes:
            holder.apply(change)
        assert kind(holder.items) == value
