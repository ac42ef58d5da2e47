"""Pictures. Each function draws on the Matplotlib Axes `ax`, or on a new one, and returns it."""

from gametheory.plots.bars import spectrum, values
from gametheory.plots.cores import core
from gametheory.plots.curves import learning_curves
from gametheory.plots.errors import audit, comparison
from gametheory.plots.hypercube_graph import component, hypercube

__all__ = ["audit", "comparison", "component", "core", "hypercube", "learning_curves", "spectrum", "values"]
