import numpy as np

import gridway


def test_preparing_changes_no_cost_turns_or_steps():
    random = np.random.default_rng(1)
    weights = random.integers(1, 4, (40, 40))
    starts, goals = random.integers(0, 40, (2, 20, 2))
    answers = []
    for prepare in (False, True):
        router = gridway.Router(weights, weighted=True, moves=8, turn=2)
        if prepare:
            router.prepare()
        routes = router.routes(starts, goals)
        answers.append([(route.cost, route.turns, route.steps) for route in routes])
    assert answers[0] == answers[1]
