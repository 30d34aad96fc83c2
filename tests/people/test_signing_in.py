"""Whichever way someone comes back, they are the same person."""

from tests.support.clients import Browser, bearer, close_code
from tests.support.club import Club, give_address, mailed_token, sign_in
from tests.support.scenes import ROLL, sensible


def test_proving_an_address_signs_in_to_its_profile_and_merges_the_new_one(site, smtp):
    old, new = Browser(site), Browser(site)
    rooms = {old.host().room, new.host().room}
    assert give_address(old, smtp, "back@example.org").json() == {}
    assert give_address(new, smtp, "back@example.org").json() == {"signed_in": True}
    assert set(old.rooms) == set(new.rooms) == rooms
    assert len(new.get("/api/me")["devices"]) == 2
    assert old.get("/api/me")["email"]["address"] == "back@example.org"


def test_a_stranger_who_types_an_address_gets_nothing_when_its_owner_taps(site, smtp):
    owner, stranger = Browser(site), Browser(site)
    own, theirs = owner.host().room, stranger.host().room
    give_address(owner, smtp, "mine@example.org")
    stranger.post("/api/me/email", address="mine@example.org")
    assert owner.post("/api/mail/confirm", token=mailed_token(site, smtp)).status_code == 200
    assert (owner.rooms, stranger.rooms, "email" in stranger.get("/api/me")) == (
        [own],
        [theirs],
        False,
    )


def test_a_confirmation_opened_in_the_mails_own_browser_is_still_good_on_the_phone(site, smtp):
    old, phone, mail_app = Browser(site), Browser(site), Browser(site)
    rooms = {old.host().room, phone.host().room}
    give_address(old, smtp, "twice@example.org")
    phone.post("/api/me/email", address="twice@example.org")
    token = mailed_token(site, smtp)
    answers = [b.post("/api/mail/confirm", token=token) for b in (mail_app, Browser(site), phone)]
    assert [answer.status_code for answer in answers] == [200, 401, 200]
    assert set(phone.rooms) == rooms


def test_a_link_whose_answer_was_lost_works_again_for_that_browser_alone(site):
    phone, laptop = Browser(site), Browser(site)
    room = phone.host().room
    token = phone.post("/api/me/link").json()["token"]
    laptop.request("GET", "/me")
    site.post("/api/me/adopt", dict(laptop.headers), token=token)
    assert laptop.post("/api/me/adopt", token=token).status_code == 200
    assert (laptop.rooms, site.post("/api/me/adopt", token=token).status_code) == ([room], 401)


def test_someone_who_watched_their_own_game_gets_the_seat_by_signing_in(site):
    old, new = Browser(site), Browser(site)
    seat = old.host(bots="easy").do("start", first="green")
    new.post(f"/api/rooms/{seat.room}/watch", name="Zoé")
    watching = new.open(seat.room)
    old.share_with(new)
    assert close_code(watching.socket) == 4401
    back = new.open(seat.room)
    assert (back.seat, len(back.me["device"])) == ("green", 1)
    back.act(ROLL)


def test_signing_out_from_a_room_is_the_one_sign_out_and_keeps_the_games_and_mails(site, smtp):
    lost = Browser(site, "Li")
    host = site.host(pace="slow").by_hand()
    token = lost.post(f"/api/rooms/{host.room}/join", name="Li").json()["token"]
    elsewhere = lost.host()
    give_address(lost, smtp, "kept@example.org")
    phone = lost.share_with(Browser(site))
    here = phone.open(host.room).do("revoke", id="once")
    laptop = phone.share_with(Browser(site))
    here.do("revoke", id="once").close()
    assert (close_code(elsewhere.socket), lost.rooms) == (4401, [])
    assert site.get(f"/api/rooms/{host.room}/me", headers=bearer(token)).status_code == 401
    assert set(phone.rooms) == set(laptop.rooms) == {host.room, elsewhere.room}
    host.sync().until(lambda p: not p.view["seats"]["yellow"]["online"]).do("start", first="green")
    host.act(ROLL).do("act", **sensible(host.view))
    site.server.deliver()
    assert "Your turn" in smtp.mails[-1]["Subject"]


def test_signing_out_ends_tokens_links_and_tournaments_but_leaves_guests(site):
    club, tablet = Club(site), Browser(site)
    entry = tablet.post(f"{club.path}/join", name="Zoé").json()["token"]
    room = tablet.host().room
    guest = tablet.join(room, "Guest")
    link = tablet.post(
        f"/api/rooms/{room}/link?person={tablet.open(room).me['device'][0]['person']}"
    )
    borrower = Browser(site)
    borrower.post(f"/api/rooms/{room}/adopt", token=link.json()["token"])
    phone = tablet.share_with(Browser(site))
    assert phone.request("DELETE", "/api/me/devices").status_code == 204
    assert [who["name"] for who in guest.sync().me["device"]] == ["Guest"]
    assert (borrower.rooms, tablet.get(f"{club.path}/me")["code"]) == ([], "bad_token")
    assert site.get(f"{club.path}/me", headers=bearer(entry)).status_code == 401
    assert (phone.open(room).seat, len(phone.get(f"{club.path}/me")["entrants"])) == ("green", 1)


def test_a_private_link_can_take_its_seat_away_but_cannot_sign_its_owner_out(site):
    phone, tablet = Browser(site), Browser(site)
    moved, other = phone.host().room, phone.host().room
    tablet.post(
        f"/api/rooms/{moved}/adopt", token=phone.post(f"/api/rooms/{moved}/link").json()["token"]
    )
    tablet.open(moved).do("revoke")
    assert (phone.rooms, tablet.share_with(Browser(site)).rooms) == ([other], [moved])


def test_a_seat_given_back_moves_in_every_table_and_edition_without_its_whispers(site):
    club = Club(site, "Ann", "Bob")
    lost, bob = club.phones
    own = lost.host().room
    first = club.play(lost, bob)
    bob.open(first).do("chat", text="old secret", to=lost.open(first).seat)
    earlier = club.again()
    (current,) = club.start()
    sitting, other = lost.open(current), bob.open(current)
    sitting.do("chat", text="my plan", to=other.seat).do("chat", text="hello")

    token, new = club.give_back(lost), Browser(site)
    assert close_code(sitting.socket) == 4401
    assert (lost.rooms, lost.games, lost.open(first).me) == ([own], [], None)
    for path in (earlier, club.path):
        assert lost.get(f"{path}/me")["code"] == "bad_token"
        assert site.get(f"{path}/me", headers=bearer(token)).status_code == 200
    assert site.connect(first, token).texts == []
    assert [said.get("line", said["text"]) for said in other.sync().chat] == [
        "my plan",
        "hello",
        "given_back",
    ]
    lost.request("DELETE", "/api/me")

    new.post(f"{club.path}/adopt", token=token, exclusive=True)
    assert (set(new.rooms), club.row(lost)["name"]) == ({first, current}, "Ann")
    assert [(game["room"], game["rating"] > 1500) for game in new.games] == [(first, True)]
    assert "my plan" not in str([new.open(current).chat, new.get("/api/me/export")])
    assert site.get(f"/api/rooms/{current}/me", headers=bearer(token)).status_code == 401
    other.do("chat", text="new secret", to=new.open(current).seat)
    assert new.open(current).texts[-1] == "new secret"


def test_a_seat_given_back_never_returns_to_the_lost_phone_through_a_sign_in(site, smtp):
    club = Club(site, "Ann", "Bob")
    lost, new = club.phones[0], Browser(site)
    give_address(lost, smtp, "ann@example.org")
    own, (room,) = lost.host().room, club.start()
    new.post(f"{club.path}/adopt", token=club.give_back(lost))
    sign_in(new, smtp, "ann@example.org")
    assert (lost.rooms, lost.open(own).me, set(new.rooms)) == ([], None, {own, room})


def test_an_organiser_who_opens_the_link_holds_it_only_until_its_entrant_does(site):
    club = Club(site, "Ann", "Bob")
    (room,) = club.start()
    token, new = club.give_back(club.phones[0]), Browser(site)
    club.organiser.post(f"{club.path}/adopt", token=token, exclusive=True)
    peeking = club.organiser.open(room)
    new.post(f"{club.path}/adopt", token=token, exclusive=True)
    assert (close_code(peeking.socket), club.organiser.get(f"{club.path}/me")["entrants"]) == (
        4401,
        [],
    )
    assert new.open(room).seat


def test_lessons_and_the_streak_belong_to_the_profile(site):
    phone, laptop = Browser(site), Browser(site)
    assert phone.get("/api/me/learnt") == {"learnt": []}
    phone.post("/api/me/learnt", learnt=["learnt.groove:move", "streak:2026-12-30"])
    laptop.post("/api/me/learnt", learnt=["streak:2026-12-30", "streak:2026-12-31"])
    assert phone.post("/api/me/learnt", learnt=["<b>"]).status_code == 422
    phone.share_with(laptop)
    site.server.advance(40 * 86_400)
    assert phone.get("/api/me/learnt")["learnt"] == [
        "learnt.groove:move",
        "streak:2026-12-30",
        "streak:2026-12-31",
    ]
