"""Games from models and data. `data_game` and `equity_scorer` need scikit-learn."""

from gametheory.ml.equity import equity_scorer
from gametheory.ml.features import feature_game
from gametheory.ml.learners import data_game
from gametheory.ml.neighbours import knn_game
from gametheory.ml.trees.game import tree_game
from gametheory.ml.trees.values import tree_values

__all__ = ["data_game", "equity_scorer", "feature_game", "knn_game", "tree_game", "tree_values"]
