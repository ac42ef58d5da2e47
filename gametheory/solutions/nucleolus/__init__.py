"""The nucleolus, and the sequence of linear programs that finds it."""
