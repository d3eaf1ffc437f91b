"""Connect Four positions for the solvers, and BitBully's answers on them."""

import random
import time
from collections import Counter

import bitbully

LINE_STEPS = (1, 7, 8, 9)


def has_four(stones: int) -> bool:
    """A column is a byte."""
    pairs = ((stones & stones >> step, step) for step in LINE_STEPS)
    return any(pair & pair >> 2 * step for pair, step in pairs)


def quiet_game(plies: int, dice: random.Random) -> str:
    """Random moves, none of which wins or lets the opponent win at once."""
    stones, heights, moves = [0, 0], [0] * 7, ""
    while len(moves) < plies:
        mover = len(moves) % 2

        def is_quiet(column: int, own: int = stones[mover], other: int = stones[1 - mover]) -> bool:
            rows = [height + (at == column) for at, height in enumerate(heights)]
            replies = (other | 1 << 8 * at + row for at, row in enumerate(rows) if row < 6)
            return not has_four(own | 1 << 8 * column + heights[column]) and not any(map(has_four, replies))

        columns = [column for column in range(7) if heights[column] < 6 and is_quiet(column)]
        if not columns:
            return quiet_game(plies, dice)
        column = dice.choice(columns)
        stones[mover] |= 1 << 8 * column + heights[column]
        heights[column] += 1
        moves += str(column + 1)
    return moves


def games(count: int, least_plies: int, most_plies: int) -> list[str]:
    dice = random.Random(least_plies)
    return [quiet_game(dice.randint(least_plies, most_plies), dice) for _ in range(count)]


def board(moves: str) -> bitbully.Board:
    return bitbully.Board.from_moves([int(move) - 1 for move in moves])


def plies_left(log: list[str]) -> tuple[Counter[str], float]:
    """How many games have each number of plies left, and the seconds that the search took, with no book."""
    solver, boards = bitbully.BitBully(opening_book=None), list(map(board, log))
    start = time.perf_counter()
    scores = [solver.null_window(position) for position in boards]
    taken = time.perf_counter() - start
    return Counter(str(solver.score_to_moves_left(*pair)) for pair in zip(scores, boards, strict=True)), taken


def mistakes(log: list[str]) -> tuple[Counter[str], float]:
    """How many moves are mistakes and how many are not, with the book of 12 plies and only for the sign."""
    solver = bitbully.BitBully(opening_book="12-ply-dist")
    backwards = [[board(moves[:ply]) for ply in range(len(moves), -1, -1)] for moves in log]
    start = time.perf_counter()
    scores = [[solver.negamax(position, -1, 1) for position in boards] for boards in backwards]
    taken = time.perf_counter() - start
    signs = [[(score > 0) - (score < 0) for score in game] for game in scores]
    pairs = (pair for game in signs for pair in zip(game, game[1:], strict=False))
    return Counter(str(int(before != -after)) for after, before in pairs), taken
