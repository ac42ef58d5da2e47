import sys

from tests.fuzzing import MODULES, generated, run

first = int(sys.argv[2]) if sys.argv[2:] else 0
for name, module in MODULES.items():
    print(name, dict(run(generated(module, range(first, first + int(sys.argv[1]))))), flush=True)
