import importlib
import pickle
import random

import pytest

import anyply

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:.*precision lowered")
OPTIONS = {"go": {"board_size": 4, "komi": 0.5}, "rps": {"num_actions": 5, "max_cycles": 4}}
MODULES = {
    "chess": "chess.chess",
    "connect_four": "connect_four.connect_four",
    "go": "go.go",
    "hanabi": "hanabi.hanabi",
    "leduc_holdem": "rlcard_envs.leduc_holdem",
    "rps": "rps.rps",
    "texas_holdem": "rlcard_envs.texas_holdem",
    "texas_holdem_no_limit": "rlcard_envs.texas_holdem_no_limit",
    "tictactoe": "tictactoe.tictactoe",
}


def started(name, *actions, seed=0, **options):
    module = importlib.import_module(f"pettingzoo.classic.{MODULES[name]}")
    env = module.env(**OPTIONS.get(name, {}) | options)
    env.reset(seed=seed)
    for action in actions:
        env.step(action)
    return env


def legal(env):
    seen = env.last()[0]
    return seen["action_mask"].nonzero()[0].tolist() if isinstance(seen, dict) else [*range(5)]


@pytest.mark.parametrize("name", MODULES)
def test_a_game_has_the_moves_and_the_result_of_its_environment(name):
    for seed in range(1 if name in ("chess", "hanabi") else 6):
        env, rng, rewards = started(name, seed=seed), random.Random(seed), [0, 0]
        followed = anyply.from_pettingzoo(env)
        for _ in range(12 if name == "chess" else 200):
            if any(env.last(False)[2:4]):
                break
            game = pickle.loads(pickle.dumps(anyply.from_pettingzoo(env)))
            assert env.possible_agents[game.turn()] == env.agent_selection
            assert game.outcome() is None and sorted(game.moves()) == legal(env)
            env.step(action := rng.choice(legal(env)))
            rewards = [
                it + env.rewards[agent] for it, agent in zip(rewards, env.agents, strict=True)
            ]
            if name == "rps":
                followed.apply(action)
        outcome = (followed if name == "rps" else anyply.from_pettingzoo(env)).outcome()
        if outcome and outcome.payoffs:
            assert outcome.payoffs == rewards
        elif name != "chess":
            assert outcome.winner == (None if rewards[0] == 0 else int(rewards[0] < 0))


@pytest.mark.parametrize("name", MODULES)
def test_the_engine_chooses_an_action_and_leaves_the_environment_alone(name):
    env = started(name)
    env.step(legal(env)[0] if "holdem" not in name else 1)
    before = repr(env.last())
    # The engine would first solve the small games with secrets.
    player = "ismcts" if name in ("rps", "leduc_holdem") else "engine"
    assert anyply.analyse(anyply.from_pettingzoo(env), player, nodes=60).best in legal(env)
    assert repr(env.last()) == before


def test_boards_are_searched_where_they_stand():
    env = started("connect_four", 0, 6, 1, 6, 2, 5, render_mode="rgb_array")
    assert anyply.analyse(anyply.from_pettingzoo(env), nodes=300).best == 3
    assert anyply.solve(anyply.from_pettingzoo(started("tictactoe", 0, 1))).result == "win"


def test_a_search_sees_no_secret():
    def mix(env):
        return anyply.analyse(anyply.from_pettingzoo(env), "ismcts:nodes=200", seed=1).lines

    assert mix(started("rps", 0)) == mix(started("rps", 1))
    env = started("leduc_holdem")
    found, real = mix(env), env.unwrapped.env.game
    other = real.players[1 - real.game_pointer]
    other.hand = next(card for card in real.dealer.deck if card.rank != other.hand.rank)
    assert mix(env) == found
    assert anyply.check(anyply.from_pettingzoo(env), positions=300).sound


def test_other_objects_are_refused():
    with pytest.raises(TypeError, match="connect_four"):
        anyply.from_pettingzoo("connect4")
    with pytest.raises(ValueError, match="reset"):
        anyply.from_pettingzoo(type(started("connect_four").unwrapped)())


@pytest.mark.parametrize("actions", [(), (3,), (3, 3, 4), (0, 6, 1, 6, 2, 5)])
def test_connect_four_is_set_up_from_a_board(actions):
    env = started("connect_four", *actions)
    played = anyply.game("connect4", moves=[str(action + 1) for action in actions])
    seen, flat = env.last()[0], env.unwrapped.board
    rows = [flat[at : at + 7] for at in range(0, 42, 7)]
    for board in (seen, seen["observation"], flat, {"board": flat, "mark": 1}, rows, str(flat)):
        assert str(anyply.game("connect4", position=board)) == str(played)


def test_a_bad_board_is_refused():
    for board, cause in [
        ([3] * 42, "0 for an empty"),
        ([1] + [0] * 41, "floats"),
        ([[0] * 6] * 7, "6 rows"),
    ]:
        with pytest.raises(ValueError, match=cause):
            anyply.game("connect4", position=board)
    with pytest.raises(TypeError, match="is a string"):
        anyply.game("othello", position=[0] * 64)
