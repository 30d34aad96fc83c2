from tests.support.scenes import CAPTURE, about_to_capture


def test_only_the_host_starts_and_only_a_full_table(model):
    host = model.host()
    assert host.attempt("start") == "not_ready"
    guest = model.join()
    assert guest.attempt("start") == "not_host"
    assert host.attempt("start", first="red") == "bad_command"
    assert host.do("start", first="yellow").state["turn"] == "yellow"
    assert host.attempt("start") == "not_allowed"


def test_a_captured_pawn_is_placed_out_of_turn(model):
    position = about_to_capture(2, "yellow1")
    position["pawns"]["yellow2"] = "d9"
    green, yellow = model.playing(position=position)
    green.act(CAPTURE)
    assert (yellow.state["turn"], yellow.state["actor"]) == ("green", "yellow")
    assert yellow.act(yellow.view["legal"][0]).state["turn"] == "yellow"
