"""Any JSON at all, for fuzzing."""

from hypothesis import strategies as st

_WORDS = st.sampled_from(["green", "red", "table", "roll", "offer", "easy", "e4", "\x00", "\ud800"])
_LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | _WORDS
JUNK = st.recursive(
    _LEAVES,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(_WORDS | st.just("type"), inner, max_size=3)
    ),
    max_leaves=6,
)
