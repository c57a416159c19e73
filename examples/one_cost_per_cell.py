"""A Racetrack solution with the classic mistake.

It keeps one cost for each cell, whatever the heading.
"""

import sys
from collections import deque

MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
NO_HEADING = -1


def solution(board: list[list[int]]) -> int:
    size = len(board)
    best = {(0, 0): 0}
    queue = deque([(0, 0, 0, NO_HEADING)])
    while queue:
        from_row, from_col, cost, last_heading = queue.popleft()
        for heading, (down, right) in enumerate(MOVES):
            row, col = from_row + down, from_col + right
            if not (0 <= row < size and 0 <= col < size) or board[row][col] == 1:
                continue
            is_straight = last_heading in (heading, NO_HEADING)
            total = cost + (100 if is_straight else 600)
            # The mistake: this drops a dearer arrival that may face the right way.
            if total <= best.get((row, col), total):
                best[row, col] = total
                queue.append((row, col, total, heading))
    return best[size - 1, size - 1]


# Only `--check` needs these lines: `--solution` calls the function, as the site does.
if __name__ == "__main__":
    _, *rows = [list(map(int, line.split())) for line in sys.stdin]
    print(solution(rows))
