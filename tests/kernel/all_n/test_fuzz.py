"""The fuzzer finds nothing in the kernel as it is, and finds each of a list of planted bugs."""

import inspect
import textwrap

import pytest

from gametheory.kernel.all_n import (
    definedness,
    families,
    forms,
    integrals,
    normal_form,
    polarisation,
    regions,
    weights,
)
from tests.fuzzing import fuzz

BUGS = [
    (forms.at_least_zero, "form[0] < 0 and", "form[0] <= 0 and"),
    (forms.complement, "-form[0] - 1", "-form[0]"),
    (regions._with_players, "shifted(size, -1)), *frame", "size), *frame"),
    (regions._Choices._holding, "on_masks(a, b)", 'a ^ b if op == "difference" else on_masks(a, b)'),
    (normal_form.Flattener._compared, "{None: -1}", "{None: 0}"),
    (weights._one_counted, "Part(classes, shifted(size, -1))", "Part(classes, size)"),
    (weights._few_fall_short, "(few, -1), ", ""),
    (weights._pinned_factors, ", [condition(complement(form)), (unknown, 1)]", ""),
    (integrals._values, "shifted(plus(left, right), 1)", "plus(left, right)"),
    (integrals._values, "(-1, -root)", "(1, -root)"),
    (families.sign_of, "c < 0 or ", ""),
    (families.sign_of, "never_zero and ", ""),
    (families._standard, "scale = bases.pop(0, 1)", "scale = bases.pop(0, 1) and 1"),
    (families.without_zeros, "len(group) == 1 or families(group, budget)", "len(group) == 1"),
    (polarisation.Identity.holds, "any(self.part_holds", "any(len(games) > 1 or self.part_holds"),
    (definedness.Definedness._is_nonzero, 'op == "factorial"', 'op in ("factorial", "+")'),
]


def test_the_kernel_agrees_with_plain_evaluation():
    outcomes = fuzz(range(100))
    assert outcomes["closed forms compared"] > 50
    assert outcomes["claims accepted and confirmed"] > 20
    assert outcomes["claims not accepted"] > 20


@pytest.mark.parametrize(
    ("function", "right", "wrong"), BUGS, ids=[f"{f.__name__}-{k}" for k, (f, *_) in enumerate(BUGS)]
)
def test_the_fuzzer_finds_a_planted_bug(function, right, wrong, monkeypatch):
    source = textwrap.dedent(inspect.getsource(function))
    assert right in source
    planted = {}
    exec(source.replace(right, wrong), function.__globals__, planted)
    monkeypatch.setattr(function, "__code__", planted[function.__name__].__code__)
    with pytest.raises((AssertionError, ZeroDivisionError, ValueError), match=r"seed \d+|Fraction|factorial"):
        fuzz(range(1500))
