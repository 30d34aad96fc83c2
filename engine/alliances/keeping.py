"""What playing does to alliances: promises, betrayals, expiry and shared wins."""

from dataclasses import replace
from typing import Any, NamedTuple, cast

from engine.alliances.values import Change, Diplomacy, Pact, Promise
from engine.game import DRAW, Action, Allying, Game, ends_unplayed


class Due(NamedTuple):
    """A promise that the actor can keep now."""

    target: str
    actions: list[Action]
    """The legal actions that keep it, or another that is due, and harm nobody whom it spares."""


def _allying(game: Game[Any]) -> Allying[Any]:
    return cast("Allying[Any]", game)


def opening(game: Game[Any], state: Any) -> Diplomacy:
    """The alliances of a game that has just begun: none, or its teams."""
    seats = tuple(game.standing(state))
    teams = _allying(game).teams if game.neighbours(seats, seats[0]) else ()
    return Diplomacy(tuple(Pact(team, state.round) for team in teams))


def _due(words: list[Promise], game: Game[Any], state: Any) -> dict[Promise, list[Action]]:
    spared = {word.seat for word in words if word.kind == "spare"}
    keeping = {
        word: [
            a
            for a in _allying(game).strikes(state, word.seat)
            if not spared & game.victims(state, a)
        ]
        for word in words
        if word.kind == "hit"
    }
    return {word: actions for word, actions in keeping.items() if actions}


def due(diplomacy: Diplomacy, game: Game[Any], state: Any) -> Due | None:
    """The actor's promise, if one of its moves captures a piece of the seat that it named."""
    found = _due(diplomacy.words(state.actor), game, state)
    if not found:
        return None
    keeping = [a for a in game.legal(state) if any(a in each for each in found.values())]
    return Due(next(iter(found)).seat, keeping)


def broken_by(
    diplomacy: Diplomacy, game: Game[Any], state: Any, actions: list[Action]
) -> list[list[Promise]]:
    """The words that each legal action breaks. Of two that are due at once, either may be kept."""
    words = diplomacy.words(state.actor)
    owed, found = _due(words, game, state), []
    for action in actions:
        victims = game.victims(state, action) if words else frozenset()
        harmed = [word for word in words if word.kind == "spare" and word.seat in victims]
        kept = any(action in keeping for keeping in owed.values())
        found.append(harmed if kept else [*harmed, *owed])
    return found


def _how(broken: list[Promise]) -> str | None:
    harms = any(word.allied and word.kind == "spare" for word in broken)
    return "harm" if harms else "promise" if broken else None


def breach(diplomacy: Diplomacy, game: Game[Any], state: Any, action: Action) -> str | None:
    """`harm` if a legal action hits the actor's ally, `promise` if it breaks any other word."""
    return breaches(diplomacy, game, state, [action])[0]


def breaches(
    diplomacy: Diplomacy, game: Game[Any], state: Any, actions: list[Action]
) -> list[str | None]:
    """`breach` for each of several legal actions."""
    return [_how(broken) for broken in broken_by(diplomacy, game, state, actions)]


def follow(
    diplomacy: Diplomacy, game: Game[Any], before: Any, action: Action, after: Any
) -> Change:
    """The alliances once a legal action, or a resignation, has led from `before` to `after`.

    A `betrayal` event belongs before the action's own events, and an `expire` after them. When the
    game is over, the alliances that stand are kept, and stay in the value for `winners`.
    """
    if not diplomacy.pacts and not diplomacy.promises and after.winner is None:
        return Change(diplomacy)
    change, seat = Change(diplomacy), before.actor
    pact = diplomacy.pact_of(seat)
    broken = [] if ends_unplayed(action) else broken_by(diplomacy, game, before, [action])[0]
    broken = [word for word in broken if not (word.allied and _allying(game).teams)]
    if victims := dict.fromkeys(word.target for word in broken):
        betrayals = dict.fromkeys((*diplomacy.betrayals, *((seat, each) for each in victims)))
        change = Change(
            replace(diplomacy, betrayals=tuple(betrayals)), broken=(seat,) * len(victims)
        )
    if pact and (how := _how([word for word in broken if word.allied])):
        change = change.ending(pact).telling(after.ply, "betray", seat, pact.other(seat), how=how)
    for word in (word for word in broken if not word.allied):
        change, told = (
            change.noting(after.ply, "renege", word),
            {"seat": seat, "other": word.target},
        )
        if (event := {"type": "betrayal", **told}) not in change.events:
            change = replace(change, events=(*change.events, event))
    for word in change.diplomacy.promises:
        gives_up = action["type"] == "resign" and action.get("seat") == word.source
        if not gives_up and (after.winner is not None or after.round > word.until):
            change = replace(
                change.noting(after.ply, "keep", word), kept=(*change.kept, word.source)
            )
    if action["type"] == "resign" and (left := diplomacy.pact_of(action.get("seat", ""))):
        change = change.ending(left)  # Whoever gives up shares no win, and has kept no word.
    if after.winner is not None:
        chosen = () if pact and _allying(game).teams else change.diplomacy.pacts
        kept = tuple(member for each in chosen for member in each.seats)
        left_over = replace(change.diplomacy, offers=(), promises=())
        return replace(change, diplomacy=left_over, kept=(*change.kept, *kept))
    for each in change.diplomacy.pacts:
        if each.until is not None and after.round > each.until:
            change = change.ending(each).telling(after.ply, "expire", *each.seats)
            change = replace(change, kept=(*change.kept, *each.seats))
    return change


def take_back(now: Diplomacy, then: Diplomacy, ply: int) -> Diplomacy:
    """The alliances as they were `then`, less the offers. The history goes on, and tells it."""
    change = Change(replace(then, offers=(), history=now.history))
    for pact in (pact for pact in now.pacts if pact not in then.pacts):
        change = change.telling(ply, "undo", *pact.seats)
    for pact in (pact for pact in then.pacts if pact not in now.pacts):
        change = change.telling(ply, "restore", *pact.seats)
    for word in (word for word in now.promises if word not in then.promises):
        change = change.noting(ply, "unsay", word)
    return change.diplomacy


def shares_win(game: Game[Any], state: Any, pact: Pact) -> bool:
    """Whether an alliance is old enough for a win now to be both its seats'."""
    age = _allying(game).sharing_age
    return age is not None and state.round - pact.since >= age


def winners(diplomacy: Diplomacy, game: Game[Any], state: Any) -> list[str]:
    """The seat that won, then its ally if the win is shared. A draw has none."""
    if state.winner in (None, DRAW):
        return []
    pact = diplomacy.pact_of(state.winner)
    shared = pact is not None and shares_win(game, state, pact)
    return [state.winner, pact.other(state.winner)] if pact and shared else [state.winner]
