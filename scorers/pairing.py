"""The best pairing of two plants' components."""

import numpy as np

from biogasbench.scorers.problem import Mask, Problem


def best_pairing(problem: Problem) -> tuple[Mask, bool]:
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array, block_array

    pairs = np.flatnonzero(problem.gain)
    pairing = np.zeros(problem.gain.shape, dtype=bool)
    if not len(pairs):
        return pairing, True

    def member(groups, size):
        return coo_array((np.ones(len(groups)), (groups, np.arange(len(groups)))), shape=(size, len(groups)))

    once = [[member(i, n), None] for i, n in zip(np.unravel_index(pairs, pairing.shape), pairing.shape)]
    needs = [
        [-member(np.searchsorted(pairs, p), len(pairs)).T, member(g, len(p))] for g, p in problem.rivals()
    ]
    matrix = block_array(once + needs)
    upper = np.arange(matrix.shape[0]) < sum(pairing.shape)
    cost = -np.concatenate([problem.gain.ravel()[pairs], problem.worth])
    result = milp(
        cost,
        integrality=1,
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(matrix, ub=upper),
        options={"mip_rel_gap": 0},
    )
    pairing.flat[pairs] = result.x[: len(pairs)] > 0.5
    return pairing, result.status == 0
