from hypothesis import given
from hypothesis import strategies as st

from app.rooms.views.patch import diff
from tests.support.clients import merge

KEYS = st.sampled_from("abc")
LEAVES = st.integers(0, 2) | KEYS | st.lists(KEYS, max_size=2)
VIEWS = st.dictionaries(KEYS, st.recursive(LEAVES, lambda inner: st.dictionaries(KEYS, inner)))


@given(VIEWS, VIEWS)
def test_a_patch_gives_the_new_view_and_is_empty_only_if_nothing_changed(old, new):
    patch = diff(old, new)
    assert merge(old, patch) == new
    assert (patch == {}) == (old == new)


def test_a_patch_holds_only_what_changed():
    old = {"pawns": {"a": "e1", "b": "f1"}, "die": 3}
    assert diff(old, {"pawns": {"a": "e4", "b": "f1"}}) == {"pawns": {"a": "e4"}, "die": None}
