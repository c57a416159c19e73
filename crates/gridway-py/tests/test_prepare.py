import pickle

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


def rough_router():
    weights = np.random.default_rng(1).integers(1, 4, (40, 40))
    return gridway.Router(weights, weighted=True, turn=2)


def last_kernel(router):
    return router.routes((0, 0), [(39, 39)] * 2000)[-1].kernel


def test_a_router_prepares_by_itself_unless_told_not_to():
    assert last_kernel(rough_router()) == "dissection"
    router = rough_router()
    router.auto_prepare = False
    assert last_kernel(router) == "wave"
    assert last_kernel(pickle.loads(pickle.dumps(router))) == "wave"
    router.prepare()
    assert last_kernel(router) == "dissection"


def test_a_pickled_route_has_no_kernel():
    assert pickle.loads(pickle.dumps(rough_router().route())).kernel is None


def test_costs_are_those_of_the_routes():
    starts, goals = np.random.default_rng(2).integers(0, 40, (2, 2000, 2))
    routes = rough_router().routes(starts, goals)
    costs = rough_router().costs(starts, goals)
    assert costs.tolist() == [route.cost for route in routes]
