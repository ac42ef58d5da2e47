"""The search for a case tree or a counterexample on a fixed number of players."""
