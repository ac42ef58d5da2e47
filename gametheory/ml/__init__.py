"""Games from models and data. All but `knn_game` and `feature_game` need scikit-learn."""

from gametheory.ml.equity import equity_scorer
from gametheory.ml.features import feature_game
from gametheory.ml.learners import data_game
from gametheory.ml.neighbours import knn_game

__all__ = ["data_game", "equity_scorer", "feature_game", "knn_game"]
