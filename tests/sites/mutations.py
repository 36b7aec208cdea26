"""Damaged copies of a JSON document."""

import json

from hypothesis import strategies as st

_ODD = st.sampled_from(
    [None, True, -1, 10**30, 1e308, "", "x", "\ud83d", "9" * 5000, [], [None], [[1]], {}, {"": None}]
)


def _slots(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from _slots(node[key])


@st.composite
def mutated(draw, document):
    copy = json.loads(json.dumps(document))
    for holder, key in draw(st.lists(st.sampled_from(list(_slots(copy))), min_size=1, max_size=4)):
        holder[key] = draw(_ODD)
    return copy
