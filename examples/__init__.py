"""The experiments of the paper on Extended Shapley. `python -m examples` runs them all."""
