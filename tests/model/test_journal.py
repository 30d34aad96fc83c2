import pytest

from app.rooms.model import chat, journal
from app.rooms.model.commands import account, resigning
from app.rooms.model.commands.account import AddKey
from app.rooms.views import steps
from tests.support.scenes import ROLL

NEWER = journal.VERSION + 1


def test_a_newer_entry_or_snapshot_is_refused_whether_or_not_it_parses(model):
    model.host()
    current = f'"v":{journal.VERSION}'
    entry = model.log[0].replace(current, f'"v":{NEWER}')
    for body in (entry, entry.replace('"create"', '"teleport"')):
        with pytest.raises(journal.NewerFormatError):
            journal.load_entry(body)
    with pytest.raises(journal.NewerFormatError):
        journal.load_snapshot(journal.dump_room(model.room).replace(current, f'"v":{NEWER}'))


def test_tuning_a_constant_changes_no_stored_log(model, monkeypatch):
    green, *_ = model.playing(players=4)
    monkeypatch.setattr(resigning, "STANDIN_LEVEL", "easy")
    monkeypatch.setattr(account, "LATER_KEYS", 2)
    for key in "abc":
        model.submit(green.person, AddKey(key=key))
    green.do("resign")
    before = model.room
    assert (before.holder("green").bot, len(before.people[green.person].keys)) == ("easy", 4)
    monkeypatch.undo()
    model.reload()
    assert model.room == before


def test_a_running_game_can_be_finished_in_a_full_room(model, monkeypatch):
    green, _ = model.playing()
    monkeypatch.setattr(journal, "MAX_COMMANDS", 1)
    assert green.attempt("chat", text="hi") == "limit_reached"
    assert green.act(ROLL).do("resign").view["status"] == "over"


def test_earlier_steps_join_the_latest_with_no_gap_and_no_repeat(model, monkeypatch):
    monkeypatch.setattr(steps, "PAGE", 50)
    players = model.playing(players=4)
    while model.room.play.played < 200:
        for player in players:
            player.play_turn()
        players[0].do("alliance", op="offer", seat="red")
        players[1].do("alliance", op="accept", seat="green")
        players[1].do("alliance", op="break", seat="green")
    log, ply = steps.from_a_whole_ply(model.room.play.steps)
    pages = 0
    while ply is not None:
        page = steps.before(model.room.id, model.log, model.room.play.first, ply)
        log, pages = [*page["log"], *log], pages + 1
        ply = log[0]["ply"] if "earlier" in page else None
    assert pages > 1
    assert [e["type"] for step in log for e in step["events"]] == [e["type"] for e in model.events]


def test_a_page_of_chat_never_hides_a_gap(model, monkeypatch):
    monkeypatch.setattr(chat, "KEPT", 3)
    green, red, yellow, _ = model.playing(players=4)
    red.do("chat", text="old whisper", to="green")
    red.do("chat", text="old news")
    for _ in range(4):
        yellow.do("chat", text="noise")
    green.do("mute", person=yellow.person)
    messages, before = model.chat.read(model.room, green.person)
    assert (messages, before) == ([], 9)
