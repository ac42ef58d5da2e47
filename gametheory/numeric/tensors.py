"""PyTorch's tensors, and other arrays in bfloat16, as NumPy arrays. PyTorch is never imported for this."""

import sys
from typing import Any

import numpy as np

_BFLOAT16_EPSILON = 2.0**-7


def is_tensor(value: object) -> bool:
    """Whether this is a `torch.Tensor`."""
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.Tensor)


def untensored(value: Any) -> Any:
    """A tensor as an array, with no gradient. NumPy has no bfloat16, and float32 holds it exactly.

    Anything else is returned as it is.
    """
    if is_tensor(value):
        return (value.float() if _is_bfloat16(value) else value).numpy(force=True)
    return np.asarray(value).astype(np.float32) if _is_bfloat16(value) else value


def hidden_epsilon(value: Any) -> float:
    """The machine epsilon of `value` if `untensored` hides it, and else 0."""
    return _BFLOAT16_EPSILON if _is_bfloat16(value) else 0.0


def _is_bfloat16(value: Any) -> bool:
    dtype = getattr(value, "dtype", None)
    if dtype is None or getattr(dtype, "isbuiltin", 0) == 1:  # NumPy's own types are slow to print
        return False
    return str(dtype).endswith("bfloat16")
