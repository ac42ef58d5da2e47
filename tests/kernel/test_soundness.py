"""The fuzzers find nothing false that the kernel accepts, and no fault in it gives a false proof."""

import pytest

from tests.fuzzing import MODULES, generated, run
from tests.mutation.forgeries import forgeries
from tests.mutation.mutants import sample
from tests.mutation.trial import tried


@pytest.mark.thorough
@pytest.mark.parametrize("fuzzer", MODULES)
def test_the_kernel_agrees_with_brute_force(fuzzer):
    assert run(generated(MODULES[fuzzer], range(25)))["accepted"] >= 5


@pytest.mark.slow
@pytest.mark.parametrize("fuzzer", MODULES)
def test_the_kernel_agrees_with_brute_force_on_a_whole_family(fuzzer):
    assert run(MODULES[fuzzer].family())["accepted"] >= 5


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_no_mutant_proves_a_false_claim(seed):
    results = {str(x): tried(x.module, x.source(), forgeries()) for x in sample(50, seed)}
    assert any(result.by_kernel for result in results.values())
    assert not {mutant: result.by_check for mutant, result in results.items() if result.by_check}
