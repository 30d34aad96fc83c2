import pytest


@pytest.mark.parametrize("proposal", [{"seat": "pink"}, {"game": "chess"}, {"players": 3}])
def test_an_impossible_proposal_is_refused(model, proposal):
    assert model.finished()[0].attempt("rematch", **proposal) == "bad_command"


def test_anyone_may_propose_after_a_minute(model):
    _, yellow = model.finished()
    model.advance(59)
    assert yellow.attempt("rematch") == "not_winner"
    model.advance(1)
    assert yellow.view["proposers"] == ["green", "yellow"]
    assert yellow.do("rematch").view["host"] == "yellow"
