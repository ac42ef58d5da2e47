"""The exact game of a tree model.

A reader for each library (`from_sklearn`, `from_xgboost`, `from_lightgbm`) gives the trees in the one form
of `nodes`. `walk` turns them into a sum of conjunctions, and `game` checks that against the model.
"""
