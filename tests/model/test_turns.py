from app.rooms.model.commands import timed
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


def test_a_table_is_at_ease_until_someone_leaves_or_waits_a_minute(model):
    def at_ease():
        return timed.at_ease(model.room, model.attendance, model.now)

    green, yellow = model.playing()
    model.advance(59)
    assert at_ease()
    model.advance(1)
    assert green.view["stalled"]
    assert not at_ease()
    green.act({"type": "roll"})
    assert at_ease()
    model.attendance.depart(yellow.person, model.now)
    assert not at_ease()
