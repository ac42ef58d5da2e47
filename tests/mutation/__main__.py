import os
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.mutation.forgeries import forgeries
from tests.mutation.mutants import sample
from tests.mutation.trial import tried

mutants = sample(int(sys.argv[1]), seed=int(sys.argv[2]) if sys.argv[2:] else 0)
offered, by_kernel, by_check = forgeries(), 0, 0
with ThreadPoolExecutor(os.cpu_count()) as pool:
    results = pool.map(lambda mutant: tried(mutant.module, mutant.source(), offered), mutants)
    for mutant, result in zip(mutants, results, strict=True):
        by_kernel, by_check = by_kernel + bool(result.by_kernel), by_check + bool(result.by_check)
        for claim in result.by_check:
            print(f"{mutant} proves {'; '.join(claim)}", flush=True)
print(f"{len(mutants)} faults, {len(offered)} false claims.")
print(f"With {by_kernel} of the faults the kernel accepts one, and with {by_check} check does.")
sys.exit(1 if by_check or not by_kernel else 0)  # if no kernel is fooled, the run shows nothing
