"""What every game owes to the `Game` interface."""

import json
import statistics
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.game import BadPositionError, IllegalActionError
from engine.registry import GAMES, STRATEGIES
from engine.replay import replay
from tests.engine.junk import fuzz, junk, spoil
from tests.engine.playing import TABLES, Board, cases, record, seeds, spread, steps, words

CASES = [pytest.param(each, id=f"{name}: {each['name']}") for name in GAMES for each in cases(name)]
POSITIONS = [(name, each["state"]) for name in GAMES for each in cases(name)]
SERVERS_EVENTS = {"alliance", "betrayal", "resign", "timeout", "rematch"}

each_table = pytest.mark.parametrize(("name", "seats"), TABLES)


def never(k):
    raise AssertionError("Nothing may be drawn.")


@pytest.mark.parametrize("case", CASES)
def test_the_rules_cases(case):
    board = Board(case["state"])
    assert sorted(map(words, board.game.legal(board.state))) == sorted(case["legal"])
    after = board.play(*case.get("play", [])).view
    assert {field: after[field] for field in case.get("after", {})} == case.get("after", {})


def test_every_game_has_a_strategy():
    assert list(STRATEGIES) == list(GAMES) == [game.name for game in GAMES.values()]


@each_table
def test_someone_can_act_until_the_game_is_over(name, seats):
    game = GAMES[name]
    for seed in seeds(seats, 8):
        *during, last = (step.state for step in replay(record(name, seats, seed)))
        assert [state.ply for state in (*during, last)] == list(range(len(during) + 1))
        assert all(state.actor in seats and game.legal(state) for state in during)
        assert (last.actor, game.legal(last)) == (None, [])
        assert last.winner == record(name, seats, seed)["winner"]


@each_table
def test_a_dump_loads_as_the_same_state(name, seats):
    game = GAMES[name]
    for state, _ in spread(steps(name, seats), 200):
        for each in (state, game.concede(state, seats[0])):
            assert game.load(json.loads(json.dumps(game.dump(each), sort_keys=True))) == each


@each_table
def test_a_position_plays_on_as_the_game_would(name, seats):
    game, resumed = GAMES[name], 0
    for state, _ in spread(steps(name, seats, games=2), 100):
        if (position := game.position(state)) is not None:
            again = game.start_from(json.loads(json.dumps(position)), Random(0).randrange).state
            assert game.seats_of(position) == seats
            assert game.legal(again) == game.legal(state)
            assert game.position(again) == position
            resumed += 1
    assert resumed > 20


@each_table
def test_the_wire_has_no_null_and_events_are_small(name, seats):
    game, played = GAMES[name], spread(steps(name, seats, games=1), 50)
    for state, events in played:
        told = [[game.view(state, seat), game.guide(state, seat)] for seat in seats]
        assert "null" not in json.dumps([told, events, game.view(state, None), game.board()])
        assert not {event["type"] for event in events} & SERVERS_EVENTS
    assert statistics.median(len(json.dumps(events)) for _, events in played) < 120


@each_table
def test_previews_follow_the_legal_actions_of_the_actor_alone(name, seats):
    game = GAMES[name]
    for state, _ in spread(steps(name, seats, games=1), 50):
        for seat in seats:
            expected = len(game.legal(state)) if seat == state.actor else 0
            assert len(game.guide(state, seat)["previews"]) == expected


@each_table
def test_an_action_is_accepted_if_and_only_if_it_is_listed(name, seats):
    game, rng = GAMES[name], Random(0)
    states = [state for state, _ in steps(name, seats, games=2)]
    for index, state in spread(list(enumerate(states)), 100):
        legal = game.legal(state)
        nearby = [a for other in states[max(0, index - 4) : index + 5] for a in game.legal(other)]
        for action in rng.sample(nearby, min(30, len(nearby))):
            if action in legal:
                assert game.canonical(state, {**action, "note": [1]}) == action
            else:
                with pytest.raises(IllegalActionError):
                    game.apply(state, action, never)


@pytest.mark.parametrize("name", GAMES)
def test_conceding_ends_the_game_and_counts_as_an_action(name):
    game = GAMES[name]
    state = steps(name, games=1)[5].state
    over = game.concede(state, state.turn)
    view = game.view(over, None)
    assert (view["phase"], view["winner"], view["reason"]) == ("over", state.turn, "resign")
    assert (over.ply, over.actor, game.legal(over), game.position(over)) == (6, None, [], None)


@fuzz
@given(st.sampled_from(POSITIONS), st.data())
def test_a_spoiled_action_is_refused_or_means_a_legal_one(start, data):
    board = Board(start[1])
    legal = board.game.legal(board.state)
    action = data.draw(junk) if data.draw(st.booleans()) else None
    action = action or spoil(data, data.draw(st.sampled_from(legal)))
    try:
        meant = board.game.canonical(board.state, action)
    except IllegalActionError:
        return
    assert meant in legal


@fuzz
@given(st.sampled_from(POSITIONS), st.data())
def test_a_spoiled_position_is_refused_or_can_be_played(start, data):
    name, position = start
    game, draw = GAMES[name], Random(0).randrange
    position = spoil(data, position) if data.draw(st.integers(0, 9)) else data.draw(junk)
    try:
        state = game.start_from(position, draw).state
    except BadPositionError as error:
        assert str(error).encode()
        with pytest.raises(BadPositionError):
            game.seats_of(position)
    else:
        assert state.turn in game.seats_of(position)
        assert game.apply(state, game.legal(state)[0], draw).state.ply == 1
