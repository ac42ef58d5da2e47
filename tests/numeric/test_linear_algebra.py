"""The exact simplex method is held to Farkas' lemma, and the echelon form to SymPy's rank."""

import random
from fractions import Fraction

import numpy as np
import pytest
import sympy
from scipy.optimize import linprog

from gametheory.numeric.echelon import CONSTANT, Echelon
from gametheory.numeric.simplex import Conflict, Constraint, feasible_point
from gametheory.solutions.nucleolus.programs import exactly

VARIABLES = [(0,), (1,), (2,)]


def random_line(generator):
    line = {x: generator.randint(-2, 2) for x in [*VARIABLES, CONSTANT]}
    return {x: c for x, c in line.items() if c}


def at(line, point):
    return sum(c * (1 if x == CONSTANT else point.get(x, 0)) for x, c in line.items())


def test_every_answer_carries_its_own_proof():
    generator, conflicts = random.Random(0), 0
    for _ in range(400):
        relations = generator.choices(["==", ">=", ">=", ">"], k=generator.randint(1, 7))
        rows = [Constraint(random_line(generator), relation) for relation in relations]
        found = feasible_point(rows)
        if isinstance(found, Conflict):
            conflicts += 1
            used = [(y, rows[k]) for k, y in found.multipliers.items()]
            total = {x: sum(y * row.line.get(x, 0) for y, row in used) for x in [*VARIABLES, CONSTANT]}
            assert all(y > 0 or row.relation == "==" for y, row in used)
            assert not any(total[x] for x in VARIABLES)
            assert total[CONSTANT] < 0 or (
                total[CONSTANT] == 0 and any(row.relation == ">" for _, row in used)
            )
        else:
            for line, relation in rows:
                value = at(line, found)
                assert {"==": value == 0, ">=": value >= 0, ">": value > 0}[relation]
    assert 50 < conflicts < 350


@pytest.mark.parametrize("seed", range(20))
def test_the_least_excess_agrees_with_highs(seed):
    rows = np.array([[mask >> i & 1 for i in range(4)] + [1] for mask in range(1, 15)])
    worths = np.random.default_rng(seed).integers(-9, 20, size=14).tolist()
    everyone = np.array([[1, 1, 1, 1, 0]])
    found = exactly(rows, worths, everyone, [Fraction(15)])
    theirs = linprog([0, 0, 0, 0, 1], -rows, -np.array(worths), everyone, [15], (None, None))
    assert float(found.point[-1]) == pytest.approx(theirs.fun)
    assert rows[found.binding] @ theirs.x == pytest.approx(np.array(worths)[found.binding])


def test_the_echelon_form_has_the_rank_and_the_solutions():
    generator = random.Random(1)
    for _ in range(100):
        lines, echelon = [random_line(generator) for _ in range(generator.randint(1, 5))], Echelon()
        raised = sum(echelon.add(line) for line in lines)
        matrix = sympy.Matrix([[line.get(x, 0) for x in [*VARIABLES, CONSTANT]] for line in lines])
        assert raised == len(echelon.solved) == matrix[:, :-1].rank()
        assert echelon.is_consistent == (raised == matrix.rank())
        free = {x: generator.randint(1, 9) for x in VARIABLES if x not in echelon.solved}
        point = free | {x: at(line, free) for x, line in echelon.solved.items()}
        assert any(at(line, point) for line in lines) != echelon.is_consistent
