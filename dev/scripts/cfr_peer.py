"""Times `anyply solve` beside OpenSpiel's CFR+ in C++, in processor seconds to an exploitability."""

import argparse
import resource
import subprocess
import time

import pyspiel

# Our name, OpenSpiel's, and the exploitability to reach.
GAMES = [("leduc", "leduc_poker", 1e-4), ("liars-dice", "liars_dice", 1e-3)]


def ours(anyply: str, game: str, target: float) -> float:
    """The whole process, with its start and the building of the tree."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [anyply, "solve", game, f"--exploitability={target}"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def theirs(name: str, target: float) -> tuple[float, int]:
    """Only the iterations: neither setting up nor measuring the exploitability counts."""
    game = pyspiel.load_game(name)
    solver = pyspiel.CFRPlusSolver(game)
    seconds, iterations = 0.0, 0
    while True:
        batch = max(20, iterations // 20)
        started = time.process_time()
        for _ in range(batch):
            solver.evaluate_and_update_policy()
        seconds += time.process_time() - started
        iterations += batch
        if pyspiel.exploitability(game, solver.average_policy()) <= target:
            return seconds, iterations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--anyply", default="target/release/anyply")
    args = parser.parse_args()
    for game, name, target in GAMES:
        own = ours(args.anyply, game, target)
        peer, iterations = theirs(name, target)
        print(
            f"{game} to {target:g}: anyply {own:.3f} s, OpenSpiel {peer:.1f} s"
            f" ({iterations} iterations), {peer / own:.0f} times as fast",
            flush=True,
        )


if __name__ == "__main__":
    main()
