"""Rules over one array, compiled by numba or given as pointers."""

import ctypes
import itertools
import pickle
import random
import shutil
import subprocess
from concurrent.futures import ProcessPoolExecutor

import cffi
import compiled_ultimate
import numba
import plain_games
import pytest
from games import LINES

import anyply

ARRAY = ctypes.POINTER(ctypes.c_int32)
CELLS_OF_LINES = [list(line) for line in LINES]


def turn(state):
    return state[9]


def moves(state, out):
    count = 0
    for cell in range(9):
        if state[cell] == 0:
            out[count] = cell
            count += 1
    return count


def apply(state, cell):
    state[cell] = 1 + state[9]
    state[9] ^= 1


def has_line(state, mark):
    for a, b, c in CELLS_OF_LINES:
        if state[a] == mark and state[b] == mark and state[c] == mark:
            return True
    return False


def outcome(state):
    if has_line(state, 2 - state[9]):
        return state[9] ^ 1
    for cell in range(9):
        if state[cell] == 0:
            return -1
    return 2


def cell_name(cell):
    return "abc"[cell % 3] + str(3 - cell // 3)


@pytest.fixture(scope="module")
def tictactoe():
    rules = {"turn": turn, "moves": moves, "apply": apply, "outcome": outcome}
    return anyply.compiled([0] * 10, **rules, shape=(3, 3), move_name=cell_name)


def with_pointers(**replaced):
    """Tic-tac-toe as ctypes callbacks, which need no compiling."""
    query = ctypes.CFUNCTYPE(ctypes.c_int32, ARRAY)
    rules = {
        "turn": query(turn),
        "moves": ctypes.CFUNCTYPE(ctypes.c_int32, ARRAY, ARRAY)(moves),
        "apply": ctypes.CFUNCTYPE(None, ARRAY, ctypes.c_int32)(apply),
        "outcome": query(outcome),
    }
    return anyply.compiled([0] * 10, **rules | replaced)


def test_it_has_the_known_values_of_tic_tac_toe(tictactoe):
    perft = [9, 72, 504, 3024, 15120, 54720, 148176]
    deepened = sum(itertools.accumulate(perft))
    assert anyply.analyse(tictactoe, "minimax:eval=blind,depth=7").nodes == deepened
    assert anyply.solve(tictactoe, threads=2).result == "draw"
    won = anyply.solve(tictactoe, moves=[0, "b3"])
    assert won.result == "win" and won.best in (3, 4, 6)
    found = anyply.check(tictactoe, positions=300)
    assert found.sound and not found.warnings
    assert not tictactoe.state.any()


def test_it_is_a_game_like_any_other(tictactoe):
    game = tictactoe.copy()
    game.push(4)
    assert (game.turn(), len(game.legal_moves()), game.picture()[1]) == (1, 8, [0, 1, 0])
    assert "1" in str(game) and game.pop() == 4
    played = anyply.match(game, "solver", lambda it: it.moves()[0], games=4)
    assert played.pairs[0].losses == 0
    encoding = anyply.Encoding(game)
    assert encoding.indices(game) == [(cell, cell) for cell in range(9)]
    assert anyply.analyse(game, depth=1, evaluate=lambda it: -100 * it.state[5]).best == 5


def test_it_pickles_and_plays_the_same_in_other_processes(tictactoe):
    def played(**options):
        return anyply.match(tictactoe, "mcts:nodes=50", "random", games=6, **options).records

    with ProcessPoolExecutor(1) as pool:
        assert [it.moves for it in played(executor=pool)] == [it.moves for it in played()]


def test_a_search_calls_no_python_and_agrees_with_plain_rules():
    game = compiled_ultimate.new_game(evaluate=compiled_ultimate.evaluate)
    plain, rng = plain_games.Ultimate(), random.Random(0)
    for _ in range(12):
        assert game.moves() == plain.moves() and game.evaluate() == plain.score()
        move = rng.choice(game.moves())
        game.apply(move), plain.apply(move)
    found = anyply.analyse(game, "alphabeta:depth=4")
    expected = anyply.analyse(plain, "alphabeta:depth=4", evaluate=plain_games.Ultimate.score)
    assert (found.pv, found.score, found.nodes) == (expected.pv, expected.score, expected.nodes)
    type(game).moves = None
    try:
        assert anyply.analyse(game, "mcts", nodes=20_000, threads=2).best in plain.moves()
    finally:
        del type(game).moves


def test_it_is_learned(tictactoe, tmp_path):
    weights = tmp_path / "own.weights"
    assert anyply.train(tictactoe, weights, minutes="0.3s").positions > 0
    player = f"engine:eval={weights},search=bestfirst,nodes=500"
    assert anyply.analyse(tictactoe, player, moves=[0, 3, 1]).best == 2


def test_dice_margins_and_priorities():
    """The first side picks a coin, and then wins 1 or loses 1 by it. Coin 1 wins 3 times in 4."""
    query, of_move = (ctypes.CFUNCTYPE(ctypes.c_int32, ARRAY, *it) for it in ([], [ctypes.c_int32]))

    def two_moves(state, out):
        out[0], out[1] = 0, 1
        return 2

    def note(state, move):
        state[1 + state[0]] = move
        state[0] += 1

    game = with_pointers(
        turn=query(lambda state: 0),
        moves=ctypes.CFUNCTYPE(ctypes.c_int32, ARRAY, ARRAY)(two_moves),
        apply=ctypes.CFUNCTYPE(None, ARRAY, ctypes.c_int32)(note),
        outcome=query(lambda state: 0 if state[0] == 2 else -1),
        margin=query(lambda state: 2 * state[2] - 1),
        chance=query(lambda state: state[0] == 1),
        weight=of_move(lambda state, roll: 3 if roll == state[1] else 1),
        priority=of_move(lambda state, move: -move),
    )
    assert anyply.analyse(game, "expectiminimax:eval=blind,depth=2").best == 1
    game.apply(1)
    assert game.chance() == [(0, 0.25), (1, 0.75)]
    game.apply(0)
    assert game.outcome() == anyply.margin(-1)


@numba.njit
def neighbour(state, cell):
    return state[cell + 2]


def test_check_names_the_line_of_a_bad_index_and_so_does_a_search():
    def evaluate(state):
        return neighbour(state, 8) if state[8] else 0

    game = with_pointers(evaluate=evaluate)
    line = neighbour.py_func.__code__.co_firstlineno + 2
    for call in anyply.check, lambda game: anyply.analyse(game, depth=3, threads=2):
        with pytest.raises(IndexError, match=rf"line {line} of .*state\[cell \+ 2\]") as raised:
            call(game)
        assert "`evaluate` after these moves" in raised.value.__notes__[-1]


def test_an_exception_arrives_from_every_kind_of_function():
    def failing(state, cell):
        if cell == 5 and state[9]:
            raise KeyError("no such cell")
        state[cell] = 1 + state[9]
        state[9] ^= 1

    pointer = numba.types.CPointer(numba.int32)
    for function in [
        failing,
        numba.cfunc(numba.void(pointer, numba.int32))(failing),
        ctypes.CFUNCTYPE(None, ARRAY, ctypes.c_int32)(failing),
        cffi.FFI().callback("void(int32_t *, int32_t)", failing),
    ]:
        with pytest.raises(KeyError, match="no such cell") as raised:
            anyply.solve(with_pointers(apply=function))
        assert raised.value.__notes__[-1].endswith(" 5")


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
def test_a_library_in_c_plays_and_pickles(tmp_path):
    (tmp_path / "sticks.c").write_text("""
        int turn(int *state) { return state[1]; }
        int moves(int *state, int *out) {
            for (int take = 1; take <= 3; take++) out[take - 1] = take;
            return state[0] < 3 ? state[0] : 3;
        }
        void apply(int *state, int take) { state[0] -= take; state[1] ^= 1; }
        int outcome(int *state) { return state[0] ? -1 : state[1] ^ 1; }
    """)
    library = str(tmp_path / "sticks.so")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, tmp_path / "sticks.c"], check=True)
    ffi = cffi.FFI()
    ffi.cdef("int turn(int *), moves(int *, int *), outcome(int *); void apply(int *, int);")
    for loaded in ctypes.CDLL(library), ffi.dlopen(library):
        rules = {name: getattr(loaded, name) for name in ("turn", "moves", "apply", "outcome")}
        game = anyply.compiled([11, 0], **rules)
        game.apply(1)
        assert anyply.solve(pickle.loads(pickle.dumps(game))).best == 2
    with pytest.raises(TypeError, match="shared library"):
        pickle.dumps(with_pointers())


QUERY = ctypes.CFUNCTYPE(ctypes.c_int32, ARRAY)


def changing(state):
    state[0] = 1
    return 0


@pytest.mark.parametrize(
    ("replaced", "cause"),
    [
        ({"turn": QUERY(lambda state: 2)}, "`turn` must return 0 or 1, not 2"),
        ({"outcome": QUERY(lambda state: 3)}, "`outcome` must return -1"),
        ({"outcome": QUERY(lambda state: -1)}, "there are no moves"),
        ({"turn": None}, "`turn` must be a function"),
        ({"turn": 4096}, "`turn` must be a function"),
        ({"turn": ctypes.c_void_p()}, "null pointer"),
        ({"moves": QUERY(turn)}, "`moves` must take 2 arguments"),
        ({"moves": turn}, r"`moves` must take \(state, out\)"),
        ({"apply": lambda state, move: state}, "in place"),
        ({"moves": lambda state, out: None}, "the number of moves"),
        ({"turn": lambda state: object()}, "numba cannot compile `turn`"),
        ({"picture": moves}, "needs the `shape`"),
        ({"shape": (4, 4)}, "does not fit"),
        ({"weight": moves}, "with `chance`"),
    ],
)
def test_wrong_rules_are_refused(replaced, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        anyply.analyse(with_pointers(**replaced), "mcts", nodes=200)


def test_check_finds_a_question_that_changes_the_state():
    with pytest.raises(ValueError, match="`turn` changed the state"):
        anyply.check(with_pointers(turn=QUERY(changing)))


@pytest.mark.parametrize("start", [[], [0.5], [2**31], [[[0]]], [0] * 20_000])
def test_a_wrong_start_is_refused(start):
    with pytest.raises(ValueError, match="`start`"):
        anyply.compiled(start, turn=turn, moves=moves, apply=apply, outcome=outcome)
