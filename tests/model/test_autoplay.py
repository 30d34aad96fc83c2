from app.rooms.model import waiting
from engine.verify import verify
from tests.support.scenes import CAPTURE, about_to_capture

DAY = 24 * 3600


def test_it_starts_on_in_a_slow_room_for_those_who_asked(model):
    green, yellow = model.seated()
    assert "autoplay" not in green.view
    green.do("configure", pace="slow")
    assert green.view["autoplay"] == yellow.view["autoplay"] == {"roll": True, "place": True}
    assert green.do("autoplay", place=False).view["autoplay"] == {"roll": True}


def test_formalities_are_played_told_and_counted_as_no_stand_in(model):
    position = about_to_capture(2, "yellow1")
    position["pawns"]["yellow2"] = "d9"
    green, yellow = model.playing(position=position)
    yellow.do("autoplay", roll=True, place=True)
    green.act(CAPTURE)
    while waiting.automatic(model.room):
        model.bot_moves()
    assert (yellow.state["phase"], waiting.chooser(model.room)) == ("move", yellow.person)
    assert {e["type"] for e in model.events if e.get("auto") == "yellow"} >= {"place", "roll"}
    green.do("resign")
    record = model.record()
    assert [(line.get("auto"), line.get("by")) for line in record["log"][2:4]] == [
        (True, "bot"),
        (True, None),
    ]
    assert (record["seats"]["yellow"]["stood_in"], verify(record).winner) == (0, "yellow")


def test_a_choice_of_dice_is_never_made_for_anyone(model):
    south, _ = model.playing("loufok")
    south.do("autoplay", roll=True, place=True)
    assert not waiting.automatic(model.room)
