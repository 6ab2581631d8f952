"""The searches that an author would write. Each returns its move, and the moves that it applied."""

import math
import random
import time
from typing import Any

WIN = 1_000_000
NODES_BETWEEN_CLOCK_CHECKS = 64


class Node:
    __slots__ = ("children", "move", "mover", "untried", "visits", "wins")

    def __init__(self, move: Any, mover: int | None, game: Any) -> None:
        self.move, self.mover, self.wins, self.visits = move, mover, 0.0, 0
        self.children: list[Node] = []
        self.untried = list(game.moves()) if game.outcome() is None else []

    def most_promising(self) -> "Node":
        log = math.log(self.visits)
        return max(self.children, key=lambda it: it.wins / it.visits + math.sqrt(log / it.visits))


def uct(start: Any, seconds: float, rng: random.Random) -> tuple[Any, int]:
    """UCT with random playouts."""
    root, nodes, end = Node(None, None, start), 0, time.process_time() + seconds
    while not root.visits or time.process_time() < end:
        game, node, path = start.clone(), root, [root]
        while not node.untried and node.children:
            node = node.most_promising()
            game.apply(node.move)
            path.append(node)
        if node.untried:
            move, mover = node.untried.pop(rng.randrange(len(node.untried))), game.turn()
            game.apply(move)
            node.children.append(Node(move, mover, game))
            path.append(node.children[-1])
        nodes += len(path) - 1
        while (outcome := game.outcome()) is None:
            game.apply(rng.choice(game.moves()))
            nodes += 1
        winner = outcome.winner
        for node in path:
            node.visits += 1
            node.wins += 0.5 if winner is None else winner == node.mover
    return max(root.children, key=lambda it: it.visits).move, nodes


def alphabeta(start: Any, seconds: float, rng: random.Random) -> tuple[Any, int]:
    """Negamax with alpha-beta pruning and iterative deepening. It uses `undo` if there is one."""
    nodes, end, undoes = 0, time.process_time() + seconds, hasattr(start, "undo")

    def search(game: Any, moves: Any, depth: int, alpha: int, beta: int) -> tuple[int, Any]:
        nonlocal nodes
        best = None
        for move in moves:
            nodes += 1
            if nodes % NODES_BETWEEN_CLOCK_CHECKS == 0 and time.process_time() > end:
                raise TimeoutError
            child = game if undoes else game.clone()
            child.apply(move)
            if (outcome := child.outcome()) is not None:
                score = 0 if outcome.winner is None else WIN + depth
            elif depth == 1:
                score = -child.score()
            else:
                score = -search(child, child.moves(), depth - 1, -beta, -alpha)[0]
            if undoes:
                child.undo(move)
            if score > alpha:
                alpha, best = score, move
                if alpha >= beta:
                    break
        return alpha, best

    moves = list(start.moves())
    rng.shuffle(moves)
    try:
        for depth in range(1, 100):
            score, best = search(start.clone(), moves, depth, -2 * WIN, 2 * WIN)
            moves.sort(key=lambda move: move != best)
            if abs(score) >= WIN:
                break
    except TimeoutError:
        pass
    return moves[0], nodes
