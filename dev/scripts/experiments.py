#!/usr/bin/env python3
"""Plays the matches of docs/experiments.md, and writes that page from their results.

Each match has a folder of its own, so an interrupted run resumes where it stopped.
"""

import argparse
import json
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# The scores that the claims' words stand for.
CONSISTENTLY = 0.8
NEARLY_ALWAYS = 0.9
EVEN_WITHIN = 0.05
MORE_BY = 0.01
NORMAL_95 = 1.96
EQUAL_MILLISECONDS = 5

INTRODUCTION = f"""\
# Experiments

Five common claims about simple chess players, put to the test, and what an evaluator is worth. This
page is written by

```sh
python3 dev/scripts/experiments.py masters-146k.pgn.zst
```

which needs Python 3.10 and [the master games](contributing.md#test-data), builds `anyply`, and keeps
its games in `target/experiments`. Run it again to resume, or with `--scale 5` for five times the
games.

In the claims, every player has the `material` evaluator and looks 3 plies ahead, unless its row says
otherwise. "Minimax" is run as `alphabeta`, which plays the very same moves. Styles have their
[default weights](players.md#styles). Games start from distinct random openings, in side-swapped
pairs, and only the rules end them.

Results are for the first player named, with 95% intervals. A claim *holds* or *fails* only if the
whole interval says so. "Consistently" is taken as a score above {CONSISTENTLY:.0%},
"nearly always" as above {NEARLY_ALWAYS:.0%}, "even" as within {EVEN_WITHIN:.0%} of half,
"most" as over half of the games, and "more" as by at least {MORE_BY:.0%} of them.
"""

Interval = tuple[float, float]


@dataclass(frozen=True)
class Player:
    """A player's name on the page, and its description for `anyply`."""

    name: str
    spec: str


@dataclass(frozen=True)
class Result:
    """A match, counted for its first player."""

    title: str
    wins: int
    draws: int
    losses: int
    score: Interval

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def share(self, count: int) -> Interval:
        """Wilson's interval for the share of the games that `count` is."""
        weight = NORMAL_95**2
        middle = (count + weight / 2) / (self.games + weight)
        spread = (count * (self.games - count) / self.games + weight / 4) ** 0.5
        half = NORMAL_95 * spread / (self.games + weight)
        return max(middle - half, 0), min(middle + half, 1)

    def row(self) -> str:
        score = (self.wins + self.draws / 2) / self.games
        counts = f"{self.wins} | {self.draws} | {self.losses}"
        return f"| {self.title} | {counts} | {score:.1%} ({span(self.score)}) |"


@dataclass(frozen=True)
class Arena:
    """Where and how the matches are played."""

    program: list[str]
    folder: Path
    scale: int
    flags: list[str]

    def play(self, first: Player, second: Player, games: int) -> Result:
        title = f"{first.name} against {second.name}"
        print(title, file=sys.stderr)
        out = self.folder / title.lower().replace(",", "").replace(" ", "-")
        command = [*self.program, "match", "chess", first.spec, second.spec, *self.flags]
        command += ["--games", str(games * self.scale), "--out", str(out), "--json"]
        run = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        if run.returncode != 0:
            sys.exit(run.returncode)
        pair = json.loads(run.stdout)["pairs"][0]
        score = pair["score_low"], pair["score_high"]
        return Result(title, pair["wins"], pair["draws"], pair["losses"], score)


def span(interval: Interval) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"


def verdict(claim: str, holds: bool, fails: bool, evidence: str = "") -> str:
    word = "holds" if holds else "fails" if fails else "not settled"
    return f"- {claim}: **{word}**.{' ' if evidence else ''}{evidence}"


def above(claim: str, interval: Interval, bar: float, evidence: str = "") -> str:
    return verdict(claim, interval[0] > bar, interval[1] < bar, evidence)


def section(title: str, results: list[Result], verdicts: list[str]) -> str:
    head = ["| Match | Won | Drawn | Lost | Score |", "|---|--:|--:|--:|---|"]
    rows = [result.row() for result in results]
    return "\n".join([f"## {title}", "", *head, *rows, "", *verdicts, ""])


def minimax(name: str, keys: str = "", depth: int = 3) -> Player:
    return Player(name, f"alphabeta:depth={depth},eval=material,{keys}")


def expectimax(name: str, keys: str = "") -> Player:
    return Player(name, f"expectimax:depth=3,eval=material,{keys}")


RANDOM = Player("random", "random")
MINIMAX = minimax("minimax")
OFFENSIVE = minimax("offensive minimax", "style=offensive")
DEFENSIVE = minimax("defensive minimax", "style=defensive")


def offence(arena: Arena) -> str:
    attacker = expectimax("offensive expectimax", "style=offensive")
    results = [arena.play(OFFENSIVE, RANDOM, 1000), arena.play(attacker, RANDOM, 100)]
    verdicts = [
        above(f"{kind} does", result.score, CONSISTENTLY)
        for kind, result in zip(["Minimax", "Expectimax"], results, strict=True)
    ]
    return section("Claim 1. Offensive players consistently beat random", results, verdicts)


def mirrors(arena: Arena) -> str:
    itself, styles = arena.play(MINIMAX, MINIMAX, 1000), arena.play(OFFENSIVE, DEFENSIVE, 400)
    low, high = (end - 0.5 for end in itself.score)
    even, uneven = max(-low, high) < EVEN_WITHIN, max(low, -high) > EVEN_WITHIN
    draws = styles.share(styles.draws)
    verdicts = [
        verdict("Minimax against itself is even", even, uneven),
        above("Offensive against defensive mostly draws", draws, 0.5, f"Draws: {span(draws)}."),
    ]
    return section(
        "Claim 2. Equals are even, and the styles cancel out", [itself, styles], verdicts
    )


def defence(arena: Arena) -> str:
    result, other = arena.play(DEFENSIVE, RANDOM, 1000), arena.play(OFFENSIVE, RANDOM, 1000)
    draws, others = result.share(result.draws), other.share(other.draws)
    evidence = f"Draws: {span(draws)}, against {span(others)}."
    more, fewer = draws[0] - others[1] > MORE_BY, draws[1] - others[0] < MORE_BY
    verdicts = [
        above("Defensive beats random", result.score, 0.5),
        verdict("It draws more than offensive does", more, fewer, evidence),
    ]
    return section("Claim 3. Defensive beats random, but draws more", [result], verdicts)


def depths(arena: Arena) -> str:
    def at(depth: int) -> Player:
        return minimax(f"depth {depth}", "order=hints", depth)

    games = {3: 400, 4: 100, 5: 50, 6: 20}
    results = [arena.play(at(depth), at(depth - 1), count) for depth, count in games.items()]
    not_won = results[0].games - results[0].wins
    evidence = f"It did not win {not_won} of {results[0].games} games."
    verdicts = [verdict("Depth 3 always beats depth 2", not_won == 0, not_won > 0, evidence)]
    verdicts += [
        above(f"Depth {depth} is stronger than depth {depth - 1}", result.score, 0.5)
        for depth, result in zip(games, results, strict=True)
    ]
    note = "These players have `order=hints`, for speed: of equal moves, they prefer a capture."
    return section("Claim 4. Deeper always wins", results, [*verdicts, "", note])


def mistakes(arena: Arena) -> str:
    plain = expectimax("expectimax")
    results = [arena.play(MINIMAX, plain, 100)]
    verdicts = [above("Minimax nearly always beats expectimax", results[0].score, NEARLY_ALWAYS)]
    for epsilon, is_claimed in [(0.2, True), (0.1, False)]:
        opponent = minimax(f"minimax at epsilon {epsilon}", f"epsilon={epsilon}")
        result = arena.play(plain, opponent, 150)
        wins = result.share(result.wins)
        most, few = wins[0] > 0.5, wins[1] < 0.5
        claim = f"At epsilon {epsilon} expectimax {'wins' if is_claimed else 'does not win'} most"
        holds, fails = (most, few) if is_claimed else (few, most)
        results.append(result)
        verdicts.append(verdict(f"{claim} games", holds, fails, f"Wins: {span(wins)}."))
    return section("Claim 5. Expectimax pays only against mistakes", results, verdicts)


def evaluators(arena: Arena, masters: Path) -> str:
    weights = arena.folder / "masters.weights"
    if not weights.exists():
        flags = ["--model", "linear", "--epochs", "4", "--rate", "0.02", "--offset", "-30"]
        command = [*arena.program, "train", "chess", str(masters), *flags, "--out", str(weights)]
        subprocess.run(command, stdout=sys.stderr, check=True)

    def engine(name: str, evaluator: object) -> Player:
        return Player(name, f"engine:time={EQUAL_MILLISECONDS},hash=4,eval={evaluator}")

    others = [
        engine("material", "material"),
        engine("tables from the masters' results", weights),
        engine("tables from Stockfish's scores", "pst"),
        engine("the network", "nnue"),
    ]
    judged = replace(arena, flags=[*arena.flags, "--adjudicate"])
    results = [judged.play(other, engine("hand-written tables", "basic"), 100) for other in others]
    note = (
        f"The whole engine, at {EQUAL_MILLISECONDS} ms a move, with adjudication. The tables from "
        "results are fitted to who won\nthe master games; the last two are the shipped `pst` and "
        "`nnue`."
    )
    return section("Evaluators at equal time", results, [note])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("masters", type=Path, help="a PGN file of strong games")
    parser.add_argument("--anyply", help="a program that is already built")
    parser.add_argument("--out", type=Path, default=ROOT / "target/experiments")
    parser.add_argument("--page", type=Path, default=ROOT / "docs/experiments.md")
    parser.add_argument("--scale", type=int, default=1, help="multiplies the numbers of games")
    parser.add_argument("--jobs", help="games at the same time")
    args = parser.parse_args()
    cargo = ["cargo", "run", "--quiet", "--release", "--manifest-path", str(ROOT / "Cargo.toml")]
    program = [args.anyply] if args.anyply else [*cargo, "--package", "anyply-cli", "--"]
    arena = Arena(program, args.out, args.scale, ["--jobs", args.jobs] if args.jobs else [])
    sections = [claim(arena) for claim in (offence, mirrors, defence, depths, mistakes)]
    sections.append(evaluators(arena, args.masters))
    draft = args.page.with_suffix(".draft")
    draft.write_text("\n".join([INTRODUCTION, *sections]), encoding="utf-8")
    draft.replace(args.page)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("interrupted; the same command resumes")
