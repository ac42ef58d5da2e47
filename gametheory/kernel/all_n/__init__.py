"""Proofs for every n. The manual's page on the rules for all n derives each step."""
