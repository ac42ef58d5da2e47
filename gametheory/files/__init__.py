"""Games in files: JSON, NumPy archives, and tables as people save them."""
