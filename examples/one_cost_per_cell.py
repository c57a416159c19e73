"""A Racetrack program with the classic mistake: it keeps one cost for each cell, whatever the heading."""

import sys
from collections import deque


def solution(board: list[list[int]]) -> int:
    size = len(board)
    best = {(0, 0): 0}
    queue = deque([(0, 0, 0, -1)])
    while queue:
        row, col, cost, came = queue.popleft()
        for way, (r, c) in enumerate([(row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)]):
            total = cost + (100 if came in (way, -1) else 600)
            if 0 <= r < size and 0 <= c < size and not board[r][c] and total <= best.get((r, c), total):
                best[r, c] = total
                queue.append((r, c, total, way))
    return best[size - 1, size - 1]


_, *rows = [list(map(int, line.split())) for line in sys.stdin]
print(solution(rows))
