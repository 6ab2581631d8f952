import random

import easyAI
import easyAI.games
import pyspiel
import pytest

import anyply
from anyply._openspiel import _has_two_sides, _why_refused


def openspiel_games():
    kinds = (kind for kind in pyspiel.registered_games() if kind.default_loadable)
    names = (kind.short_name for kind in kinds if kind.information.name == "PERFECT_INFORMATION")
    games = {name: pyspiel.load_game(name) for name in names}
    return [name for name, game in games.items() if _has_two_sides(game) and not _why_refused(game)]


@pytest.mark.parametrize("name", openspiel_games())
def test_every_openspiel_game_of_two_sides_is_played_to_its_end(name):
    state, rng = pyspiel.load_game(name).new_initial_state(), random.Random(1)
    bot = anyply.openspiel_bot("engine:nodes=30", seed=1)
    while not state.is_terminal():
        is_ours = state.current_player() == 0 and len(state.history()) < 40
        action = bot.step(state) if is_ours else rng.choice(state.legal_actions())
        assert action in state.legal_actions()
        state.apply_action(action)
    first, second = state.returns()
    winner = None if first == second else int(second > first)
    assert anyply.from_openspiel(state).outcome().winner == winner


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("pig(players=9)", "9 players"),
        ("mfg_garnet", "mean field"),
        ("tarok", "odds"),
    ],
)
def test_other_openspiel_games_are_refused(name, reason):
    with pytest.raises(ValueError, match=reason):
        anyply.from_openspiel(pyspiel.load_game(name))


@pytest.mark.parametrize("key", [None, str])
def test_an_openspiel_state_is_solved_and_left_alone(key):
    state = pyspiel.load_game("tic_tac_toe").new_initial_state().child(0).child(1)
    solved = anyply.solve(anyply.from_openspiel(state, key))
    assert (solved.result, solved.plies, state.history()) == ("win", 5, [0, 1])


def test_openspiel_runs_the_bot():
    state = pyspiel.load_game("connect_four").new_initial_state()
    bots = [pyspiel.make_uniform_random_bot(0, 1), anyply.openspiel_bot("engine:nodes=2k", seed=1)]
    assert pyspiel.evaluate_bots(state, bots, 1) == [-1, 1]


@pytest.mark.parametrize(
    "name",
    [
        "kuhn_poker(players=3)",
        "pig(players=3,winscore=10)",
        "catch",
        "matrix_rps",
        "goofspiel(num_cards=3,players=3)",
        "goofspiel(num_cards=4,imp_info=True)",
        "oh_hell(num_tricks_fixed=2)",
        "phantom_ttt",
    ],
)
def test_openspiel_runs_the_bot_in_every_seat_of_other_games(name):
    game = pyspiel.load_game(name)
    seats, state = range(game.num_players()), game.new_initial_state()
    bots = [anyply.openspiel_bot("ismcts:nodes=200", player_id=seat, seed=1) for seat in seats]
    returns = pyspiel.evaluate_bots(state, bots, 1)
    assert anyply.from_openspiel(state).outcome().payoffs == returns


@pytest.mark.parametrize(
    ("name", "value", "information_states"),
    [
        ("kuhn_poker", -1 / 18, 12),
        ("leduc_poker", -0.085606, 936),
        ("goofspiel(num_cards=4,imp_info=True,points_order=descending)", 0, 162),
    ],
)
def test_openspiels_games_have_their_known_values(name, value, information_states):
    solved = anyply.solve(anyply.from_openspiel(pyspiel.load_game(name)), exploitability=1e-4)
    assert solved.value == pytest.approx(value, abs=3e-4)
    assert solved.information_states == information_states


def test_the_bot_sees_no_more_of_an_openspiel_state_than_its_seat():
    def lines(actions):
        state = pyspiel.load_game("leduc_poker").new_initial_state()
        for action in actions:
            state.apply_action(action)
        return anyply.analyse(anyply.from_openspiel(state), "ismcts", nodes=2000, seed=1).lines

    assert lines([0, 2, 2]) == lines([5, 2, 2]) != lines([0, 4, 2])


def test_the_bot_plays_its_own_seat_where_players_move_at_once():
    game = pyspiel.create_matrix_game([[1, 1], [0, 0]], [[0, 1], [0, 1]])
    bots = [anyply.openspiel_bot("ismcts:nodes=500", player_id=seat) for seat in range(2)]
    assert [bot.step(game.new_initial_state()) for bot in bots] == [0, 1]
    with pytest.raises(ValueError, match="player_id"):
        anyply.openspiel_bot().step(game.new_initial_state())


def players():
    return [easyAI.AI_Player(easyAI.Negamax(2)) for _ in range(2)]


@pytest.mark.parametrize(
    ("piles", "result"),
    [([5, 5, 5, 5], "loss"), ([1, 2, 3], "loss"), ([3, 4, 5], "win"), ([1, 1], "win")],
)
def test_easyais_nim_is_solved(piles, result):
    game = easyAI.games.Nim(players(), piles=list(piles))
    solved = anyply.solve(anyply.from_easyai(game))
    assert (solved.result, game.piles) == (result, piles) and solved.best in game.possible_moves()


def test_easyais_tic_tac_toe_is_a_draw():
    game = anyply.from_easyai(easyAI.games.TicTacToe(players()))
    assert anyply.solve(game).result == "draw" and anyply.check(game, positions=300).sound


def centre(won, liked, has_lose, moves=()):
    """Tic-tac-toe whose `scoring` likes the centre, even when the board is full."""
    lose = easyAI.games.TicTacToe.lose

    class Centre(easyAI.games.TicTacToe):
        def is_over(self):
            return lose(self) or not self.possible_moves()

        def scoring(self):
            sign = {0: 0, self.current_player: 1, self.opponent_index: -1}[self.board[4]]
            return -won if lose(self) else liked * sign

    if not has_lose:
        Centre.lose = None
    game = Centre(players())
    for move in moves:
        game.play_move(move)
    return game


@pytest.mark.parametrize(
    ("won", "liked", "has_lose"),
    [
        *[(*it, has) for it in [(100, 3), (100, 60), (10**4, 300), (1, 0)] for has in (0, 1)],
        (10, 3, True),
        (1, 0.1, True),
    ],
)
def test_a_small_final_score_is_a_draw(won, liked, has_lose):
    for moves, result in [((), "draw"), ((5, 2), "win")]:
        assert (
            anyply.solve(anyply.from_easyai(centre(won, liked, has_lose, moves))).result == result
        )


def test_a_final_score_that_may_be_either_needs_win_score():
    drawn = (5, 1, 9, 3, 2, 8, 4, 6)
    assert anyply.solve(anyply.from_easyai(centre(100, 3, True, drawn))).result == "draw"
    game = centre(10, 3, has_lose=False)
    with pytest.raises(ValueError, match="win_score"):
        anyply.solve(anyply.from_easyai(game))
    results = [anyply.solve(anyply.from_easyai(game, it)).result for it in (10, 1)]
    assert results == ["draw", "win"]
    assert anyply.easyai_player("solver").ask_move(game) == 5


def test_a_scoring_that_only_tells_the_winner_is_no_evaluator():
    def algorithm(kind):
        return anyply.analyse(anyply.from_easyai(kind(players())), nodes=50).algorithm

    class Central(easyAI.games.ConnectFour):
        def scoring(self):
            return super().scoring() or int((self.board[:, 3] == self.current_player).sum())

    assert algorithm(easyAI.games.ConnectFour) == "Monte Carlo tree search"
    assert "alpha-beta" in algorithm(Central)


def test_easyai_runs_the_player():
    game = easyAI.games.TicTacToe([anyply.easyai_player("solver"), players()[1]])
    game.play_move(1)
    game.play_move(2)
    game.play(verbose=False)
    assert game.lose() and game.current_player == 2
