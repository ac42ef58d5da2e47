"""Runs pyDVL's TMC-Shapley for `adapters`, in pyDVL's own environment. They talk in lines of JSON."""

import json
import sys
from typing import Any


def _tell(**message: Any) -> None:
    print(json.dumps(message), flush=True)


def _estimate(n: int, orders: int, seed: int) -> list[float]:
    import numpy as np
    from pydvl.valuation import Dataset, MaxChecks, TMCShapleyValuation
    from pydvl.valuation.utility.base import UtilityBase

    class Remote(UtilityBase):  # type: ignore[misc]
        def __call__(self, sample: Any) -> float:
            _tell(coalition=[] if sample is None else [int(i) for i in sample.subset])
            return float(json.loads(sys.stdin.readline()))

    valuation = TMCShapleyValuation(Remote(), is_done=MaxChecks(orders), seed=seed)
    result = valuation.fit(Dataset(np.arange(n)[:, None], np.zeros(n))).result
    return [float(x) for _, x in sorted(zip(result.indices, result.values, strict=True))]


def main() -> None:
    """Say that pyDVL is there, then answer each request until the input ends."""
    import pydvl

    _tell(version=pydvl.__version__)
    while request := sys.stdin.readline():
        try:
            _tell(values=_estimate(**json.loads(request)))
        except Exception as error:
            _tell(error=f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    main()
