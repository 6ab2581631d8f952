import pickle

import easyAI.games
import numpy as np
import pyspiel
import pytest
from card_games import Whist
from games import Sticks, TicTacToe

import anyply

# An `Encoding(Sticks(2))` of format 1.
STORED = '[1,{"game":"sticks","board":{"columns":2,"rows":1,"is_hexagonal":false,"alphabets":[[],[{"owner":2,"number":0,"text":"0","symbol":null},{"owner":2,"number":1,"text":"1","symbol":null},{"owner":2,"number":2,"text":"2","symbol":null}]],"classes":[1,1],"symmetries":[[0,1]],"has_fixed_cells":false,"has_fixed_effects":false,"width":1.7905864,"margin":0.0},"planes":5,"cells_a_move":0,"named":["1","2"]}]'


def twin(value):
    return pickle.loads(pickle.dumps(value))


def rate(boards):
    return np.zeros(len(boards)), np.zeros((len(boards), 10))


@pytest.mark.parametrize("game", ["tictactoe", TicTacToe()], ids=["bundled", "own"])
def test_a_model_plays_the_same_games(game):
    model = anyply.Model(anyply.Encoding(game), rate, simulations=10)
    ours, theirs = (anyply.self_play(game, it, games=2) for it in (model, twin(model)))
    assert all((a == b).all() for a, b in zip(twin(ours), theirs, strict=True))


def test_a_stored_encoding_opens():
    stored, new = object.__new__(anyply.Encoding), anyply.Encoding(Sticks(2))
    stored.__setstate__({"layout": STORED})
    assert (stored.board(Sticks(1)) == new.board(Sticks(1))).all()
    assert stored.indices(Sticks(2)) == new.indices(Sticks(2))
    with pytest.raises(ValueError, match="later version"):
        stored.__setstate__({"layout": STORED.replace("[1,", "[2,", 1)})


@pytest.mark.parametrize("name", ["tic_tac_toe", "pig", "kuhn_poker", "goofspiel(num_cards=3)"])
def test_openspiel_keeps_its_position(name):
    game = anyply.from_openspiel(pyspiel.load_game(name))
    for _ in range(2):
        game.apply(game.moves()[0])
    ours, theirs = (anyply.analyse(it, nodes=50, seed=1) for it in (game, twin(game)))
    assert ours.lines == theirs.lines and twin(game).turn() == game.turn()


def test_easyai_keeps_its_position_and_its_players():
    game = anyply.from_easyai(
        easyAI.games.Nim([anyply.easyai_player("solver"), None], piles=[3, 1])
    )
    game.apply("1,1")
    assert list(twin(game).moves()) == list(game.moves()) and twin(game).turn() == 1
    assert twin(game).game.players[0].ask_move(game.game) == anyply.solve(game).best


def test_a_bot_goes_on_with_its_random_numbers():
    bot, state = (
        anyply.openspiel_bot("random", seed=1),
        pyspiel.load_game("hex").new_initial_state(),
    )
    bot.step(state)
    assert twin(bot).step(state) == bot.step(state)


def test_a_game_with_secrets_keeps_its_history():
    game = Whist()
    while rolls := game.chance():
        game.apply(next(iter(dict(rolls))))
    ours, theirs = (anyply.analyse(it, "ismcts:nodes=500", seed=1) for it in (game, twin(game)))
    assert ours.lines == theirs.lines
