import json
import subprocess
import sys

import pytest

STICKS = """
import anyply

class Sticks(anyply.Game):
    def __init__(self, left=9): self.left, self.side = left, 0
    def turn(self): return self.side
    def moves(self): return range(1, min(self.left, 3) + 1)
    def apply(self, take): self.left -= take; self.side ^= 1
    def outcome(self): return anyply.win(self.side ^ 1) if self.left == 0 else None
    def key(self): return self.left, self.side
"""


@pytest.fixture
def run(tmp_path):
    def run(line, rules=STICKS, typed=""):
        (tmp_path / "my.py").write_text(rules)
        command = [sys.executable, "-m", "anyply", *line.split()]
        return subprocess.run(
            command, check=False, cwd=tmp_path, input=typed, capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("solve tictactoe", "result", "draw"),
        ("solve my.py", "result", "win"),
        ("solve my.py:Sticks(8)", "result", "loss"),
        ("tree my.py --depth 2 --method minimax", "nodes", 12),
        ("compare ttt my.py --depth 1 --player minimax", "game", "sticks"),
        ("bench my.py --depth 1", "game", "sticks"),
        ("review my.py - --depth 9", "moves", ["2", "3", "1", "3"]),
        ("check my.py --positions 100", "sound", True),
    ],
)
def test_a_command_takes_a_game_from_a_file(run, line, key, value):
    done = run(f"{line} --json", typed="2 3 1 3")
    assert done.returncode == 0, done.stderr
    assert value in [json.loads(it).get(key) for it in done.stdout.splitlines()]


def test_a_file_comes_before_a_bundled_game_of_its_name(run):
    done = run("perft my.py 1 --json", STICKS.replace("Sticks", "TicTacToe"))
    assert json.loads(done.stdout)["nodes"] == 3


def test_a_match_resumes_only_with_the_same_rules(run):
    line = "match my.py random random --out games --games"
    assert run(f"{line} 2").returncode == run(f"{line} 4").returncode == 0
    done = run(f"{line} 6", STICKS.replace("left, 3", "left, 2"))
    assert done.returncode == 2 and "the rules" in done.stderr


@pytest.mark.parametrize(
    ("line", "rules", "status", "cause"),
    [
        ("show other.py", STICKS, 2, "there is no file other.py"),
        ("show my.py", STICKS + "class More(Sticks): pass", 2, "one of Sticks, More"),
        ("show my.py", STICKS.replace("left=9", "left"), 2, "my.py:Sticks(...)"),
        ("solve my.py", STICKS.replace("-= take", "-= 1 / 0"), 1, 'my.py", line 8, in apply'),
        ("check my.py", STICKS.replace("; self.side ^= 1", ""), 1, "`self.side ^= 1`"),
    ],
    ids=range(5),
)
def test_a_fault_is_named(run, line, rules, status, cause):
    done = run(line, rules)
    assert done.returncode == status and cause in done.stdout + done.stderr, done
