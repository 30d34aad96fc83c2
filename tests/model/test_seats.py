"""Nobody loses a seat, a turn or a role except as documented."""

import pytest

from app.platform.refusal import RefusalError
from app.rooms.model.access import Readers
from tests.support.model import Member
from tests.support.scenes import ROLL

HOUR, DAY = 3600, 24 * 3600


def taken_over(model, holder, *voters):
    taker = model.watch()
    seat = holder.seat
    holder.close()
    model.advance(60)
    taker.do("claim", seat=seat)
    for voter in voters:
        voter.do("vote", agree=True)
    assert taker.seat == seat
    return taker


def test_a_seat_can_be_asked_for_only_after_a_minute_away(model):
    south, north = model.playing("loufok")
    twin = model.watch()
    north.close()
    model.advance(59)
    assert twin.attempt("claim", seat="north") == "not_allowed"
    assert "claimable" not in south.view["seats"]["north"]
    model.advance(1)
    assert south.view["seats"]["north"]["claimable"] is True
    assert twin.attempt("claim", seat="north") == "ack"


def test_a_holder_who_came_back_is_not_outvoted_as_their_line_drops_again(model):
    south, north = model.playing("loufok")
    twin = model.watch()
    north.close()
    model.advance(60)
    twin.do("claim", seat="north")
    north.connect().close()
    south.do("vote", agree=True)
    assert (north.seat, twin.seat) == ("north", None)


def test_in_a_slow_room_it_takes_two_days_which_outlast_restarts(model):
    _, north = model.playing("loufok", pace="slow")
    twin = model.watch()
    model.advance(5 * DAY)
    north.close()
    model.advance(2 * DAY - 1)
    assert twin.attempt("claim", seat="north") == "not_allowed"
    model.reload()
    assert twin.attempt("claim", seat="north") == "not_allowed"
    model.advance(HOUR + 1)
    assert twin.attempt("claim", seat="north") == "ack"


def test_the_former_holder_takes_the_seat_back_and_the_taker_cannot(model):
    south, north = model.playing("loufok")
    taker = taken_over(model, north, south)
    assert north.view["seats"]["north"]["former"]["person"] == north.person
    assert north.me["former"] == "north"
    assert north.connect().do("resume").seat == "north"
    assert (taker.seat, taker.attempt("resume")) == (None, "not_allowed")
    assert "former" not in north.view["seats"]["north"]
    assert [e["seat"] for e in model.events if e["type"] == "handover"] == ["north", "north"]


def test_a_seat_that_the_taker_left_to_a_bot_can_be_taken_back(model):
    green, red, yellow, blue = model.playing(players=4)
    taken_over(model, blue, green, red, yellow).do("resign")
    assert blue.do("resume").seat == "blue"
    assert (model.room.conduct.resigned, len(model.room.spectators())) == ({}, 1)


def test_a_seat_cannot_be_taken_back_once_the_game_is_over(model):
    south, north = model.playing("loufok")
    taken_over(model, north, south).do("resign")
    assert north.attempt("resume") == "not_allowed"


def test_a_new_holder_gets_no_whisper_or_offer_that_was_meant_for_the_former(model):
    green, red, yellow, blue = model.playing(players=4)
    green.do("alliance", op="offer", seat="red")
    taker = taken_over(model, red, green, yellow, blue)
    assert green.attempt("chat", text="psst", to="red", person=red.person) == "recipient_changed"
    assert green.attempt("alliance", op="offer", seat="red", person=red.person) == (
        "recipient_changed"
    )
    assert (taker.view["offers"], taker.chat) == ([], [])
    assert green.attempt("chat", text="hi", to="red", person=taker.person) == "ack"


def test_a_whisper_to_someone_who_resigned_says_so(model):
    green, red, *_ = model.playing(players=4)
    red.do("resign")
    assert green.attempt("chat", text="psst", to="red", person=red.person) == "recipient_changed"


@pytest.mark.parametrize(
    ("fields", "pace"),
    [
        ({}, "live"),
        ({"clock": HOUR - 1}, "live"),
        ({"clock": HOUR}, "slow"),
        ({"clock": DAY, "pace": "live"}, "live"),
        ({"pace": "slow"}, "slow"),
    ],
)
def test_the_pace_follows_the_clock_unless_it_is_named(model, fields, pace):
    assert model.host(**fields).view["pace"] == pace


def test_a_slow_room_is_never_stalled_and_its_clock_costs_one_turn(model):
    green, yellow = model.playing(clock=DAY)
    assert green.attempt("configure", pace="live") == "not_allowed"
    green.close()
    model.advance(DAY - 1)
    assert ("stalled" in yellow.view, yellow.attempt("standin", seat="green")) == (
        False,
        "not_allowed",
    )
    model.advance(1)
    model.bot_plays_turn()
    yellow.play_turn().do("resign")
    seats = yellow.view["games"][0]["seats"]
    assert [seats[seat]["stood_in"] for seat in seats] == [1, 0]
    assert [e.get("standin") for e in model.events if e["type"] == "roll"] == ["green", None]


def test_standing_in_and_resuming_leave_the_deadline(model):
    green, yellow = model.playing(clock=120)
    deadline = green.view["clock"]["deadline"]
    model.advance(61)
    yellow.do("standin", seat="green")
    assert green.do("resume").view["clock"]["deadline"] == deadline


def test_a_turn_has_twenty_undos_and_can_then_be_finished(model):
    south, north = model.playing("loufok", rules={})

    def legs():
        return [action for action in south.view["legal"] if action["type"] == "leg"]

    while south.act({"type": "roll", "dice": 2}).state["phase"] != "move":
        south.play_turn()
        north.play_turn()
    short = min(legs(), key=lambda leg: int(leg["to"][1:]))
    for _ in range(20):
        south.act(short).act({"type": "undo"})
    south.act(short)
    assert (south.view["legal"], south.view["undos_spent"]) == (legs(), True)
    assert south.attempt("act", ply=south.state["ply"], action={"type": "undo"}) == "limit_reached"
    own = model.views.own(model.room, "south", guide=True)
    assert len(own["guide"]["previews"]) == len(own["legal"])
    assert south.play_turn().state["turn"] == "north"
    assert model.room.timing.timer.undos == 0


def test_the_hosts_minute_starts_when_someone_waits_and_the_role_comes_back(model):
    host = model.host(players=4).close()
    model.advance(600)
    guest = model.join()
    model.advance(59)
    assert guest.view["host"] == "green"
    model.advance(1)
    assert guest.view["host"] == "red"
    host.connect()
    model.advance(0)
    assert guest.view["host"] == "green"


def test_the_last_person_to_resign_ends_the_game_and_can_play_again(model):
    alone = model.host(players=4, bots="easy").do("start", first="green").act(ROLL).do("resign")
    game = alone.view["games"][0]
    assert (alone.view["status"], alone.seat, game["seats"]["green"]["resigned"]) == (
        "over",
        "green",
        True,
    )
    assert model.record()["winner"] == game["winner"] != "green"
    assert alone.do("rematch").do("start").view["status"] == "playing"


def test_a_game_that_an_older_release_left_to_bots_is_wound_up(model):
    alone = model.host(players=4, bots="easy").do("start", first="green")
    model.log.append(
        f'{{"v":1,"seq":3,"at":{model.now},"command":{{"type":"leave_to_bot"}},'
        f'"by":"{alone.person}","seat":"green"}}'
    )
    model.reload()
    model.advance(0)
    assert (alone.view["status"], alone.view["proposers"]) == ("over", ["green"])
    assert model.record()["log"][-1] == {"seat": "green", "action": {"type": "resign"}, "draws": []}


def test_a_result_keeps_whoever_resigned_or_left(model):
    players = model.playing(players=4)
    players[0].do("resign").do("leave")
    model.bot_plays_turn()
    for player in players[1:]:
        player.do("resign")
    green = players[3].view["games"][0]["seats"]["green"]
    assert green == {
        "person": players[0].person,
        "name": "Zoé",
        "resigned": True,
        "stood_in": 1,
        "unrated": "short",
    }


def test_who_starts_follows_the_person_and_everyone_sees_it(model):
    green, yellow = model.seated()
    assert green.attempt("configure", starter="nobody") == "bad_command"
    green.do("configure", starter=yellow.person)
    assert yellow.view["starter"] == "yellow"
    assert green.do("start").state["turn"] == "yellow"
    yellow.do("resign")
    green.do("rematch", seat="yellow")
    assert yellow.do("ready").view["starter"] == yellow.seat == "green"
    assert "starter" not in green.do("configure", starter="").view


def test_a_rematch_can_be_declined(model):
    green, yellow = model.finished()
    assert yellow.attempt("decline") == "not_allowed"
    green.do("rematch")
    assert yellow.do("decline").seat is None
    assert (green.view["seats"]["yellow"], green.chat[-1]["line"]) == ({}, "no_rematch")


def test_a_removed_browser_stays_out_until_the_host_relents_and_stays_muted(model):
    host = model.host()
    pest = model.watch("Pest", browser="pest's").do("chat", text="spam")
    friend = model.watch("Friend").do("mute", person=pest.person)
    host.do("remove", person=pest.person)
    for way_in in (model.join, model.watch):
        with pytest.raises(RefusalError, match="removed"):
            way_in("Other", browser="pest's")
    assert [person["name"] for person in host.view["removed"]] == ["Pest"]
    assert "removed" not in model.join().view
    host.do("readmit", person=pest.person)
    model.watch("Other", browser="pest's").do("chat", text="more spam")
    assert friend.texts == []


def test_the_host_hides_and_removes_someone_who_has_left(model):
    host, guest = model.seated()
    guest.do("chat", text="rude").do("leave")
    assert host.do("remove", person=guest.person, hide=True).texts == []
    assert Readers(model.room).refusal([guest.person]).code == "removed"
    assert host.do("hide", person=guest.person, hidden=False).texts == ["rude"]


def test_removing_a_guest_of_the_hosts_own_tablet_leaves_the_tablet_welcome(model):
    host = model.host(browser="tablet")
    host.do("remove", person=model.join(browser="tablet").person)
    assert model.join(browser="tablet").seat == "yellow"


def test_nobody_without_a_name_reads_the_spectators_during_a_game(model):
    green, _ = model.playing()
    model.watch().do("chat", text="she should bomb")
    assert Member(model, None).texts == []
    green.do("resign")
    assert Member(model, None).texts == ["she should bomb"]


def test_the_host_cannot_remove_someone_who_may_take_their_seat_back(model):
    south, north = model.playing("loufok")
    taken_over(model, north, south)
    assert south.attempt("remove", person=north.person) == "not_allowed"


def test_taking_a_seat_back_leaves_the_taker_their_own_points(model):
    winner, other = model.finished()
    winner.do("rematch").do("stand")
    newcomer = model.join("Eve")
    other.do("ready").do("start")
    newcomer.close()
    model.advance(60)
    winner.do("claim", seat="green")
    other.do("vote", agree=True)
    newcomer.do("resume")
    assert [model.room.people[who.person].wins for who in (winner, newcomer)] == [1, 0]


def test_whoever_resigned_claims_no_other_seat(model):
    _, red, yellow, _ = model.playing(players=4)
    red.do("resign")
    yellow.close()
    model.advance(60)
    assert red.attempt("claim", seat="yellow") == "not_allowed"


def test_a_claim_ends_with_the_person_that_it_was_made_against(model):
    host, guest = model.seated()
    guest.close()
    model.advance(60)
    model.watch().do("claim", seat="yellow")
    host.do("remove", seat="yellow")
    assert "claim" not in model.join("New").view
