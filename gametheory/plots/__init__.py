"""Pictures. Each function draws on the Matplotlib Axes `ax`, or on a new one, and returns it."""

from gametheory.plots.bars import spectrum, values
from gametheory.plots.core_triangle import core
from gametheory.plots.hypercube_graph import component, hypercube
from gametheory.plots.lines import audit, learning_curves

__all__ = ["audit", "component", "core", "hypercube", "learning_curves", "spectrum", "values"]
