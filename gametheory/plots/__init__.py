"""Pictures. Each function draws on the Matplotlib Axes `ax`, or on a new one, and returns it."""

from gametheory.plots.bars import spectrum, values
from gametheory.plots.cubes import component, hypercube
from gametheory.plots.lines import audit, learning_curves
from gametheory.plots.triangles import core

__all__ = ["audit", "component", "core", "hypercube", "learning_curves", "spectrum", "values"]
