"""The exact game of a tree model, and the exact values of many rows.

`readers` has a reader for each library (`from_sklearn`, `from_xgboost`, `from_lightgbm`), which gives the
trees in the one form of `nodes`. For one row, `walk` turns them into a sum of conjunctions, which is the
`game`. For many, `values` adds up the `payments` of each leaf, by the rows' `patterns` there.
"""
