"""Seats anyply against OpenSpiel's bots in C++, with one thread and the same time for a move.

    table_peers.py hearts:passing=off --out hearts.jsonl --deals 200
    table_peers.py hearts:passing=off --out hearts.jsonl --deals 0    # only the summary
    table_peers.py --speed

Each deal is played once from each seat, or each partnership, and is then a line of the file. Deals
that the file holds are skipped. Processes with their own `--first-deal` may share one file.
"""

from __future__ import annotations

import argparse
import json
import math
import random
import statistics
import time
from collections import Counter
from pathlib import Path
from typing import Any, Protocol

import pyspiel
from openspiel_moves import Peer, State

import anyply

HEARTS, EUCHRE, PIG = "hearts:passing=off", "euchre", "pig:players=4"
# The peer's UCT constant: about half of the usual range of its returns.
EXPLORATION = {HEARTS: 13.0, EUCHRE: 2.0, PIG: 0.7}


class Rival(Protocol):
    """Plays the other seats."""

    def choose(self, position: anyply.Position, state: State) -> str:
        """Its move, where there is a choice. This call is timed."""

    def watch(self, position: anyply.Position, state: State, tally: Counter[str]) -> None:
        """Called off the clock after each move. May add `simulations` and `simulation_ns`."""


class OpenSpiel:
    """`ISMCTSBot`, or `MCTSBot` in Pig, with random rollouts. It plays its most visited move."""

    def __init__(self, game: str, milliseconds: float, exploration: float, seed: int) -> None:
        self.game, self.peer, self.exploration, self.seed = game, Peer.of(game), exploration, seed
        self.bot = self.make(1_000_000, milliseconds / 1000)
        self.rng = random.Random(seed)

    def make(self, simulations: int, seconds: float = -1) -> Any:
        """A bot that stops after the seconds if there are any, else after the simulations."""
        settings = {
            "evaluator": pyspiel.RandomRolloutEvaluator(1, self.seed),
            "uct_c": self.exploration,
            "max_simulations": simulations,
            "max_wall_clock_time": seconds,
            "seed": self.seed,
        }
        if self.game == PIG:
            return pyspiel.MCTSBot(
                self.peer.game, max_memory_mb=1000, solve=False, verbose=False, **settings
            )
        most_visited = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        return pyspiel.ISMCTSBot(final_policy_type=most_visited, **settings)

    def choose(self, position: anyply.Position, state: State) -> str:
        move = self.peer.name(state, self.bot.step(state))
        assert move is not None
        return move

    def watch(self, position: anyply.Position, state: State, tally: Counter[str]) -> None:
        # `step` does not say how many simulations it made, so time a known number now and then.
        if has_choice(position) and self.rng.random() < 0.05:
            bot, started = self.make(200), time.process_time_ns()
            bot.step(state)
            tally.update(simulations=200, simulation_ns=time.process_time_ns() - started)


def has_choice(position: anyply.Position) -> bool:
    return not position.is_chance() and len(position.legal_moves()) > 1


def play_deal(game: str, player: str, rival: Rival, deal: int) -> dict[str, Any]:
    """Our mean payoff and the others' over the seatings of one deal, and what the moves cost."""
    peer = Peer.of(game)
    tally: Counter[str] = Counter()
    ours, theirs = list[float](), list[float]()
    for seats in [(0, 2), (1, 3)] if game == EUCHRE else [(0,), (1,), (2,), (3,)]:
        position, state = anyply.game(game), peer.replay()
        chance, seeds = random.Random(deal), random.Random(f"{deal} {seats}")
        while (payoffs := position.payoffs()) is None:
            if position.is_chance():
                # Cards and faces of a die are equally likely.
                move = chance.choice(position.legal_moves())
            elif not has_choice(position):
                move = position.legal_moves()[0]
            else:
                side, seed = "our" if position.turn() in seats else "their", seeds.getrandbits(64)
                wall, processor = time.perf_counter_ns(), time.process_time_ns()
                if side == "our":
                    move = anyply.analyse(position, player, seed=seed, progress=False).best
                else:
                    move = rival.choose(position, state)
                tally[f"{side}_processor_ns"] += time.process_time_ns() - processor
                tally[f"{side}_wall_ns"] += time.perf_counter_ns() - wall
                tally[f"{side}_moves"] += 1
            position.push(move)
            peer.play(state, move)
            rival.watch(position, state, tally)
        if payoffs != peer.payoffs(state):
            raise RuntimeError(f"deal {deal}: {payoffs}, but OpenSpiel has {peer.payoffs(state)}")
        for seat, payoff in enumerate(payoffs):
            (ours if seat in seats else theirs).append(payoff)
    return {"deal": deal, "ours": statistics.mean(ours), "theirs": statistics.mean(theirs), **tally}


def read(file: Path, setup: str) -> dict[int, dict[str, Any]]:
    rows = [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []
    for row in rows:
        if row["setup"] != setup:
            raise SystemExit(f"{file} holds `{row['setup']}`, not `{setup}`")
    return {row["deal"]: row for row in rows}


def interval(values: list[float]) -> str:
    error = statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.inf
    return f"{statistics.mean(values):.3f} ± {1.96 * error:.3f}"


def summarise(game: str, rows: list[dict[str, Any]]) -> None:
    def total(key: str) -> int:
        return sum(row.get(key, 0) for row in rows)

    print(f"{rows[0]['setup']}: {len(rows)} deals, with 95% intervals by deal")
    label = "share of the wins (even is 0.25)" if game == PIG else "payoff"
    print(f"our {label}: {interval([row['ours'] for row in rows])}")
    print(f"our lead over the others: {interval([row['ours'] - row['theirs'] for row in rows])}")
    for side in ("our", "their"):
        wall, processor = (
            total(f"{side}_{clock}_ns") / total(f"{side}_moves") / 1e6
            for clock in ("wall", "processor")
        )
        print(f"{side} time a move: {wall:.2f} ms, and {processor:.2f} ms of processor time")
    if total("simulations"):
        rate = total("simulations") / total("simulation_ns") * 1e9
        print(f"their simulations a second: {rate:,.0f}")


def run(game: str, rival: Rival, rival_name: str, args: argparse.Namespace) -> None:
    """Plays the deals that the file lacks, until Ctrl-C if that is sooner, and sums the file up."""
    setup = f"{game}, {args.player} against {rival_name} at {args.time:g} ms"
    file: Path = args.out
    done = read(file, setup)
    deals = [d for d in range(args.first_deal, args.first_deal + args.deals) if d not in done]
    try:
        if deals:
            print(anyply.learn(anyply.game(game), progress=False).summary, flush=True)
        for deal in deals:
            row = {"setup": setup, **play_deal(game, args.player, rival, deal)}
            with file.open("a") as out:
                out.write(json.dumps(row) + "\n")
    except KeyboardInterrupt:
        pass
    if rows := list(read(file, setup).values()):
        summarise(game, rows)


def speed(deals: range, simulations: int = 2000) -> None:
    """Simulations a processor second in Hearts, at the first choice from a trick of random play."""
    peer = Peer.of(HEARTS)
    bot = OpenSpiel(HEARTS, 0, EXPLORATION[HEARTS], 0).make(simulations)
    for trick in (1, 6, 10):
        visits, searches, ours, theirs = 0, 0, 0.0, 0.0
        for deal in deals:
            position, rng = anyply.game(HEARTS), random.Random(deal)
            while position.payoffs() is None and (
                len(position.history()) < 52 + 4 * (trick - 1) or not has_choice(position)
            ):
                position.push(rng.choice(position.legal_moves()))
            if position.payoffs() is not None:
                continue
            state = peer.replay(position.history())
            started = time.process_time()
            bot.step(state)
            between = time.process_time()
            # Our `nodes` are moves, not simulations, so give ours the time that theirs took.
            player = f"ismcts:time={math.ceil((between - started) * 1000)}"
            result = anyply.analyse(position, player, lines=13, seed=deal, progress=False)
            ours += time.process_time() - between
            theirs += between - started
            visits += sum(line.visits or 0 for line in result.lines)
            searches += 1
        if searches:
            own, other = visits / ours, searches * simulations / theirs
            print(
                f"trick {trick}: anyply {own:,.0f} simulations a second, OpenSpiel {other:,.0f}:"
                f" {own / other:.1f} times as many ({visits // searches} a search)"
            )


def arguments(description: str | None) -> argparse.ArgumentParser:
    """The flags that `run` reads."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--player", default="engine:time=10", help="our player")
    parser.add_argument("--time", type=float, default=10, help="the peer's milliseconds a move")
    parser.add_argument("--first-deal", type=int, default=0)
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--out", type=Path, default=Path("target/table_peers.jsonl"))
    return parser


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("game", nargs="?", choices=list(EXPLORATION), default=HEARTS)
    parser.add_argument("--uct", type=float, help="the peer's exploration constant")
    parser.add_argument("--speed", action="store_true", help="only time the searches, in Hearts")
    args = parser.parse_args()
    if args.speed:
        speed(range(args.first_deal, args.first_deal + args.deals))
        return
    exploration = EXPLORATION[args.game] if args.uct is None else args.uct
    rival = OpenSpiel(args.game, args.time, exploration, args.first_deal)
    run(args.game, rival, f"{type(rival.bot).__name__} with UCT {exploration:g}", args)


if __name__ == "__main__":
    main()
