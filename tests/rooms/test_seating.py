from tests.support.clients import close_code, open_socket, synced


def test_people_change_seats_and_move_between_watching_and_playing(site):
    host = site.host(players=4)
    guest, spectator = site.join(host.room, nonce="n1"), site.watch(host.room)
    assert guest.attempt("sit", seat="green") == "seat_taken"
    assert guest.do("sit", seat="blue").view["fair"]["nonces"] == {"blue": "n1"}
    assert host.do("sit", seat="yellow").view["host"] == "yellow"
    assert spectator.do("sit", seat="red").seat == "red"
    assert (guest.do("stand").seat, guest.view["fair"]["nonces"]) == (None, {})
    names = [seat.get("name") for seat in host.sync().view["seats"].values()]
    assert (names, host.view["spectators"]) == ([None, "Sam", "Zoé", None], 1)


def test_seats_and_names_are_fixed_during_a_game(site):
    green, _ = site.playing()
    for command, fields in [
        ("stand", {}),
        ("leave", {}),
        ("ready", {"nonce": "late"}),
        ("rename", {"name": "X"}),
        ("remove", {"seat": "yellow"}),
        ("configure", {"hints": True}),
        ("configure", {"clock": 5}),
    ]:
        assert green.attempt(command, **fields) == "not_allowed"


def test_renaming(site):
    green, yellow = site.seated()
    assert yellow.attempt("rename", name=" ") == "bad_name"
    assert yellow.do("rename", name=" ZOÉ ").me["name"] == "ZOÉ"
    assert green.sync().view["seats"]["yellow"]["tag"] == 2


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


def test_an_empty_room_gets_its_next_player_as_host(site):
    host = site.host().do("stand")
    assert "host" not in host.view
    assert site.join(host.room).view["host"] == "green"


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
    listed = site.get(f"/api/rooms/{green.room}/spectators").json()["spectators"]
    assert [(person["name"], person["online"]) for person in listed] == [("Friend", True)]


def test_the_host_sets_and_lifts_the_clock(site):
    green, yellow = synced(site.seated(clock=30))
    assert yellow.attempt("configure", clock=60) == "not_host"
    assert [green.attempt("configure", clock=n) for n in (4, 604_801, -1)] == ["bad_command"] * 3
    assert green.do("configure", clock=604_800).view["clock"] == {"seconds": 604_800}
    assert "clock" not in green.do("configure", clock=0).view
