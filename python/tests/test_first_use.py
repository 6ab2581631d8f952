"""What the engine learns by itself. Each test has a game of its own, as the process remembers."""

import pytest
from card_games import Whist
from games import Sticks

import anyply

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ANYPLY_CACHE", str(tmp_path))
    monkeypatch.setenv("ANYPLY_LEARN", "0.5")
    return tmp_path


def test_analyse_warns_until_the_game_is_learned(cache):
    with pytest.warns(UserWarning, match="has not learned"):
        anyply.analyse(Sticks(101), nodes=20)
    assert not list(cache.iterdir())
    assert [anyply.learn(Sticks(101)).file] == [str(file) for file in cache.iterdir()]
    # Any warning would be an error here.
    anyply.analyse(Sticks(101), nodes=20)
    anyply.analyse(Sticks(98), nodes=20, start=Sticks(101))


def test_a_class_without_arguments_knows_its_start():
    class Hundred(Sticks):
        def __init__(self):
            super().__init__(100)

    game = Hundred()
    learned = anyply.learn(game)
    game.apply(3)
    assert anyply.analyse(game, nodes=20).best in game.moves() and learned.file


def test_a_match_learns_and_a_redefined_class_is_learned_again(cache, capsys):
    for last_wins, files in [(1, 1), (1, 1), (0, 2)]:

        class Edited(Sticks):
            shift = last_wins

            def outcome(self):
                return anyply.win(self.side ^ self.shift) if self.left == 0 else None

        anyply.match(Edited(23), "engine:nodes=10", "random", games=2)
        assert len(list(cache.iterdir())) == files
    assert "This is kept in" in capsys.readouterr().err


def test_an_exception_in_the_rules_arrives_and_nothing_is_kept(cache):
    class Broken(Sticks):
        def apply(self, take):
            super().apply(take)
            if self.left == 1:
                raise KeyError("broken")

    with pytest.raises(KeyError, match="broken"):
        anyply.learn(Broken(24))
    assert not list(cache.iterdir())


def test_a_card_game_is_learned_once_and_can_be_trained(cache):
    deal = Whist().deck
    with pytest.warns(UserWarning, match="has not learned"):
        anyply.analyse(Whist(), moves=deal, nodes=500)
    assert anyply.learn(Whist()).positions > 0
    anyply.analyse(Whist(), moves=deal, nodes=500)
    weights = cache / "whist.weights"
    assert anyply.train(Whist(), weights, minutes="0.5s").positions > 0
    trained = anyply.analyse(Whist(), f"engine:eval={weights}", moves=deal, nodes=500)
    assert trained.best in deal[::4]
    with pytest.warns(UserWarning, match="too little time"):
        assert anyply.analyse(Whist(), moves=deal, nodes=5).best in deal[::4]
