from tests.support.clients import bearer, close_code, cookie_of, synced
from tests.support.scenes import ROLL, finished, sensible


def gone(player, witness):
    seat = player.seat
    player.close()
    witness.until(lambda p: not p.view["seats"][seat]["online"])


def test_a_stand_in_plays_for_someone_who_stalls_until_they_take_the_seat_back(site):
    green, yellow = site.playing()
    yellow.do("chat", text="psst", to="green")
    site.server.advance(59)
    assert yellow.attempt("standin", seat="green") == "not_allowed"
    site.server.advance(1)
    assert yellow.sync().view["stalled"] is True
    assert site.watch(green.room).attempt("standin", seat="green") == "not_allowed"
    yellow.do("standin", seat="green").until(lambda p: p.view["legal"])
    assert yellow.view["seats"]["green"]["standin"] is True
    assert "standin" not in green.do("resume").view["seats"]["green"]
    while yellow.sync().view["legal"]:
        yellow.do("act", **sensible(yellow.view))
    site.server.advance(1)
    assert (green.sync().view["legal"], green.texts) == ([ROLL], ["psst"])
    green.do("resign")
    log = site.get(f"/api/rooms/{green.room}/games/1").json()["log"]
    assert [entry.get("by") for entry in log[1:4]] == ["bot", "bot", None]


def test_someone_long_gone_is_stalled_as_soon_as_their_turn_comes(site):
    green, yellow = site.playing()
    gone(yellow, green)
    site.server.advance(60)
    while green.sync().view["legal"]:
        green.do("act", **sensible(green.view))
    assert green.view["stalled"] is True


def test_a_stand_in_leaves_offers_for_its_player(site):
    green, red, *_ = site.playing(players=4)
    red.do("alliance", op="offer", seat="green")
    site.server.advance(60)
    red.do("standin", seat="green").until(lambda p: p.view["legal"])
    assert red.view["offers"] == [{"from": "red", "to": "green"}]
    assert [message["seat"] for message in green.sync().chat] == ["red"]


def test_a_private_link_moves_a_seat_and_the_old_ones_can_be_revoked(site):
    green, _ = site.playing()
    path = f"/api/rooms/{green.room}"
    assert site.post(f"{path}/link").status_code == 401
    link = site.post(f"{path}/link", headers=bearer(green.token)).json()
    assert link["url"] == f"{site.url}/r/{green.room}#key={link['token']}"
    assert link["qr"].startswith("data:image/svg+xml")
    phone = site.connect(
        green.room, headers=cookie_of(site.post(f"{path}/adopt", token=link["token"]))
    )
    assert phone.act(ROLL).seat == "green"

    phone.do("revoke")
    assert close_code(green.socket) == 4401
    for token in (green.token, link["token"]):
        assert site.post(f"{path}/adopt", token=token).json()["code"] == "bad_token"
    assert phone.do("chat", text="mine alone").texts == ["mine alone"]


def test_links_are_bounded_and_never_push_out_the_first_credential(site):
    host = site.host()
    path = f"/api/rooms/{host.room}"
    links = [site.post(f"{path}/link", headers=bearer(host.token)).json() for _ in range(21)]
    assert site.post(f"{path}/adopt", token=links[0]["token"]).status_code == 401
    assert site.connect(host.room, links[1]["token"]).seat == site.again(host).seat == "green"


def test_the_table_hands_a_lost_seat_back_without_its_whispers(site):
    green, red, yellow, blue = finished(site, 4)
    red.do("chat", text="psst", to="green")
    stranger = site.watch(green.room, "Zoé")
    assert stranger.attempt("claim", seat="green") == "not_allowed"
    gone(green, stranger)
    gone(blue, stranger)
    site.server.advance(60)
    stranger.do("claim", seat="green")
    assert stranger.attempt("vote", agree=True) == "not_allowed"
    assert red.do("vote", agree=True).view["claim"]["agreed"] == ["red"]
    yellow.do("vote", agree=True)
    assert (stranger.sync().seat, stranger.texts) == ("green", [])
    assert (stranger.view["seats"]["green"]["wins"], "claim" in stranger.view) == (1, False)


def test_one_no_ends_a_claim(site):
    green, red, yellow, _ = site.playing(players=4)
    stranger = site.watch(green.room)
    gone(green, stranger)
    site.server.advance(60)
    stranger.do("claim", seat="green")
    red.do("vote", agree=True)
    yellow.do("vote", agree=False)
    assert [("claim" in v.view, v.seat) for v in synced([stranger])] == [(False, None)]


def test_a_holder_who_comes_back_must_agree_too(site):
    green, yellow = site.playing()
    stranger = site.watch(green.room)
    gone(green, stranger)
    site.server.advance(60)
    stranger.do("claim", seat="green")
    back = site.again(green)
    yellow.do("vote", agree=True)
    assert (back.sync().seat, stranger.sync().seat) == ("green", None)
