"""A host who doesn't play, pauses, and replacing a troll."""

from tests.support.scenes import ROLL


def evening(model, players=2, **fields):
    host = model.host(watch=True, title="  Club   night ", players=players, **fields)
    seated = [model.join(f"P{n}") for n in range(players)]
    host.do("start", first="green", nonce="ignored")
    return host, *seated


def test_a_host_with_no_seat_keeps_the_controls_through_a_rematch(model):
    host, green, yellow = evening(model)
    view = green.view
    assert (view["title"], view["organiser"]["name"], "host" in view) == (
        "Club night",
        "Zoé",
        False,
    )
    assert green.attempt("configure", closed=True) == "not_host"
    yellow.do("resign")
    green.do("rematch")
    yellow.do("ready")
    host.do("start").do("configure", title="", bot_speed="fast")
    assert ("title" in green.view, green.view["bot_speed"]) == (False, "fast")
    green.do("resign")
    assert host.do("rematch", game="loufok").view["order"] == ["south", "north"]
    assert (green.seat, yellow.seat, host.attempt("start")) == ("south", "north", "not_ready")


def test_a_host_can_give_up_the_seat_and_keep_the_role(model):
    host, guest = model.seated()
    host.do("stand", keep_host=True).do("bot", seat="green", level="easy").do("start")
    assert host.attempt("configure", title="x" * 61) == "bad_command"
    host.do("leave")
    assert guest.view["host"] == "yellow"


def test_an_organiser_who_is_away_lends_the_role_and_gets_it_back(model):
    host, green, _ = evening(model)
    host.close()
    model.advance(60)
    assert green.view["host"] == "green"
    host.connect()
    model.advance(0)
    assert green.view["organiser"]["person"] == host.person


def test_only_the_host_makes_announcements_which_all_read(model):
    host, green, _ = evening(model)
    spectator = model.watch()
    host.do("chat", text="Ten minutes left").do("chat", text="among us", to="spectators")
    assert [(m["text"], m["announcement"]) for m in green.chat] == [("Ten minutes left", True)]
    assert spectator.attempt("chat", text="me too", announce=True) == "not_allowed"
    assert green.attempt("chat", text="me too", announce=True) == "not_host"


def test_a_pause_stops_the_game_and_the_clock_for_half_an_hour_at_most(model):
    host, green, yellow = evening(model, clock=120)
    model.advance(50)
    assert yellow.attempt("hold") == "not_host"
    host.do("hold")
    model.advance(1799)
    view = green.view
    assert (view["held"], view["clock"], "stalled" in view) == (True, {"seconds": 120}, False)
    assert green.attempt("act", ply=0, action=ROLL) == "paused"
    model.advance(1)
    assert green.act(ROLL).view["clock"]["deadline"] - model.now == 70_000
    outcomes = [host.do("hold", held=False).attempt("hold") for _ in range(10)]
    assert outcomes == ["ack"] * 9 + ["limit_reached"]


def test_a_troll_is_replaced_only_if_the_other_players_agree(model):
    green, red, yellow, troll = model.playing(players=4)
    green.do("replace", seat="blue")
    assert troll.attempt("second", agree=False) == green.attempt("second", agree=True) != "ack"
    red.do("second", agree=True)
    assert "motion" not in yellow.do("second", agree=False).view
    green.do("replace", seat="blue")
    red.do("second", agree=True)
    assert yellow.do("second", agree=True).view["seats"]["blue"]["bot"] == "medium"
    assert (troll.seat, troll.attempt("resume")) == (None, "not_allowed")
    for player in (green, red, yellow):
        player.do("resign")
    blue = troll.view["games"][0]["seats"]["blue"]
    assert (blue["name"], blue["replaced"], "resigned" in blue) == ("Émile", True, False)


def test_a_host_cannot_replace_their_only_opponent(model):
    assert model.playing()[0].attempt("replace", seat="yellow") == "not_allowed"


def test_a_whisper_is_never_announced(model):
    green, yellow = model.playing()
    assert green.attempt("chat", text="psst", to="yellow", announce=True) == "bad_command"
    assert yellow.chat == []


def test_someone_who_is_host_for_a_while_cannot_keep_the_role(model):
    model.host(watch=True).close()
    guest = model.join()
    model.advance(60)
    assert guest.attempt("stand", keep_host=True) == "not_allowed"
