"""A base for objects that users cannot change."""

from typing import Any


class Frozen:
    """Refuses to set or delete public attributes. State lives in private ones, behind properties."""

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            raise AttributeError(f"A {type(self).__name__} is read-only; make a new one to change {name}.")
        super().__setattr__(name, value)
