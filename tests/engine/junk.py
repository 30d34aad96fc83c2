"""Hypothesis strategies for JSON that is wrong."""

import copy

from hypothesis import settings
from hypothesis import strategies as st

fuzz = settings(max_examples=150, deadline=None, derandomize=True, database=None)

_PLAUSIBLE = ["move", "roll", "leg", "pass", "start", "resign", "green", "south", "e5", "rescue"]
_PLAUSIBLE += ["taken", "green1", "south1", "a10", "attack", "loufok", "\ud800", ""]

junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 13)
    | st.just(10**40)
    | st.floats()
    | st.sampled_from(_PLAUSIBLE),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["type", *_PLAUSIBLE]), inner, max_size=3)
    ),
    max_leaves=4,
)


def spoil(data, value):
    """A copy of `value` with one part, at any depth, removed or replaced by junk."""
    node = value = copy.deepcopy(value)
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 3))):
            break
        node = node[key]
    if data.draw(st.integers(0, 4)):
        node[key] = data.draw(junk)
    else:
        del node[key]
    return value
