"""Checking a choice of game, seats and house rules."""

from app.platform.refusal import RefusalError, require
from engine.core.options import BadRulesError
from engine.game import BadPositionError, Game, Json, State
from engine.registry import GAMES, load_game


def game_named(name: str, code: str) -> Game[State]:
    require(name in GAMES, code, f"The games are {', '.join(GAMES)}.")
    return GAMES[name]


def seatings_for(game: Game[State], players: int, seat: str | None, code: str) -> list[list[str]]:
    """The seatings of that size that include `seat`, the default first."""
    sizes = " or ".join(map(str, sorted({len(seating) for seating in game.seatings})))
    sized = [list(seating) for seating in game.seatings if len(seating) == players]
    require(sized, code, f"This game is for {sizes} players.")
    found = [seating for seating in sized if seat is None or seat in seating]
    require(found, code, "This game has no such seat.")
    return found


def house_rules(
    game: str, untrusted: object, players: int | None, position: Json | None = None
) -> Json:
    """The options that are not at their first value, or a `bad_rules` refusal.

    With none given, they are those of the standard preset.
    """
    if untrusted is None:
        untrusted = GAMES[game].presets["standard"].for_players(players)
    try:
        rules = load_game(game, untrusted, players)
        if position is not None:
            rules.seats_of(position)
    except BadRulesError as error:
        raise RefusalError("bad_rules", _printable(error)) from None
    except BadPositionError as error:
        raise RefusalError("bad_rules", f"The position doesn't fit these rules. {error}") from None
    return rules.options


def rules_of_a_position(game: Game[State]) -> Json:
    """Where none are given: the standard ones, with no opening, and on the first board."""
    standard = game.presets["standard"].options
    return {name: value for name, value in standard.items() if name not in ("board", "opening")}


def rules_that_fit(game: Game[State], options: Json, before: int, players: int) -> Json:
    """The same preset for another number of players, less the options that need the old one."""
    same = (each for each in game.presets.values() if each.for_players(before) == options)
    options = next((each.for_players(players) for each in same), options)
    fits = (None, players)
    return {
        name: value for name, value in options.items() if game.house_rules[name].players in fits
    }


def _printable(error: Exception) -> str:
    return str(error).encode(errors="replace").decode()
