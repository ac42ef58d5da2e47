"""Weighted votes, and two ways to their power indices: counting, and the multilinear extension."""
