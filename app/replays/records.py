"""The record of a finished game, read from the room's log."""

from app.platform.refusal import RefusalError, require
from app.rooms.model import journal
from app.rooms.model.commands.assistance import ActAuto, TakeBack
from app.rooms.model.commands.identity import Vanish
from app.rooms.model.commands.resigning import Resign
from app.rooms.model.commands.timed import Forfeit, Launch, WindUp
from app.rooms.model.commands.tournament_table import Call
from app.rooms.model.commands.turns import Act, ActFor, Start
from app.rooms.model.journal import Entry
from app.rooms.model.room import Result, Room
from app.rooms.views import shown
from engine.game import Json, is_take_back
from engine.records.fair import commitment


def result_of(room: Room, number: int) -> Result:
    require(1 <= number <= room.play.number, "no_such_game", "This room has had no such game.")
    if number > len(room.results):
        raise RefusalError("not_over", "The record is shown once the game is over.")
    return room.results[number - 1]


def _line(room: Room, entry: Entry) -> Json | None:
    command = entry.command
    if isinstance(command, Start | Launch):
        first = {"first": command.first} if isinstance(command, Start) and command.first else {}
        return {"action": {"type": "start", **first}, "draws": entry.draws}
    if isinstance(command, Call):
        return {"action": {"type": "call"}, "draws": []}
    ends = isinstance(command, Forfeit | Vanish) and command.winner
    if ends or isinstance(command, Resign | WindUp):
        seat = getattr(command, "seat", entry.seat)
        return {"seat": seat, "action": {"type": "resign"}, "draws": []}
    if isinstance(command, TakeBack):
        return {"seat": entry.seat, "action": {"type": "take_back", "to": command.to}, "draws": []}
    if not isinstance(command, Act):
        return None
    line: Json = {"seat": entry.seat, "action": command.action, "draws": entry.draws}
    if command.betray:
        line["betray"] = True
    if isinstance(command, ActAuto):
        line["auto"] = True
    chosen_for_them = "auto" in line and command.action["type"] != "roll"
    if chosen_for_them or isinstance(command, ActFor) or room.people[entry.by].bot:
        line["by"] = "bot"
    return line


def authors(room: Room, bodies: list[str]) -> list[str]:
    """The person behind each entry of a record's log. A record itself names only seats."""
    return [entry.by for entry in map(journal.load_entry, bodies) if _line(room, entry)]


def record(room: Room, result: Result, bodies: list[str]) -> Json:
    """`bodies` are the stored entries from `result.first` to `result.last`."""
    secret, nonces = result.dice.secret, result.dice.nonces
    log = [line for body in bodies if (line := _line(room, journal.load_entry(body)))]
    taken_back = any(is_take_back(line["action"]) for line in log)
    verdict = result.verdict
    newest = result.overruled or any(step["op"] == "promise" for step in result.diplomacy)
    return {
        "format": 4 if newest else 3 if taken_back else 2 if result.options else 1,
        "game": result.game,
        "room": room.id,
        "number": result.number,
        "seats": {seat: who.plain() for seat, who in shown.players_of(room, result).items()},
        "winner": verdict.winner,
        "winners": verdict.winners,
        "places": verdict.places,
        **({"corrected": True} if verdict.corrected else {}),
        "rules": result.options,
        "diplomacy": list(result.diplomacy),
        **({} if result.position is None else {"position": result.position}),
        "fair": {
            "commitment": commitment(bytes.fromhex(secret)),
            "secret": secret,
            "nonces": nonces,
        },
        "log": log,
    }
