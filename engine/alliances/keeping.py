"""What playing does to alliances: promises, betrayals, expiry and shared wins."""

from dataclasses import replace
from typing import Any, NamedTuple, cast

from engine.alliances.values import Change, Diplomacy, Pact
from engine.game import DRAW, Action, Allying, Game, ends_unplayed


class Due(NamedTuple):
    """A promise that the actor can keep now."""

    target: str
    actions: list[Action]
    """The legal actions that keep it without harming the ally."""


def _allying(game: Game[Any]) -> Allying[Any]:
    return cast("Allying[Any]", game)


def opening(game: Game[Any], state: Any) -> Diplomacy:
    """The alliances of a game that has just begun: none, or its teams."""
    seats = tuple(game.standing(state))
    teams = _allying(game).teams if game.neighbours(seats, seats[0]) else ()
    return Diplomacy(tuple(Pact(team, state.round) for team in teams))


def due(diplomacy: Diplomacy, game: Game[Any], state: Any) -> Due | None:
    """The actor's promise, if one of its moves captures a piece of the seat that it named."""
    pact = diplomacy.pact_of(state.actor)
    target = dict(pact.strikes).get(state.actor) if pact else None
    if pact is None or target is None:
        return None
    ally, keeping = pact.other(state.actor), _allying(game).strikes(state, target)
    actions = [action for action in keeping if ally not in game.victims(state, action)]
    return Due(target, actions) if actions else None


def breach(diplomacy: Diplomacy, game: Game[Any], state: Any, action: Action) -> str | None:
    """`harm` if a legal action hits the actor's ally, `promise` if it passes up a promise due."""
    return breaches(diplomacy, game, state, [action])[0]


def breaches(
    diplomacy: Diplomacy, game: Game[Any], state: Any, actions: list[Action]
) -> list[str | None]:
    """`breach` for each of several legal actions."""
    ally = diplomacy.ally_of(state.actor)
    if ally is None:
        return [None] * len(actions)
    promise = due(diplomacy, game, state)

    def how(action: Action) -> str | None:
        if ally in game.victims(state, action):
            return "harm"
        return "promise" if promise and action not in promise.actions else None

    return [how(action) for action in actions]


def follow(
    diplomacy: Diplomacy, game: Game[Any], before: Any, action: Action, after: Any
) -> Change:
    """The alliances once a legal action, or a resignation, has led from `before` to `after`.

    A `betrayal` event belongs before the action's own events, and an `expire` after them. When the
    game is over, the alliances that stand are kept, and stay in the value for `winners`.
    """
    if not diplomacy.pacts and not diplomacy.favours and after.winner is None:
        return Change(diplomacy)
    change, seat = Change(diplomacy), before.actor
    pact = diplomacy.pact_of(seat)
    playing = pact and not ends_unplayed(action) and not _allying(game).teams
    if pact and playing and (how := breach(diplomacy, game, before, action)):
        ally = pact.other(seat)
        betrayals = tuple(dict.fromkeys((*diplomacy.betrayals, (seat, ally))))
        change = Change(replace(diplomacy, betrayals=betrayals), broken=(seat,))
        change = change.ending(pact).telling(after.ply, "betray", seat, ally, how=how)
    if action["type"] == "resign" and (left := diplomacy.pact_of(action.get("seat", ""))):
        change = change.ending(left)  # Whoever gives up shares no win, and has kept no word.
    if after.winner is not None:
        chosen = () if pact and _allying(game).teams else change.diplomacy.pacts
        kept = tuple(member for each in chosen for member in each.seats)
        return replace(
            change, diplomacy=replace(change.diplomacy, offers=(), favours=()), kept=kept
        )
    for each in change.diplomacy.pacts:
        if each.until is not None and after.round > each.until:
            change = change.ending(each).telling(after.ply, "expire", *each.seats)
            change = replace(change, kept=(*change.kept, *each.seats))
    if after.turn != before.turn and diplomacy.favours:
        aged = (replace(f, turns=f.turns - (f.seat == before.turn)) for f in diplomacy.favours)
        favours = tuple(favour for favour in aged if favour.turns)
        change = replace(change, diplomacy=replace(change.diplomacy, favours=favours))
    return change


def take_back(now: Diplomacy, then: Diplomacy, ply: int) -> Diplomacy:
    """The alliances as they were `then`, less the offers. The history goes on, and tells it."""
    change = Change(replace(then, offers=(), history=now.history))
    for pact in (pact for pact in now.pacts if pact not in then.pacts):
        change = change.telling(ply, "undo", *pact.seats)
    for pact in (pact for pact in then.pacts if pact not in now.pacts):
        change = change.telling(ply, "restore", *pact.seats)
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
