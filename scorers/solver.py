"""The pairing as an integer program, for what the bounds in `pairing.py` leave open."""

from typing import TypeAlias

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import block_array, coo_array

from biogasbench.scorers.problem import Indices, Mask, Problem

_Matrix: TypeAlias = "coo_array[np.float64, tuple[int, int]]"

MAX_VARIABLES = 30_000
MAX_NODES = 2_000
MAX_SECONDS = 30.0
"""The only limit that depends on the machine. HiGHS has no other for the work within one node."""


def solve(problem: Problem) -> tuple[Mask, float]:
    """The best pairing that was found, and a worth that none exceeds."""
    pairing = np.zeros(problem.gain.shape, dtype=bool)
    pairs = np.flatnonzero(problem.gain)
    worths = np.concatenate([problem.gain.flat[pairs], problem.worth])
    if len(worths) > MAX_VARIABLES:
        return pairing, np.inf

    # One variable for each pair and each link. A component is in one pair at most, and of a group of
    # rival links one at most matches, if its pair is taken.
    rows, columns = problem.gain.shape
    groups, places = problem.rivals
    needed = _members(np.searchsorted(pairs, places % pairing.size), len(pairs)).T
    once = _members(np.array([pairs // columns, rows + pairs % columns]), rows + columns)
    blocks: list[list[_Matrix | None]] = [[once, None], [-needed, _members(groups, len(places))]]
    matrix = block_array(blocks)
    result = milp(
        -worths,
        integrality=np.repeat([1, 0], [len(pairs), len(problem.worth)]),  # whole pairs make whole links
        bounds=Bounds(0, 1),
        constraints=LinearConstraint(matrix, ub=np.arange(matrix.shape[0]) < rows + columns),
        # HiGHS prints on standard output when it has to repair a solution that came back from presolve.
        options={"presolve": False, "mip_rel_gap": 0, "node_limit": MAX_NODES, "time_limit": MAX_SECONDS},
    )
    if result.x is None or result.mip_dual_bound is None:
        return pairing, np.inf
    pairing.flat[pairs] = result.x[: len(pairs)] > 0.5
    return pairing, -result.mip_dual_bound


def _members(groups: Indices, count: int) -> _Matrix:
    """[group, item] is 1 where `groups[..., item]` names that group."""
    items = np.indices(groups.shape)[-1].ravel()
    return coo_array((np.ones(groups.size), (groups.ravel(), items)), shape=(count, groups.shape[-1]))
