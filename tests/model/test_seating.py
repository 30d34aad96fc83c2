def test_people_change_seats_and_move_between_watching_and_playing(model):
    host = model.host(players=4)
    guest, spectator = model.join(nonce="n1"), model.watch()
    assert guest.attempt("sit", seat="green") == "seat_taken"
    assert guest.do("sit", seat="blue").view["fair"]["nonces"] == {"blue": "n1"}
    assert host.do("sit", seat="yellow").view["host"] == "yellow"
    assert spectator.do("sit", seat="red").seat == "red"
    assert (guest.do("stand").seat, guest.view["fair"]["nonces"]) == (None, {})
    names = [seat.get("name") for seat in host.view["seats"].values()]
    assert (names, host.view["spectators"]) == ([None, "Sam", "Zoé", None], 1)


def test_seats_and_names_are_fixed_during_a_game(model):
    green, _ = model.playing()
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


def test_renaming(model):
    green, yellow = model.seated()
    assert yellow.attempt("rename", name=" ") == "bad_name"
    assert yellow.do("rename", name=" ZOÉ ").me["name"] == "ZOÉ"
    assert green.view["seats"]["yellow"]["tag"] == 2


def test_an_empty_room_gets_its_next_player_as_host(model):
    host = model.host().do("stand")
    assert "host" not in host.view
    assert model.join().view["host"] == "green"
