"""Rows that are tensors, or have several axes. They are mixed as flat arrays, and then restored."""

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from gametheory.errors import GameTheoryError
from gametheory.numeric.tensors import is_tensor, untensored


@dataclass(frozen=True)
class Layout:
    """How a model takes its rows. By default it takes them as they are."""

    shape: tuple[int, ...] = ()
    """That of one row, if it has several axes."""
    tensor: Any = None
    """An empty tensor on the device of the user's rows, and in their type."""

    def restored(self, rows: Any) -> Any:
        """Flat rows, as the model takes them."""
        if self.shape:
            rows = rows.reshape(-1, *self.shape)
        if self.tensor is None:
            return rows
        dtype = self.tensor.dtype if self.tensor.is_floating_point() else None  # or it could cut 0.5 to 0
        return sys.modules["torch"].tensor(rows, dtype=dtype, device=self.tensor.device)

    def flat_groups(self, groups: Any) -> Any:
        """A group's label for each cell. An array of labels may leave out an axis, such as the colours."""
        groups = untensored(groups)
        if not self.shape or not isinstance(groups, np.ndarray) or groups.ndim < 2:
            return groups
        try:
            return np.broadcast_to(groups, self.shape).ravel()
        except ValueError:
            raise GameTheoryError(f"groups has the shape {groups.shape}, and a row {self.shape}.") from None


def flattened(x: Any, background: Any) -> tuple[Any, Any, Layout]:
    """`x` and the background with a column for each cell of a row, and the way back."""
    tensors = [rows.new_empty(0) for rows in (background, x) if is_tensor(rows)]
    tensor = max(tensors, key=lambda t: (t.is_floating_point(), t.element_size()), default=None)
    x, background = untensored(x), untensored(background)
    if tensor is not None and any(
        hasattr(rows, "columns") or hasattr(rows, "tocsr") for rows in (x, background)
    ):
        raise GameTheoryError(
            "One of x and background is a tensor, so the other must be a tensor or an array."
        )
    if isinstance(background, list | tuple) and any(np.ndim(row) > 1 for row in background[:1]):
        background = np.array([untensored(row) for row in background])
    if not isinstance(background, np.ndarray) or background.ndim <= 2:
        return x, background, Layout((), tensor)
    shape = background.shape[1:]
    if np.shape(x) not in (shape, (1, *shape)):
        raise GameTheoryError(f"x must have the shape {shape} of a row of background, not {np.shape(x)}.")
    return np.ravel(x), background.reshape(len(background), int(np.prod(shape))), Layout(shape, tensor)
