from tests.support.clients import bearer, close_code, open_socket, synced


def test_a_host_who_leaves_passes_the_role_on(site):
    green, yellow = site.seated()
    green.do("leave")
    assert close_code(green.socket) == 4401
    assert (yellow.sync().view["host"], yellow.view["seats"]["green"]) == ("yellow", {})


def test_a_host_who_is_gone_for_a_minute_passes_the_role_on(site):
    green, yellow = site.seated()
    green.close()
    yellow.until(lambda p: not p.view["seats"]["green"]["online"])
    site.server.advance(59)
    assert yellow.sync().view["host"] == "green"
    site.server.advance(1)
    assert yellow.sync().do("start").view["host"] == "yellow"


def test_the_host_seats_and_removes_bots_and_removes_players(site):
    host = site.host(players=4)
    guest = site.join(host.room)
    assert guest.attempt("bot", seat="blue", level="easy") == "not_host"
    assert guest.attempt("remove", seat="green") == "not_host"
    assert host.attempt("bot", seat="red", level="easy") == "seat_taken"
    assert host.attempt("bot", seat="blue", level="genius") == "bad_command"
    assert host.do("bot", seat="blue", level="hard").view["seats"]["blue"]["bot"] == "hard"
    seats = host.do("remove", seat="blue").do("remove", seat="red").view["seats"]
    assert (seats["blue"], seats["red"], close_code(guest.socket)) == ({}, {}, 4401)


def test_the_host_removes_a_spectator_and_closes_the_room_to_new_ones(site):
    green, _ = site.playing()
    pest, friend = site.watch(green.room, "Pest"), site.watch(green.room, "Friend")
    green.do("remove", person=pest.person).do("configure", closed=True)
    assert close_code(pest.socket) == 4401
    refusal = site.post(f"/api/rooms/{green.room}/watch", name="Pest")
    assert (refusal.status_code, refusal.json()["code"]) == (403, "room_closed")
    nameless = open_socket(site.url, green.room)
    nameless.send('{"type": "hello"}')
    assert close_code(nameless) == 4403
    assert site.again(friend).view["closed"] is True
    path = f"/api/rooms/{green.room}/spectators"
    listed = site.get(path, headers=bearer(green.token)).json()["spectators"]
    assert [(person["name"], person["online"]) for person in listed] == [("Friend", True)]


def test_the_host_sets_and_lifts_the_clock(site):
    green, yellow = synced(site.seated(clock=30))
    assert yellow.attempt("configure", clock=60) == "not_host"
    assert [green.attempt("configure", clock=n) for n in (4, 604_801, -1)] == ["bad_command"] * 3
    assert green.do("configure", clock=604_800).view["clock"] == {"seconds": 604_800}
    assert "clock" not in green.do("configure", clock=0).view
