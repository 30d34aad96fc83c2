"""The one place that names the games."""

from ast import literal_eval
from functools import cache, lru_cache
from typing import Any

from engine.core.options import BadRulesError, read_options
from engine.core.strategy import Strategy
from engine.game import Game, Json, Options
from engine.games import groove, loufok
from engine.games.groove.rules.board import board_in

_PARTS = {parts.game.name: parts for parts in (groove.PARTS, loufok.PARTS)}

GAMES = {name: parts.game for name, parts in _PARTS.items()}
"""Each game with no house rule."""
STRATEGIES = {name: parts.strategy for name, parts in _PARTS.items()}
COACHES = {name: parts.coach for name, parts in _PARTS.items()}
COURSES = {name: parts.course for name, parts in _PARTS.items()}


def load_game(name: str, options: object = None, players: int | None = None) -> Game[Any]:
    """A game by these house rules, which are untrusted, and for so many players if that is known.

    Raises `BadRulesError`, whose message names the game, the option or the value that is wrong.
    """
    if name not in GAMES:
        raise BadRulesError(f"{name!r} is not a game. They are {', '.join(GAMES)}.")
    known = GAMES[name].house_rules
    chosen = read_options(known, {} if options is None else options)
    for option, value in chosen.items():
        if players is not None and known[option].players not in (None, players):
            raise BadRulesError(
                f'`{option}` can be "{value}" only for {known[option].players} players.'
            )
    return trusted_game(name, chosen)


def trusted_game(name: str, options: Options) -> Game[Any]:
    """The same, quickly, for the `options` of a game that was loaded before."""
    return _loaded(name, repr(options)) if options else GAMES[name]


def taught(name: str) -> Game[Any]:
    """The game as its lessons and its rules page have it."""
    return load_game(name, COURSES[name].options)


@cache
def strongest(name: str) -> Strategy[Any]:
    """A game's strategy by its network. The first call in a process loads NumPy."""
    return _PARTS[name].expert()


def describe(name: str) -> Json:
    """A game's first board, its `boards`, and its `house_rules`."""
    return {"board": GAMES[name].board(), "boards": boards(name), **house_rules(name)}


def boards(name: str) -> Json:
    """The geometry of each built-in board. A game that offers no choice has one, `standard`."""
    if (rule := GAMES[name].house_rules.get("board")) is None:
        return {"standard": GAMES[name].board()}
    return {str(each): load_game(name, {"board": each}).board() for each in rule.values}


def with_board_file(name: str, data: bytes) -> Game[Any]:
    """A game on the board in a file's bytes. Raises `BadRulesError`."""
    return load_game(name, {"board": board_in(data).option})


def house_rules(name: str) -> Json:
    """A game's options and presets, with each preset's usual length by number of players."""
    game = GAMES[name]
    turns, expert_turns = (
        {
            preset: {str(players): both[level] for players, both in each.turns.items()}
            for preset, each in game.presets.items()
        }
        for level in (0, 1)
    )
    return {
        "options": {option: rule.describe() for option, rule in game.house_rules.items()},
        "presets": {preset: each.options for preset, each in game.presets.items()},
        "presets_for": {
            str(players): {
                preset: each.for_players(players)
                for preset, each in game.presets.items()
                if players in each.otherwise
            }
            for players in sorted({len(seats) for seats in game.seatings})
        },
        "turns": turns,
        "expert_turns": expert_turns,
        "seconds_a_turn": game.seconds_a_turn,
        "minutes": {
            preset: {n: 5 * max(1, round(t * game.seconds_a_turn / 300)) for n, t in each.items()}
            for preset, each in turns.items()
        },
    }


@lru_cache(maxsize=256)
def _loaded(name: str, options: str) -> Game[Any]:
    return GAMES[name].with_options(literal_eval(options))
